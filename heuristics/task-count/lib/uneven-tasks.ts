import {
  type CountedStage,
  formatDuration,
  grade,
  MINUTE,
  type Problem,
} from '../../../src/diagnosis/api.js';
import { tasksOf } from './resize.js';
import type { TimeOptions } from './time-options.js';

/** The mean task is long but the median task is not. The skew rules find the cause and explain this. */
export function unevenTasks(stage: CountedStage, options: TimeOptions): Problem | undefined {
  const { work, isSample } = stage;
  if (!work || isSample || work.mean < 2 * work.median) return undefined;
  const severity = grade(work.mean / MINUTE, options.longMinutes);
  if (severity === 'none') return undefined;
  return {
    cause: 'uneven-tasks',
    severity,
    summary: `${tasksOf(stage, stage.taskCount)} worked ${formatDuration(work.mean)} on average, but the median one only ${formatDuration(work.median)}.`,
    advice: 'More tasks would not help. Find out why some tasks got much more work than others.',
    gain: { ms: work.max - work.mean },
  };
}
