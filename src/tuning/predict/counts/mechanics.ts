import { ratio, type StageMetrics } from '../../../metrics/index.js';
import type { SettingValues } from '../../../model/index.js';
import { TASK_INPUT } from '../../catalogue/key.js';
import type { SetProposal } from '../../proposal.js';
import type { Settings } from '../../settings.js';
import type { Range } from '../range.js';

/** The settings of a run, and the same after some `set` commands. */
export interface Rerun {
  before: Settings;
  after: Settings;
  /** What was set, under current names. A job's configuration also holds values that Hive computed. */
  changes: SettingValues;
}

/** How one kind of stage gets its number of tasks, in both directions. */
export interface Mechanics {
  /** The keys that play a part. */
  keys: string[];
  /** Undefined when the run does not tell. */
  tasksAfter(stage: CountedStage, rerun: Rerun): Range | undefined;
  /** Undefined when no setting can do it. */
  settingsFor(stage: CountedStage, count: number, settings: Settings): SetProposal | undefined;
}

export type CountedStage = StageMetrics & { taskCount: number };

export function isCounted(stage: StageMetrics): stage is CountedStage {
  return !!stage.taskCount;
}

/** The stage's input: its total, or what a sample or a job's only scan suggests. */
export function bytesInto({ inputBytes, input, taskCount }: CountedStage): number | undefined {
  return inputBytes || (input && input.mean * taskCount) || undefined;
}

/** A size in two digits that makes no more than `count` parts of `bytes`. */
export function sizeForParts(bytes: number, count: number): number {
  const size = Math.max(TASK_INPUT[0], ratio(bytes, count) ?? 0);
  const step = 10 ** Math.max(0, Math.floor(Math.log10(size)) - 1);
  return Math.ceil(size / step) * step;
}
