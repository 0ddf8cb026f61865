import { type Engine, engineOf } from '../../../engines/index.js';
import type { StageMetrics } from '../../../metrics/index.js';
import type { SetProposal, TasksProposal } from '../../proposal.js';
import type { Settings } from '../../settings.js';
import { type Range, rangeOf } from '../range.js';
import { grouping } from './grouping.js';
import {
  bytesInto,
  type CountedStage,
  isCounted,
  type Mechanics,
  type Rerun,
} from './mechanics.js';
import { reducers } from './reducers.js';
import { combinedBytes, isCompressedText, splitLimit, splits } from './splits.js';

/** Combining can give a mapper up to twice the limit; well above that, the limit did not apply. */
const BEYOND_LIMIT = 3;

export const MAPPERS: Record<Engine['mapperInput'], Mechanics> = { split: splits, group: grouping };

function mechanicsOf({ kind, job }: StageMetrics): Mechanics {
  return kind === 'reduce' ? reducers : MAPPERS[engineOf(job).mapperInput];
}

/** The stage's input as it is stored. A columnar scan reads only a part of its files. */
export function storedBytes(stage: CountedStage, settings: Settings): number | undefined {
  return mechanicsOf(stage) === splits ? combinedBytes(stage, settings)?.likely : bytesInto(stage);
}

/** The settings that give a stage about this many tasks; undefined when none can. */
export function settingsForTasks(
  { stage, count }: TasksProposal,
  settings: Settings,
): SetProposal | undefined {
  if (!isCounted(stage) || count === stage.taskCount) return undefined;
  if (count > stage.taskCount && isUnsplittable(stage, settings)) return undefined;
  return mechanicsOf(stage).settingsFor(stage, Math.max(1, Math.round(count)), settings);
}

/** The number of tasks under other settings; undefined when the run does not tell. */
export function tasksAfter(stage: CountedStage, rerun: Rerun): Range | undefined {
  const mechanics = mechanicsOf(stage);
  if (!mechanics.keys.some((name) => name in rerun.changes)) return rangeOf(stage.taskCount);
  const tasks = mechanics.tasksAfter(stage, rerun);
  const isStuck = tasks && tasks.likely > stage.taskCount && isUnsplittable(stage, rerun.before);
  return isStuck ? rangeOf(stage.taskCount) : tasks;
}

/** A mapper read a file whole that its settings would have cut up. */
export function isUnsplittable(stage: CountedStage, settings: Settings): boolean {
  if (stage.kind !== 'map') return false;
  const { inputBytes = 0, taskCount, input, recorded } = stage;
  const largest = input?.max ?? inputBytes / taskCount;
  if (largest > settings.blockBytes && isCompressedText(stage)) return true;
  if (recorded.edges?.some(({ kind }) => kind === 'bucketed')) return false;
  const { mapperInput, mapperInputKey } = engineOf(settings);
  const limit =
    mapperInput === 'split' ? splitLimit(settings) : (settings.number(mapperInputKey) ?? 0);
  // With assumed settings the user may have raised the limit, unless there is a mapper for each file.
  const isSure =
    !settings.isAssumed(mapperInputKey) ||
    (recorded.rawSplits ?? recorded.inputFiles) === taskCount;
  return isSure && largest > BEYOND_LIMIT * Math.max(limit, settings.blockBytes);
}
