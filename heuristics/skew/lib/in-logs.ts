import {
  fact,
  formatDuration,
  formatNumber,
  grade,
  plural,
  ratio,
  type StageMetrics,
  type Steps,
  stageFacts,
} from '../../../src/diagnosis/api.js';
import type { Seen } from './seen.js';

interface Options {
  tailShare: Steps;
  hotKeyRows: Steps;
}

export function skewInLogs(stage: StageMetrics, options: Options): Seen | undefined {
  const { tail, hotJoinKey } = stage.recorded.observed ?? {};
  if (tail) {
    const running = tail.runningTasks ? plural(tail.runningTasks, 'task') : 'a few tasks';
    return {
      severity: grade(
        ratio(tail.ms, stage.durationMs ?? stage.job.durationMs) ?? 1,
        options.tailShare,
      ),
      summary: `For the last ${formatDuration(tail.ms)} only ${running} still ran.`,
      evidence: [stageFacts.tasks(stage), fact('Rows of the largest key', hotJoinKey?.rows)],
      gain: { ms: tail.ms },
    };
  }
  return (
    hotJoinKey && {
      severity: grade(hotJoinKey.rows, options.hotKeyRows),
      summary: `One task gathered at least ${formatNumber(hotJoinKey.rows)} rows for a single join key.`,
    }
  );
}
