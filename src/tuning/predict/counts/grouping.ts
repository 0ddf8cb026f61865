import { clamp } from '../../../metrics/index.js';
import { set } from '../../proposal.js';
import type { Settings } from '../../settings.js';
import { type Range, rangeOf } from '../range.js';
import { bytesInto, type CountedStage, type Mechanics, sizeForParts } from './mechanics.js';
import { MAX_ADVISED_SPLIT, MIN_SPLIT } from './splits.js';

export const MIN_GROUP = 'tez.grouping.min-size';
export const MAX_GROUP = 'tez.grouping.max-size';
const WAVES = 'tez.grouping.split-waves';
const GROUP_COUNT = 'tez.grouping.split-count';

/** The size of the splits. Where only the bytes read are known, the smallest group sets a floor. */
function groupedBytes(stage: CountedStage, settings: Settings): Range | undefined {
  const read = bytesInto(stage);
  if (!read) return undefined;
  const isExact =
    'INPUT_SPLIT_LENGTH_BYTES' in stage.counters || (settings.number(GROUP_COUNT) ?? 0) > 0;
  const floor = isExact ? 0 : (stage.taskCount - 1) * (settings.number(MIN_GROUP) ?? 0);
  return rangeOf(Math.max(read, floor), read);
}

/** Grouping never cuts a split, and a split is at most a block. */
function mostTasks(stage: CountedStage, bytes: number, settings: Settings): number {
  const splitBytes = Math.max(settings.blockBytes, settings.number(MIN_SPLIT) ?? 0);
  const { rawSplits, inputFiles = 0 } = stage.recorded;
  return Math.max(
    stage.taskCount,
    rawSplits ?? Math.max(inputFiles, Math.ceil(bytes / splitBytes)),
  );
}

function groupsWithin(bytes: number, settings: Settings): [fewest: number, most: number] {
  const groupsOf = (name: string): number =>
    Math.max(1, Math.ceil(bytes / (settings.number(name) || 1)));
  return [groupsOf(MAX_GROUP), groupsOf(MIN_GROUP)];
}

/** Map vertices on Tez, which aims at waves x free slots and keeps groups between two sizes. */
export const grouping: Mechanics = {
  keys: [MIN_GROUP, MAX_GROUP, WAVES, GROUP_COUNT],

  tasksAfter(stage, { before, after }) {
    const bytes = groupedBytes(stage, before);
    const fixed = after.number(GROUP_COUNT) ?? 0;
    if (!bytes) return fixed > 0 ? rangeOf(fixed, 1) : undefined;
    const possible = (count: number): number =>
      Math.min(count, mostTasks(stage, bytes.likely, before));
    if (fixed > 0) return rangeOf(possible(fixed));
    const [fewest, most] = groupsWithin(bytes.likely, after);
    const aim = Math.round(
      (stage.taskCount * (after.number(WAVES) ?? 1)) / (before.number(WAVES) || 1),
    );
    // Free slots differ from run to run, so any group size between the two limits is possible.
    const [lowest] = groupsWithin(bytes.low, after);
    // Splits are grouped node by node, and what is left over forms one more group.
    return rangeOf(possible(clamp(aim, fewest, most)), possible(lowest), possible(most + 1));
  },

  settingsFor(stage, count, settings) {
    const bytes = groupedBytes(stage, settings)?.likely;
    const isBucketed = stage.recorded.edges?.some(({ kind }) => kind === 'bucketed');
    if (!bytes || isBucketed) return undefined;
    const possible = Math.min(count, mostTasks(stage, bytes, settings));
    if (possible === stage.taskCount) return undefined;
    const isFewer = count < stage.taskCount;
    const size = Math.min(sizeForParts(bytes, possible), isFewer ? MAX_ADVISED_SPLIT : bytes);
    const [least, most] = [settings.number(MIN_GROUP) ?? size, settings.number(MAX_GROUP) ?? size];
    // Tez fails unless the minimum is within the maximum, so both are given.
    const proposal = set({
      [MIN_GROUP]: isFewer ? size : Math.min(least, size),
      [MAX_GROUP]: isFewer ? Math.max(most, size) : size,
      ...((settings.number(GROUP_COUNT) ?? 0) > 0 && { [GROUP_COUNT]: 0 }),
    });
    const isInferred = bytes > (bytesInto(stage) ?? 0);
    return { ...proposal, dependsOn: isInferred ? [MIN_GROUP] : [] };
  },
};
