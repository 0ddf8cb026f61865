import type { StageKind, Status } from '../model/index.js';
import { costOf } from './cost.js';
import { maxOf, sumOf } from './distribution.js';
import { ranOutOfMemory } from './failure/index.js';
import { gaugesFor } from './gauges.js';
import { stagesOf } from './query.js';
import type { QueryMetrics } from './types.js';

/** What rules may know of a run other than the one that they judge. It is small, plain data. */
export interface RunSummary {
  id: string;
  user?: string;
  queue?: string;
  /** For a job that names no query, and so may be one of several: its stage in the plan. */
  planStage?: string;
  status?: Status;
  startMs?: number;
  durationMs?: number;
  gbHours?: number;
  inputBytes?: number;
  /** The most memory that any one task held. */
  peakBytes: Partial<Record<StageKind, number>>;
  /** One of its tasks died for lack of memory. */
  ranOutOfMemory: boolean;
}

export function summariseRun(query: QueryMetrics): RunSummary {
  const { id, status, startMs, durationMs, recorded } = query;
  const [job] = recorded.jobs;
  const peakBytes: RunSummary['peakBytes'] = {};
  for (const { kind, peakMemoryBytes } of stagesOf(query))
    peakBytes[kind] = maxOf([peakBytes[kind], peakMemoryBytes]);
  return {
    id,
    user: recorded.user ?? job?.user,
    queue: job?.queue ?? recorded.queue,
    planStage: job?.id === id ? job.planStage : undefined,
    status,
    startMs,
    durationMs,
    gbHours: costOf(stagesOf(query))?.gbHours,
    inputBytes: inputBytesOf(query),
    peakBytes,
    ranOutOfMemory: ranOutOfMemory(query),
  };
}

/** By its jobs' totals, and only without them by its mappers'. */
function inputBytesOf(query: QueryMetrics): number | undefined {
  const totals = query.recorded.jobs.map(({ counters }) =>
    gaugesFor('map', counters ?? {}).inputBytes(counters),
  );
  if (!totals.includes(undefined)) return sumOf(totals);
  const mappers = stagesOf(query).filter(({ kind }) => kind === 'map');
  return sumOf(mappers.map(({ inputBytes }) => inputBytes));
}
