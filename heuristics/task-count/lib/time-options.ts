import { type OptionValues, type StageKind, steps, threshold } from '../../../src/diagnosis/api.js';

/** For rules that merge tasks. */
export const mergeOptions = (kind: StageKind) => ({
  leastMergedMb: threshold(
    kind === 'map' ? 128 : 16,
    'Input that merged tasks get at least, unless that delays the query',
  ),
  mostMergedMb: threshold(kind === 'map' ? 1024 : 512, 'Input that merged tasks get at most'),
  toleratedDelay: threshold(0.1, "Share of the query's time that merging tasks may always add"),
});

export type MergeOptions = OptionValues<ReturnType<typeof mergeOptions>>;

export const timeOptions = (kind: StageKind) => ({
  shortSeconds: steps(
    [120, 70, 30, 15],
    'Work of the usual task at or below which tasks are short',
  ),
  manyTasks: steps([50, 101, 500, 1000], 'Number of tasks at which short ones are too many'),
  fullInputMb: threshold(
    100,
    'Short tasks with this much input each count one step less as too many',
  ),
  shortTargetSeconds: threshold(60, 'Work to aim at for each task when there are too many'),
  ...mergeOptions(kind),
  longMinutes: steps([15, 30, 60, 120], 'Work of the usual task at which tasks are long'),
  longTargetMinutes: threshold(10, 'Work to aim at for each task when they are long'),
  longTargetMb: threshold(
    kind === 'map' ? 768 : 384,
    'Input to aim at for each task when they are long, as far as there are slots',
  ),
  singleTaskMinutes: steps([2, 3, 10, 30], 'Work at which a stage of one task needs more'),
  largeInputMb: steps(
    kind === 'map' ? [768, 1536, 3072, 6144] : [384, 768, 2048, 8192],
    'Input of the usual task at which a stage that leaves most slots idle needs more tasks',
  ),
  fewTasks: threshold(10, 'With more tasks than this, only a severely large input counts'),
  idleSlotsFactor: threshold(
    4,
    'A stage leaves most slots idle with this many slots for each task',
  ),
});

export type TimeOptions = OptionValues<ReturnType<typeof timeOptions>>;
