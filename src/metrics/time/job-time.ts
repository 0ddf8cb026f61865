import { engineOf } from '../../engines/index.js';
import { elapsed, SECOND } from '../../model/index.js';
import { type CriticalPath, criticalPathOf, type PathStep } from '../dag/critical-path.js';
import { idleTimesIn } from '../dag/idle.js';
import { clamp, maxOf, sumOf } from '../distribution.js';
import { overlapMs, type Span } from '../machines/clock.js';
import { seenRunningMs } from '../query.js';
import type { JobMetrics, StageMetrics } from '../types.js';
import { workedSpanOf } from '../worked-span.js';
import { filling, type Phase, type TimePart, totalMs, within } from './part.js';

/** A stage that works keeps a core at least this busy once its tasks have started, and needs at most this long for a row. */
const WORKING = { cpuShare: 0.25, rowMs: 0.005, startMs: 3 * SECOND };

/** Divides the time from a job's submission to its end. */
export function jobTimeOf(job: JobMetrics): TimePart[] {
  const { submitMs, startMs } = job.recorded;
  const path = criticalPathOf(job);
  // YARN starts a master for each MapReduce job. A DAG is handed to a master that already runs.
  const launch = engineOf(job).job === 'dag' ? 'session' : 'queue';
  const past: TimePart[] = [
    { phase: launch, ms: elapsed(submitMs, startMs) ?? 0, job },
    ...(path ? alongPath(job, path) : fromSummaries(job)),
  ];
  return [...past, ...untilNow(job, totalMs(past))];
}

/** A job that still runs has spent the rest on its oldest task, or on waiting for a container. */
function untilNow(job: JobMetrics, pastMs: number): TimePart[] {
  const { submitMs, startMs } = job.recorded;
  const { recorded } = job.query;
  const ms = (elapsed(submitMs ?? startMs, seenRunningMs(recorded)) ?? 0) - pastMs;
  if (job.status !== 'incomplete' || ms <= 0) return [];
  const [oldest] = job.stages
    .flatMap((stage) =>
      stage.recorded.tasks.flatMap(({ status, startMs }) =>
        status === 'incomplete' && startMs ? { stage, startMs } : [],
      ),
    )
    .sort((a, b) => a.startMs - b.startMs);
  if (oldest) return [{ phase: 'stage', ms, job, stage: oldest.stage }];
  const isStarved = !!recorded.live?.wantedContainers && recorded.live.containers === 1;
  return [{ phase: isStarved ? 'queue' : 'unaccounted', ms, job }];
}

function alongPath(job: JobMetrics, { steps }: CriticalPath): TimePart[] {
  const parts: TimePart[] = [];
  const addWait = (wait: Span, phase: Phase, behind: StageMetrics): void => {
    const queuedMs = sumOf(idleTimesIn(wait, job)) ?? 0;
    parts.push(
      { phase: 'queue', ms: queuedMs, job },
      { phase, ms: wait.finishMs - wait.startMs - queuedMs, job, stage: behind },
    );
  };
  for (const step of steps) {
    const { activity, stage, attempt, startMs, finishMs } = step;
    const ms = finishMs - startMs;
    if (!stage) {
      parts.push({ phase: step === steps.at(-1) ? 'commit' : 'session', ms, job });
      continue;
    }
    const isLost = job.status === 'succeeded' && (attempt?.status ?? 'succeeded') !== 'succeeded';
    const phase = isLost ? 'retry' : phaseOf(step, stage);
    if (activity === 'containers') {
      // A task that waits while others of the job run is in a later wave, and not in YARN's queue.
      const ownMs = clamp(stage.startMs ?? startMs, startMs, finishMs);
      const early = { startMs, finishMs: ownMs };
      addWait(early, phase, busiestIn(early, stage));
      addWait({ startMs: ownMs, finishMs }, phase, stage);
    } else parts.push({ phase, ms, job, stage });
  }
  return parts;
}

/** The stage that ran for longest while this one waited for its first slot. */
function busiestIn(wait: Span, stage: StageMetrics): StageMetrics {
  const ranMs = ({ startMs = 0, finishMs = 0 }: StageMetrics): number =>
    overlapMs({ startMs, finishMs }, wait);
  return stage.job.stages.reduce((a, b) => (ranMs(b) > ranMs(a) ? b : a), stage);
}

function phaseOf({ activity, finishMs }: PathStep, stage: StageMetrics): Phase {
  const isBeforeTasks = finishMs <= (stage.startMs ?? 0);
  return activity === 'input' && stage.kind === 'map' && isBeforeTasks ? 'splits' : 'stage';
}

/**
 * A console gives each stage a duration, but no start. The longest scan comes first, and the
 * reducers follow. Each gets the time that it surely worked, and they share the rest.
 */
function fromSummaries(job: JobMetrics): TimePart[] {
  const { durationMs = 0, recorded } = job;
  const timed = job.stages.filter((stage) => stage.durationMs);
  const queuedMs = Math.min(durationMs, recorded.idleMs ?? 0);
  const queue: TimePart = { phase: 'queue', ms: queuedMs, job };
  if (timed.length === 0) return filling(durationMs, [queue], { phase: 'stage', job });
  const [scan] = timed.filter(({ kind }) => kind === 'map').sort(longestFirst);
  const chain = timed.filter((stage) => stage === scan || stage.kind === 'reduce');
  const sure = within(
    durationMs - queuedMs,
    chain.map((stage) => {
      // MapReduce's console times the mappers from the job's start.
      const waitedMs = stage === scan && engineOf(job).job !== 'dag' ? queuedMs : 0;
      const ms =
        stage === scan
          ? (stage.durationMs ?? 0) - waitedMs
          : Math.min(workedSpanOf(stage) ?? 0, mostWorkMs(stage));
      return { phase: 'stage', ms: Math.max(0, ms), job, stage };
    }),
  );
  const possible = within(
    Math.max(0, durationMs - queuedMs - totalMs(sure)),
    timed.map((stage) => {
      const sureMs = sure.find((part) => part.stage === stage)?.ms ?? 0;
      return { phase: 'stage', ms: Math.max(0, mostWorkMs(stage) - sureMs), job, stage };
    }),
  );
  return filling(durationMs, [queue, ...sure, ...possible], { phase: 'unaccounted', job });
}

function longestFirst(a: StageMetrics, b: StageMetrics): number {
  return (b.durationMs ?? 0) - (a.durationMs ?? 0);
}

/** LLAP reports no CPU time, so there the rows set the limit. */
function mostWorkMs(stage: StageMetrics): number {
  const { durationMs = 0, counters, inputRecords, outputRecords } = stage;
  const rows =
    inputRecords === undefined
      ? Number.POSITIVE_INFINITY
      : (maxOf([inputRecords, outputRecords]) ?? 0);
  const cpuMs = counters.CPU_MILLISECONDS || rows * WORKING.rowMs;
  const tailMs = stage.recorded.observed?.tail?.ms ?? 0;
  return Math.min(durationMs, Math.max(tailMs, WORKING.startMs + cpuMs / WORKING.cpuShare));
}
