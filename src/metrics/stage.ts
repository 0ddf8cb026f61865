import { engineOf } from '../engines/index.js';
import { fillOptional } from '../join/merge.js';
import { elapsed, type Stage, type Task, totalCounters } from '../model/index.js';
import { containerOf, type SeenContainer } from './container.js';
import { distribution, maxOf, ratio } from './distribution.js';
import { containerKillOf } from './failure/container-kill.js';
import { asAmount, type Gauges, gaugesFor } from './gauges.js';
import { memoise } from './memoise.js';
import { memoryOf, peakCounter, runtimeOf, survey } from './survey.js';
import type { JobMetrics, StageMetrics, TaskMetrics } from './types.js';

const MILLIS = { map: 'MILLIS_MAPS', reduce: 'MILLIS_REDUCES' };
const MB_MILLIS = { map: 'MB_MILLIS_MAPS', reduce: 'MB_MILLIS_REDUCES' };

export function measureStage(stage: Stage, job: JobMetrics): StageMetrics {
  const seen = survey(stage.tasks);
  // A history may list more tasks than it states.
  const taskCount =
    stage.tasks.length > (stage.taskCount ?? 0) ? stage.tasks.length : stage.taskCount;
  const isSample =
    stage.sampled || (job.status === 'succeeded' && stage.tasks.length < (taskCount ?? 0));
  /** A full list of tasks is the most reliable source. A sample says nothing about totals. */
  const total = (listed?: number, recorded?: number): number | undefined =>
    isSample ? recorded : (listed ?? recorded);

  const listedCounters =
    !isSample && hasFullTotals(stage, job) ? undefined : totalCounters(seen.countersOfSucceeded);
  const counters = (isSample ? stage.counters : fillOptional(listedCounters, stage.counters)) ?? {};
  const isPartial = isSample || seen.countersOfFailed.length > 0;
  const gauges = gaugesFor(
    stage.kind,
    isPartial ? totalCounters([...seen.countersOfFailed, listedCounters, counters]) : counters,
  );
  const upstreamFinishMs = maxOf(upstreamOf(stage, job).map(finishOf));
  const tasks = seen.ranToTheirEnd.map((task) => measureTask(task, gauges, upstreamFinishMs));
  const runtime = distribution(tasks.map((task) => task.runtimeMs));

  const jobMillis = asAmount(job.recorded.counters?.[MILLIS[stage.kind]]);
  const summedMs =
    stage.meanTaskMs !== undefined && taskCount ? stage.meanTaskMs * taskCount : undefined;
  const containerMs = total(seen.containerMs, stage.containerMs ?? jobMillis ?? summedMs);
  const startMs = total(seen.startMs, stage.startMs);
  const finishMs = total(seen.finishMs, stage.finishMs);
  const whole = !isPartial || Object.keys(counters).length > 0 ? counters : undefined;
  const peaks = [
    total(seen.peakMemoryBytes),
    peakCounter(counters),
    stage.counterMaxima?.PHYSICAL_MEMORY_BYTES,
    taskCount === 1 ? counters.PHYSICAL_MEMORY_BYTES : undefined,
  ];
  return {
    recorded: stage,
    job,
    name: stage.name,
    kind: stage.kind,
    taskCount,
    tasks,
    isSample: isSample && stage.tasks.length > 0,
    attempts: seen.attempts,
    counters,
    startMs,
    finishMs,
    durationMs: elapsed(startMs, finishMs) ?? stage.durationMs,
    containerMs,
    container: containerOf(job.settingValues, job.engine, stage.kind, seenContainer(stage, job)),
    meanRuntimeMs:
      total(runtime?.mean, stage.meanTaskMs ?? ratio(containerMs, taskCount)) ?? runtime?.mean,
    inputBytes: gauges.inputBytes(whole),
    inputRecords: gauges.inputRecords(whole),
    outputRecords: gauges.outputRecords(whole),
    peakMemoryBytes: asAmount(maxOf(peaks)) || undefined,
    runtime,
    work: tasks.some((task) => task.workMs < task.runtimeMs)
      ? distribution(tasks.map((task) => task.workMs))
      : runtime,
    input: distribution(tasks.map((task) => task.inputBytes)),
  };
}

/** A job that succeeded records its stages' totals, which spares adding up every task's counters. */
function hasFullTotals(
  { counters = {}, tasks, taskCount }: Stage,
  { status }: JobMetrics,
): boolean {
  const names = Object.keys(tasks[0]?.counters ?? {});
  const isWhole = status === 'succeeded' && tasks.length === taskCount;
  return isWhole && names.length > 0 && names.every((name) => name in counters);
}

function seenContainer(
  { kind, containerMb, heapMb, error }: Stage,
  job: JobMetrics,
): SeenContainer {
  const { counters = {} } = job.recorded;
  const billed = ratio(counters[MB_MILLIS[kind]], counters[MILLIS[kind]]);
  const billedMb = Math.round(asAmount(billed) ?? 0);
  const killed = error && !error.includes('AM Container') ? containerKillOf(error) : undefined;
  return {
    containerMb: containerMb ?? (billedMb || killed?.containerMb),
    heapMb: heapMb ?? killed?.heapMb,
  };
}

function measureTask(task: Task, gauges: Gauges, upstreamFinishMs?: number): TaskMetrics {
  const runtimeMs = runtimeOf(task) ?? 0;
  const readyMs = task.inputReadyMs ?? upstreamFinishMs;
  const waitedUntilMs = readyMs && Math.min(readyMs, task.shuffleFinishMs ?? readyMs);
  return {
    recorded: task,
    runtimeMs,
    workMs: Math.max(0, runtimeMs - (elapsed(task.startMs, waitedUntilMs) ?? 0)),
    inputBytes: gauges.inputBytes(task.counters),
    inputRecords: gauges.inputRecords(task.counters),
    memoryBytes: memoryOf(task),
  };
}

const placesByName = memoise(
  ({ recorded }: JobMetrics) => new Map(recorded.stages.map(({ name }, place) => [name, place])),
);

/** The stages whose output this one reads. */
export function upstreamOf(stage: Stage, job: JobMetrics): Stage[] {
  const { stages } = job.recorded;
  if (stage.edges) {
    const places = stage.edges.flatMap(({ from }) => placesByName(job).get(from) ?? []);
    return [...new Set(places)].sort((a, b) => a - b).flatMap((place) => stages[place] ?? []);
  }
  const isSecondOfTwo =
    stage.kind === 'reduce' && (engineOf(job).job !== 'dag' || stages.length === 2);
  return isSecondOfTwo ? stages.filter(({ kind }) => kind === 'map') : [];
}

function finishOf(stage: Stage): number | undefined {
  return maxOf(stage.tasks.map((task) => task.finishMs)) ?? stage.finishMs;
}
