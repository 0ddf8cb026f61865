import { endsOf } from '../../metrics/ends.js';
import {
  hostsOf,
  type JobMetrics,
  maxOf,
  memoise,
  minOf,
  type QueryMetrics,
  ratio,
  type StageMetrics,
} from '../../metrics/index.js';
import { SECOND } from '../../model/index.js';
import type { Cluster } from '../cluster.js';

/** Tasks that any cluster is taken to run at once, unless the run shows otherwise. */
export const MODEST_SLOTS = 32;
/** A job that queued well below the query's peak was held up by something else. */
const NEAR_PEAK = 0.8;
/** Quick tasks share one container because a second has not started yet, not because none is free. */
const CONTAINER_START_MS = 3 * SECOND;

export interface Slots {
  /** Tasks that are known to be able to run at once. */
  count: number;
  /** Tasks had to wait their turn, so there is no room for more. */
  isLimit: boolean;
}

export function slotsOf(query: QueryMetrics, { slots }: Cluster): Slots {
  return slots ? { count: Math.ceil(slots), isLimit: true } : slotsSeen(query);
}

/** How many machines ran the query's tasks; 0 when the input does not name them. */
export const hostCount = memoise(
  (query: QueryMetrics): number => new Set(query.jobs.flatMap((job) => [...hostsOf(job)])).size,
);

const slotsSeen = memoise((query: QueryMetrics): Slots => {
  const jobs = query.jobs.map(slotsOfJob);
  const count = maxOf(jobs.map((job) => job.count)) ?? 1;
  return { count, isLimit: jobs.some((job) => job.isLimit && job.count >= NEAR_PEAK * count) };
});

function slotsOfJob({ stages }: JobMetrics): Slots {
  const count = Math.max(1, peakRunning(stages), ...stages.map(meanRunning));
  return {
    count,
    isLimit: stages.some((stage) => (stage.taskCount ?? 0) > count && queued(stage)),
  };
}

export function peakRunning(stages: readonly StageMetrics[]): number {
  const { starts, finishes } = endsOf(stages.map(({ attempts }) => attempts));
  let [ended, peak] = [0, 0];
  starts.forEach((startMs, earlier) => {
    while ((finishes[ended] as number) <= startMs) ended++;
    peak = Math.max(peak, earlier + 1 - ended);
  });
  return peak;
}

/** All that summaries tell of how many ran at once. */
function meanRunning({ containerMs, counters, durationMs, taskCount = 0 }: StageMetrics): number {
  const busyMs = containerMs ?? counters.CPU_MILLISECONDS;
  return Math.min(taskCount, Math.round(ratio(busyMs, durationMs) ?? 0));
}

function queued(stage: StageMetrics): boolean {
  if (stage.isSample || stage.tasks.length === 0) {
    const running = meanRunning(stage);
    return running > 0 && Math.max(MODEST_SLOTS, 2 * running) < (stage.taskCount ?? 0);
  }
  const firstFinishMs = minOf(stage.tasks.map(({ recorded }) => recorded.finishMs)) ?? 0;
  const firstStartMs = minOf(stage.tasks.map(({ recorded }) => recorded.startMs)) ?? 0;
  const lateMs = Math.max(firstFinishMs, firstStartMs + CONTAINER_START_MS);
  return stage.tasks.some(
    ({ recorded }) => !recorded.otherAttempts?.length && (recorded.startMs ?? 0) >= lateMs,
  );
}
