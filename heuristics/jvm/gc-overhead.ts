import {
  defineHeuristic,
  formatDuration,
  formatPercent,
  grade,
  mildest,
  plural,
  SECOND,
  shareOfRun,
  steps,
} from '../../src/diagnosis/api.js';
import { hasGcLog, heapEvidence, nameOf } from './lib/jvm.js';

export const gcOverhead = defineHeuristic({
  id: 'gc-overhead',
  scope: 'jvm',
  title: 'A JVM spends much of its time in GC pauses',
  explanation:
    'Divides the time of all pauses by the time that the log covers. If another finding, such as a full heap, explains the pauses, this finding is listed under that one.',
  remedy:
    'Young collections that come too often need a larger young generation: remove a small -Xmn or -XX:MaxGCPauseMillis, or raise the heap.',
  needs: ['log-times'],
  options: {
    pausedShare: steps([0.05, 0.1, 0.25, 0.5], 'Share of the time spent in pauses'),
    pausedSeconds: steps([2, 15, 60, 600], 'Time spent in pauses'),
  },
  appliesTo: (subject) => hasGcLog(subject) && (subject.jvm.pauses ?? 0) > 1,
  judge({ jvm }, options) {
    const { totalPauseMs = 0, pauses = 0, elapsedMs = 0 } = jvm;
    const share = shareOfRun(jvm, totalPauseMs);
    if (share === undefined) return undefined;
    return {
      cause: 'gc-overhead',
      severity: mildest([
        grade(share, options.pausedShare),
        grade(totalPauseMs / SECOND, options.pausedSeconds),
      ]),
      summary: `${nameOf(jvm)} was paused for ${formatPercent(share)} of ${formatDuration(elapsedMs)}, in ${plural(pauses, 'pause')}.`,
      evidence: heapEvidence(jvm),
      advice:
        'Make the young generation larger: remove a small -Xmn or -XX:MaxGCPauseMillis, or raise the heap.',
    };
  },
});
