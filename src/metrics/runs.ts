import { groupBy, type Model, type Query } from '../model/index.js';
import { sumOf } from './distribution.js';
import { gaugesFor } from './gauges.js';
import { runKeys } from './identity.js';
import { memoise } from './memoise.js';
import { measureQuery, stagesOf } from './query.js';
import type { QueryMetrics } from './types.js';

export interface Run {
  query: Query;
  durationMs: number;
}

/** The successful runs of one query, oldest first, and the place of one of them. */
export interface RunHistory {
  runs: Run[];
  index: number;
}

/** Undefined unless this run and at least one other of the same query succeeded. */
export function runHistory(id: string, model: Model): RunHistory | undefined {
  return model.queries.length > 1 ? historiesOf(model).get(id) : undefined;
}

const historiesOf = memoise((model: Model): Map<string, RunHistory> => {
  const histories = new Map<string, RunHistory>();
  const keys = runKeys(model.queries);
  const keyOf = (query: Query): string | undefined =>
    keys.get(query) && `${keys.get(query)}\n${loneStageOf(query)}`;
  for (const [key, queries] of groupBy(model.queries, keyOf)) {
    const runs = key && queries.length > 1 ? queries.flatMap(successfulRun) : [];
    if (runs.length < 2) continue;
    for (const [index, { query }] of runs.entries()) histories.set(query.id, { runs, index });
  }
  return histories;
});

/** A job that names no query may be one of several, and is compared only with the same stage. */
function loneStageOf({ id, jobs: [job] }: Query): string {
  return (job?.id === id && job.planStage) || '';
}

function successfulRun(query: Query): Run[] {
  const { status, durationMs } =
    query.status === 'succeeded' && query.durationMs ? query : measureOutline(query);
  return status === 'succeeded' && durationMs ? [{ query, durationMs }] : [];
}

function measureOutline(query: Query): QueryMetrics {
  // Tasks are many, and are measured only when the jobs do not say when they ended.
  const jobs = query.jobs.map((job) => {
    const { engine, planStage, status, submitMs, startMs, finishMs } = job;
    const outline = { engine, planStage, status, submitMs, startMs, finishMs, stages: [] };
    return finishMs && startMs ? outline : job;
  });
  return measureQuery({ ...query, jobs });
}

/** The bytes that a run read: by its jobs' totals, and only without them by its mappers'. */
export const inputBytesOfRun = memoise(({ query }: Run): number | undefined => {
  const totals = query.jobs.map(({ counters }) =>
    gaugesFor('map', counters ?? {}).inputBytes(counters),
  );
  if (!totals.includes(undefined)) return sumOf(totals);
  const mappers = stagesOf(measureQuery(query)).filter(({ kind }) => kind === 'map');
  return sumOf(mappers.map(({ inputBytes }) => inputBytes));
});
