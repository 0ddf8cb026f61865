import { type Gain, type StageMetrics, savingOf } from '../../../src/diagnosis/api.js';

/** A task always does some work besides opening files, which limits the saving. */
const MAX_OPENING_SHARE = 0.8;

/** What the stage would save without this much time, over all tasks, spent opening its input. */
export function costOfOpening(stage: StageMetrics, openingMs: number): Gain | undefined {
  const taskMs = stage.containerMs ?? (stage.durationMs ?? 0) * (stage.taskCount ?? 0);
  return taskMs ? savingOf(stage, Math.min(MAX_OPENING_SHARE, openingMs / taskMs)) : undefined;
}
