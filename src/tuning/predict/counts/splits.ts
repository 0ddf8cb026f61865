import { engineOf } from '../../../engines/index.js';
import { clamp, memoise } from '../../../metrics/index.js';
import { GIB } from '../../../model/index.js';
import { TASK_INPUT } from '../../catalogue/key.js';
import { set } from '../../proposal.js';
import type { Settings } from '../../settings.js';
import { mapRange, type Range, rangeOf } from '../range.js';
import { hostCount } from '../slots.js';
import { BYTES_PER_REDUCER, CAP } from './keys.js';
import {
  bytesInto,
  type CountedStage,
  type Mechanics,
  type Rerun,
  sizeForParts,
} from './mechanics.js';

const FORMAT = 'hive.input.format';
const COMBINE_FORMAT = 'org.apache.hadoop.hive.ql.io.CombineHiveInputFormat';
export const MIN_SPLIT = 'mapreduce.input.fileinputformat.split.minsize';
export const MAX_SPLIT = 'mapreduce.input.fileinputformat.split.maxsize';
export const PER_NODE = `${MIN_SPLIT}.per.node`;
export const PER_RACK = `${MIN_SPLIT}.per.rack`;
const WISHED_MAPS = 'mapreduce.job.maps';
const COMBINES_COMPRESSED = 'hive.hadoop.supports.splittable.combineinputformat';

/** Hadoop lets a file's last split be this much larger than the others. */
const SLOP = 1.1;
/** A columnar scan reads at least this share of its files. */
const MIN_SHARE_READ = 0.02;
/** Advice stops here: beyond it a wrong guess at the size of the files costs too much. */
export const MAX_ADVISED_SPLIT = 2 * GIB;

export function combinesFiles(settings: Settings): boolean {
  return settings.isHive && settings.text(FORMAT) === COMBINE_FORMAT;
}

/** The most that one mapper gets of a file that can be split. */
export function splitLimit(settings: Settings): number {
  return combinesFiles(settings)
    ? settings.number(MAX_SPLIT) || Number.POSITIVE_INFINITY
    : Math.max(settings.number(MIN_SPLIT) ?? 0, settings.blockBytes);
}

/**
 * The size of the files behind a scan. Mappers that read far less than a full split either hold
 * each node's leftovers, or read a few columns of full splits.
 */
export function combinedBytes(stage: CountedStage, settings: Settings): Range | undefined {
  const read = bytesInto(stage);
  if (!read) return undefined;
  const full = (stage.taskCount - 1) * splitLimit(settings);
  const estimated = bytesBehindReducers(stage, settings);
  if (estimated && estimated.low > read * SLOP)
    return rangeOf(clamp(full, estimated.low, estimated.high), read);
  if (!(full > read * SLOP && full * MIN_SHARE_READ < read)) return rangeOf(read);
  const hosts = hostCount(stage.job.query);
  const isColumnar =
    combinesFiles(settings) &&
    hosts > 0 &&
    stage.taskCount > 2 * (hosts + read / splitLimit(settings));
  return rangeOf(isColumnar ? full : read, read, full);
}

/** Hive estimates reducers from the size of the files, so the number of reducers reveals that size. */
function bytesBehindReducers({ job }: CountedStage, settings: Settings): Range | undefined {
  const reducers = job.stages.find(({ recorded }) => recorded.taskCountSetBy === 'estimate');
  const count = reducers?.taskCount ?? 0;
  if (count < 2 || engineOf(settings).plansFrom !== 'files') return undefined;
  const each = settings.number(BYTES_PER_REDUCER) ?? 0;
  const isCapped = count >= (settings.number(CAP) ?? 0);
  return rangeOf((count - 1) * each, isCapped ? Number.MAX_SAFE_INTEGER : count * each);
}

/** Where the input does not say: a file for each mapper if they are small, else those that it names. */
function fileCount(stage: CountedStage, bytes: number, settings: Settings): number {
  const isOneEach =
    !combinesFiles(settings) && stage.taskCount > 2 * Math.max(1, bytes / settings.blockBytes);
  return stage.recorded.inputFiles || (isOneEach ? stage.taskCount : filesNamed(stage) || 1);
}

/** A history names the last file of each mapper, so there were at least these. */
const filesNamed = memoise(
  ({ tasks }: CountedStage): number =>
    new Set(
      tasks.flatMap(({ recorded: { split } }) => split?.slice(0, split.lastIndexOf(':')) ?? []),
    ).size,
);

/** Blocks are cut to the split size, and pieces are added to a split until it reaches that size. */
function combinedSplits(bytes: number, files: number, settings: Settings): number {
  const size = splitLimit(settings);
  const fileBytes = bytes / files;
  const piece = Math.min(fileBytes, settings.blockBytes);
  if (piece <= size)
    return Math.max(1, Math.ceil(bytes / (piece * Math.ceil(size / piece)) - 0.01));
  // The last two cuts of a block are halves of what remains, and join up again.
  const rest = fileBytes % piece;
  return Math.round(
    files * (Math.floor(fileBytes / piece) * Math.floor(piece / size) + Math.floor(rest / size)),
  );
}

/** Each file is split on its own. Hive's format reads the wished number of maps, Hadoop's the maximum. */
function separateSplits(
  bytes: number,
  files: number,
  settings: Settings,
  wishedMaps: number,
): number {
  const goal = settings.isHive ? bytes / wishedMaps : Number(settings.recorded(MAX_SPLIT) ?? bytes);
  const size = Math.max(settings.number(MIN_SPLIT) ?? 1, Math.min(goal, settings.blockBytes));
  return files * Math.max(1, Math.ceil(bytes / files / size - (SLOP - 1)));
}

function splitsAfter(
  stage: CountedStage,
  bytes: number,
  { before, after, changes }: Rerun,
): number {
  const files = fileCount(stage, bytes, before);
  // The configuration's number of maps is the one that ran, not the one that was wished for.
  const usualMaps = Number(before.key(WISHED_MAPS).default);
  const splitsWith = (settings: Settings, wishedMaps: number): number =>
    combinesFiles(settings)
      ? combinedSplits(bytes, files, settings)
      : separateSplits(bytes, files, settings, wishedMaps);
  const was = splitsWith(before, usualMaps);
  const will = splitsWith(after, Number(changes[WISHED_MAPS]) || usualMaps);
  const wasUnknown = stage.taskCount < was && before.isAssumed(MAX_SPLIT) && MAX_SPLIT in changes;
  if (wasUnknown || combinesFiles(before) !== combinesFiles(after)) return will;
  if (stage.taskCount <= was) return Math.max(1, Math.round((will * stage.taskCount) / was));
  if (!combinesFiles(after)) return will === was ? stage.taskCount : will;
  // Mappers beyond the formula hold each node's leftovers, as far as those reach the minimum.
  const perNode = PER_NODE in changes && combinesFiles(after) ? after.number(PER_NODE) || 1 : 1;
  return clamp(Math.ceil(bytes / perNode), will, will + stage.taskCount - was);
}

/** A split is a whole number of blocks, or a block a whole number of splits. */
function sizeForMore(bytes: number, files: number, count: number, settings: Settings): number {
  const piece = Math.min(bytes / files, settings.blockBytes);
  const pieces = bytes / piece;
  if (!settings.isHive) return sizeForParts(bytes, count);
  // Cuts get half a step of margin, as the size of the files is only known roughly.
  return count > pieces
    ? sizeForParts(piece, Math.round(count / pieces) + 0.5)
    : Math.max(TASK_INPUT[0], Math.floor(piece * Math.floor(pieces / count)));
}

/** Mappers on MapReduce. */
export const splits: Mechanics = {
  keys: [FORMAT, MIN_SPLIT, MAX_SPLIT, PER_NODE, PER_RACK, WISHED_MAPS, COMBINES_COMPRESSED],

  tasksAfter(stage, rerun) {
    const bytes = combinedBytes(stage, rerun.before);
    return bytes && mapRange(bytes, (each) => splitsAfter(stage, each, rerun));
  },

  settingsFor(stage, count, settings) {
    const bytes = combinedBytes(stage, settings)?.likely;
    if (!bytes) return undefined;
    const isFewer = count < stage.taskCount;
    const size = isFewer
      ? Math.min(sizeForParts(bytes, count), MAX_ADVISED_SPLIT)
      : sizeForMore(bytes, fileCount(stage, bytes, settings), count, settings);
    if (!settings.isHive) {
      const hasLargeFiles = fileCount(stage, bytes, settings) <= count;
      if (isFewer) return hasLargeFiles ? set({ [MIN_SPLIT]: size }) : undefined;
      return set({
        [MAX_SPLIT]: size,
        ...(size < (settings.number(MIN_SPLIT) ?? 0) && { [MIN_SPLIT]: size }),
      });
    }
    // Any other format was chosen for a reason, such as buckets.
    if (!/\.(Combine)?HiveInputFormat$/.test(settings.text(FORMAT) ?? '')) return undefined;
    // Splits above the default show that the default was overridden. Restoring it is the fix.
    const usual = settings.isAssumed(MAX_SPLIT) ? settings.number(MAX_SPLIT) : undefined;
    if (!isFewer && usual && size > usual)
      return { ...set({ [FORMAT]: COMBINE_FORMAT, [MAX_SPLIT]: usual }), overridesDefault: true };
    // The job fails unless per node <= per rack <= maximum.
    const minimums = [PER_NODE, PER_RACK].filter(
      (name) => isFewer || (settings.number(name) ?? 0) > size,
    );
    const proposal = set({
      [MAX_SPLIT]:
        isFewer && (count === 1 || combinesFiles(settings))
          ? Math.max(size, settings.number(MAX_SPLIT) ?? 0)
          : size,
      ...Object.fromEntries(minimums.map((name) => [name, size])),
      // Without it, one compressed text file stops Hive 1 from combining anything.
      ...(isFewer &&
        settings.exists(COMBINES_COMPRESSED) &&
        isCompressedText(stage) && { [COMBINES_COMPRESSED]: true }),
      [FORMAT]: COMBINE_FORMAT,
    });
    // A columnar scan may have read these bytes from splits that are larger than this size.
    const mostEach = (bytesInto(stage) ?? 0) / stage.taskCount / MIN_SHARE_READ;
    const mayBeLarger = isFewer && mostEach > Number(proposal.values[MAX_SPLIT]);
    const isInferred = bytes > (bytesInto(stage) ?? 0);
    return { ...proposal, dependsOn: mayBeLarger || isInferred ? [MAX_SPLIT] : [] };
  },
};

const UNSPLITTABLE_FILE = /\.(gz|snappy|lz4|zst|deflate|lzo_deflate)(:\d+\+\d+)?$/;

/** The names of its files say that they are text in a codec that cannot be split. */
export function isCompressedText({ tasks, job }: CountedStage): boolean {
  const paths = tasks[0]?.recorded.split
    ? tasks.map(({ recorded }) => recorded.split)
    : job.recorded.inputPaths;
  return !!paths?.some((path) => path && UNSPLITTABLE_FILE.test(path));
}
