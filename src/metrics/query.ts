import { fillOptional } from '../join/merge.js';
import { wasRunAgain } from '../join/tries.js';
import {
  ENGINE_NAMES,
  type EngineName,
  elapsed,
  type Job,
  type Query,
  type SettingValues,
  type Status,
  totalCounters,
} from '../model/index.js';
import { maxOf, minOf, sumOf } from './distribution.js';
import { memoise } from './memoise.js';
import { measureStage } from './stage.js';
import type { JobMetrics, QueryMetrics } from './types.js';

const NO_SETTINGS: SettingValues = Object.freeze({});
const WORST_FIRST: Status[] = ['failed', 'killed', 'incomplete', 'succeeded'];

/** `assumedEngine` stands in where the input does not say. */
export function measureQuery(query: Query, assumedEngine?: EngineName): QueryMetrics {
  const shown = fillOptional(query.settings, query.sessionSettings);
  const settingValues = fillOptional(shown, query.siteSettings) ?? NO_SETTINGS;
  const configured = settingValues['hive.execution.engine'];
  const stated = query.jobs.find((job) => job.engine)?.engine ?? query.engine;
  const startMs = minOf(query.jobs.map((job) => job.submitMs ?? job.startMs));
  const finishMs = maxOf(query.jobs.map((job) => job.finishMs));
  const metrics: QueryMetrics = {
    recorded: query,
    id: query.id,
    text: query.text,
    engine: stated ?? ENGINE_NAMES.find((name) => name === configured) ?? assumedEngine,
    startMs: startMs ?? query.startMs,
    finishMs: finishMs ?? query.finishMs,
    settingValues,
    jobs: [],
  };
  const jobs = query.jobs.map((job) => measureJob(job, metrics));
  const deciding = jobs.filter(
    ({ status, recorded }) => status === 'succeeded' || !wasRunAgain(recorded, query.jobs),
  );
  const ofJobs = WORST_FIRST.find((status) => deciding.some((job) => job.status === status));
  const jobsKnowMore =
    query.status === 'incomplete' && (ofJobs === 'failed' || ofJobs === 'killed');
  return Object.assign(metrics, {
    jobs,
    status: jobsKnowMore ? ofJobs : (query.status ?? ofJobs),
    durationMs:
      elapsed(query.localTime ? startMs : (query.startMs ?? startMs), seenRunningMs(query)) ??
      query.durationMs ??
      elapsed(query.startMs, query.finishMs) ??
      elapsed(startMs, finishMs) ??
      endOfOffsets(jobs) ??
      sumOf(jobs.map((job) => job.durationMs)),
  });
}

/** When the ResourceManager showed that the query still ran. */
export function seenRunningMs({ live, status }: Query): number | undefined {
  return status === 'incomplete' && live?.state === 'running' ? live.atMs : undefined;
}

/** A console times its jobs from the start of the first, and so includes the gaps between them. */
function endOfOffsets(jobs: JobMetrics[]): number | undefined {
  if (jobs.some(({ recorded }) => recorded.offsetMs === undefined)) return undefined;
  return (
    maxOf(jobs.map((job) => (job.recorded.offsetMs ?? 0) + (job.durationMs ?? 0))) || undefined
  );
}

/** Whether its status is `incomplete`. Measuring takes time, so a run that plainly ended is spared. */
export function lacksEnd(query: Query): boolean {
  const isInDoubt = [query, ...query.jobs].some(({ status }) => status === 'incomplete');
  return isInDoubt && measureQuery(query).status === 'incomplete';
}

function measureJob(job: Job, query: QueryMetrics): JobMetrics {
  const metrics: JobMetrics = {
    recorded: job,
    query,
    engine: job.engine ?? query.engine,
    status: job.status ?? 'succeeded',
    isHive: job.hive ?? true,
    settingValues:
      query.settingValues === NO_SETTINGS
        ? (job.settings ?? NO_SETTINGS)
        : { ...query.settingValues, ...job.settings },
    counters: {},
    stages: [],
  };
  const stages = job.stages.map((stage) => measureStage(stage, metrics));
  const startMs = job.startMs ?? minOf(stages.map((stage) => stage.startMs));
  const finishMs = job.finishMs ?? maxOf(stages.map((stage) => stage.finishMs));
  const hasTotals = job.counters && Object.keys(job.counters).length > 0;
  return Object.assign(metrics, {
    stages,
    counters: hasTotals ? job.counters : totalCounters(stages.map((stage) => stage.counters)),
    durationMs: elapsed(job.startMs, job.finishMs) ?? job.durationMs ?? elapsed(startMs, finishMs),
    containerMs: sumOf(stages.map((stage) => stage.containerMs)),
  });
}

/** The jobs whose work was discarded, in a query that later succeeded. */
export function lostJobsOf({ status, jobs, recorded }: QueryMetrics): JobMetrics[] {
  if (status !== 'succeeded') return [];
  const lastLoss = jobs.findLastIndex(
    (job) =>
      job.status === 'failed' ||
      (job.status !== 'succeeded' && wasRunAgain(job.recorded, recorded.jobs)),
  );
  if (lastLoss < 0) return [];
  const repeated = jobs.slice(lastLoss + 1).flatMap((job) => job.recorded.planStage ?? []);
  return jobs
    .slice(0, lastLoss + 1)
    .filter((job) => job.status !== 'succeeded' || repeated.includes(job.recorded.planStage ?? ''));
}

export const stagesOf = memoise((query: QueryMetrics): JobMetrics['stages'] =>
  query.jobs.flatMap((job) => job.stages),
);
