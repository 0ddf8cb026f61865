import type { Cause } from '../../../src/diagnosis/api.js';
import {
  defineHeuristic,
  fact,
  formatDuration,
  grade,
  type Heuristic,
  mildest,
  type PauseCause,
  plural,
  SECOND,
  shareOfRun,
  steps,
  worst,
} from '../../../src/diagnosis/api.js';
import { pauseSeconds } from '../long-pauses.js';
import { hasGcLog } from './jvm.js';

interface StatedCause {
  id: Cause;
  stated: PauseCause;
  title: string;
  meaning: string;
  /** Follows "12 pauses". */
  because: string;
  remedy: string;
}

/** A rule for the pauses for which the GC log itself names one cause. */
export const ruleForStatedCause = ({
  id,
  stated,
  title,
  meaning,
  because,
  remedy,
}: StatedCause): Heuristic =>
  defineHeuristic({
    id,
    scope: 'jvm',
    title,
    explanation: `${meaning} The severity depends on the pauses for which the log names this cause: on their share of the run time, or on the longest one.`,
    remedy,
    needs: ['pauses'],
    options: {
      pausedShare: steps([0.005, 0.03, 0.15, 0.5], 'Share of the time spent in these pauses'),
      pausedSeconds: steps([0.5, 5, 30, 300], 'Time spent in these pauses'),
      pauseSeconds,
    },
    appliesTo: hasGcLog,
    judge({ jvm }, options) {
      const tally = jvm.causes?.[stated];
      if (!tally) return undefined;
      const share = shareOfRun(jvm, tally.ms);
      const often = mildest([
        grade(share, options.pausedShare),
        grade(tally.ms / SECOND, options.pausedSeconds),
      ]);
      return {
        cause: id,
        severity: worst([often, grade(tally.maxMs / SECOND, options.pauseSeconds)]),
        summary: `${plural(tally.count, 'pause')}, ${formatDuration(tally.ms)} in all, ${because}.`,
        evidence: [fact('Of the run', share, 'share'), fact('Longest', tally.maxMs, 'ms')],
        advice: remedy,
        explains: [
          ...(tally.ms > (jvm.totalPauseMs ?? 0) / 2 ? ['gc-overhead'] : []),
          ...(tally.maxMs > (jvm.maxPauseMs ?? 0) / 2 ? ['long-pauses'] : []),
        ],
      };
    },
  });
