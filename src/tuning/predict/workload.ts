import { engineOf } from '../../engines/index.js';
import {
  feedersOf,
  maxOf,
  memoise,
  minOf,
  ratio,
  type StageMetrics,
  workedSpanOf,
} from '../../metrics/index.js';
import { elapsed } from '../../model/index.js';
import type { Overheads } from './overheads.js';
import { MODEST_SLOTS } from './slots.js';

/** A working task is taken to keep a core at least this busy. */
const MIN_CPU_SHARE = 0.25;
/** A quick task still works: for its input at about 20 MB a second, else for this share of its time. */
const FAST_BYTES_PER_MS = 20_000;
const MIN_WORK_SHARE = 0.1;

/** A stage's usual task: the median one, so that skew does not pass for too few tasks. */
export interface TypicalTask {
  /** Its run time, without waiting for upstream tasks. */
  workMs?: number;
  inputBytes?: number;
}

export const typicalTask = memoise(
  (stage: StageMetrics): TypicalTask => ({
    workMs: stage.isSample
      ? (workFromSummaries(stage) ?? stage.work?.median)
      : (stage.work?.median ?? workFromSummaries(stage)),
    inputBytes:
      (stage.isSample ? undefined : stage.input?.median) ??
      ratio(stage.inputBytes, stage.taskCount) ??
      stage.input?.median,
  }),
);

function workFromSummaries(stage: StageMetrics): number | undefined {
  const { taskCount = 0, meanRuntimeMs, job, recorded } = stage;
  const cpuMs = ratio(stage.counters.CPU_MILLISECONDS, taskCount);
  const workedMs = workedSpanOf(stage);
  // A few tasks run side by side, for as long as the stage works before its stragglers.
  const inOneWave =
    taskCount > 0 && taskCount <= MODEST_SLOTS && workedMs !== undefined
      ? Math.max(0, workedMs - (taskCount > 1 ? (recorded.observed?.tail?.ms ?? 0) : 0))
      : undefined;
  const runtimeMs = meanRuntimeMs ?? inOneWave ?? cpuMs;
  if (runtimeMs === undefined || stage.kind === 'map') return runtimeMs;

  // A reducer's run time includes its wait for the mappers, which these two bounds leave out.
  const inputReadyMs = maxOf(feedersOf(stage).map(({ finishMs }) => finishMs));
  const sinceInputMs = elapsed(inputReadyMs, stage.finishMs);
  const mostCpuMs = cpuMs || ratio(job.counters.CPU_MILLISECONDS, taskCount) || undefined;
  const mayHaveWaited = sinceInputMs === undefined && meanRuntimeMs !== undefined;
  const busyMs = mayHaveWaited ? ratio(mostCpuMs, MIN_CPU_SHARE) : undefined;
  return minOf([runtimeMs, sinceInputMs, busyMs]);
}

/** Where a stage's task time went. */
export interface Workload {
  tasks: number;
  /** What each task costs, however little it has to do. */
  startupMs: number;
  /** Over all tasks: the part that any other number of tasks would share out. */
  workMs: number;
  /** Over all tasks: waiting for upstream tasks to finish. */
  waitMs: number;
  /** What the longest task worked on input beyond the usual one's. More tasks do not split a hot key. */
  stragglerMs: number;
}

const workloads = memoise((_stage: StageMetrics) => new Map<number, Workload | undefined>());

export function workloadOf(stage: StageMetrics, overheads: Overheads): Workload | undefined {
  const startupMs = engineOf(stage.job).containerReuseKey
    ? overheads.warmStartupMs
    : overheads.startupMs;
  const known = workloads(stage);
  if (!known.has(startupMs)) known.set(startupMs, measure(stage, startupMs));
  return known.get(startupMs);
}

function measure(stage: StageMetrics, usualStartupMs: number): Workload | undefined {
  const { taskCount: tasks, runtime } = stage;
  const { workMs: typicalMs, inputBytes } = typicalTask(stage);
  if (!tasks || typicalMs === undefined) return undefined;
  const meanMs = stage.meanRuntimeMs ?? typicalMs;
  const leastWorkMs = Math.min(
    meanMs / 2,
    ratio(inputBytes, FAST_BYTES_PER_MS) ?? MIN_WORK_SHARE * meanMs,
  );
  const startupMs = Math.min(usualStartupMs, meanMs - leastWorkMs);
  let meanWorkMs = Math.min(meanMs - startupMs, typicalMs);
  if (runtime && !stage.isSample) {
    let sumMs = 0;
    for (const task of stage.tasks) sumMs += Math.min(task.runtimeMs - startupMs, task.workMs);
    meanWorkMs = Math.max(0, sumMs / runtime.count);
  }
  return {
    tasks,
    startupMs,
    workMs: tasks * meanWorkMs,
    waitMs: tasks * Math.max(0, meanMs - startupMs - meanWorkMs),
    stragglerMs: stragglerMsOf(stage),
  };
}

/** A task that is slow on a normal input is not skewed, so it would finish sooner with less input. */
function stragglerMsOf({ kind, work, input }: StageMetrics): number {
  if (kind === 'map' || !work) return 0;
  const hotShare = 1 - (ratio(input?.median, input?.max) ?? 0);
  return Math.min(work.max - work.median, work.max * hotShare);
}
