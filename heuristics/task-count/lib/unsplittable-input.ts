import {
  type CountedStage,
  filesReadBy,
  isUnsplittable,
  MINUTE,
  type Model,
  type Problem,
  type Settings,
  savingAlone,
  typicalTask,
} from '../../../src/diagnosis/api.js';
import { roomFor } from './resize.js';
import type { TimeOptions } from './time-options.js';
import { describeLoad, gradeLoad } from './too-few-tasks.js';

/** Judged on the largest task, since one such file among others holds up the stage. */
export function unsplittableInput(
  stage: CountedStage,
  settings: Settings,
  model: Model,
  options: TimeOptions,
): Problem | undefined {
  if (stage.kind !== 'map') return undefined;
  const typical = typicalTask(stage);
  const largest = {
    workMs: stage.work?.max ?? typical.workMs,
    inputBytes: stage.input?.max ?? typical.inputBytes,
  };
  const severity = gradeLoad(stage, largest, settings, options);
  if (severity === 'none') return undefined;
  const listed = filesReadBy(stage, model)?.unsplittable;
  // A listed file is to blame if it makes up most of that task's input.
  const file = listed && 2 * listed.bytes > (largest.inputBytes ?? 0) ? listed : undefined;
  if (!file && !isUnsplittable(stage, settings)) return undefined;

  const shared = savingAlone(stage, Math.max(stage.taskCount, roomFor(stage, settings)), settings);
  const usualMs = Math.min(typical.workMs ?? 0, options.longTargetMinutes * MINUTE);
  const culprit = file
    ? `${file.path} is ${file.codec} text, which cannot be split`
    : 'its file cannot be split, like a gzip or Snappy text file';
  return {
    cause: 'unsplittable-input',
    severity,
    summary: `One mapper ${describeLoad(largest)}: ${culprit}.`,
    advice:
      'No split size helps. Store the data as ORC or Parquet, as bzip2 or plain text, or in many files of about a block each.',
    gain: { ms: Math.max(shared.ms, (largest.workMs ?? 0) - usualMs) },
    explains: ['mapper-skew', 'mapper-speed', 'mapper-spill'],
  };
}
