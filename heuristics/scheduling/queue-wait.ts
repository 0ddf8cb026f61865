import {
  defineHeuristic,
  elapsed,
  engineOf,
  fact,
  formatDuration,
  formatPercent,
  grade,
  type JobMetrics,
  minOf,
  type QueryMetrics,
  SECOND,
  steps,
  sumOf,
  threshold,
  timeOf,
} from '../../src/diagnosis/api.js';
import { leaveQueue, NO_CONTAINERS, QUEUE_REMEDY } from './lib/other-queue.js';

export const queueWait = defineHeuristic({
  id: 'queue-wait',
  scope: 'query',
  title: 'The query waited for YARN',
  explanation:
    "Adds up the time from each job's submission to its launch. On MapReduce it also adds the time until the first task starts. It subtracts the normal start-up time of a job. On Tez, the time before the first task also includes split generation, which has its own rule.",
  remedy: QUEUE_REMEDY,
  needs: ['query-time'],
  options: {
    share: steps([0.1, 0.25, 0.5, 0.9], "Waiting time as a share of the query's time"),
    startupSeconds: threshold(20, 'Time that a job takes to start on an idle cluster'),
  },
  appliesTo: ({ query }) =>
    query.recorded.waitMs !== undefined || query.jobs.some((job) => waitOf(job) !== undefined),
  judge({ query, settings }, options) {
    const waits =
      query.recorded.waitMs === undefined ? query.jobs.map(waitOf) : [query.recorded.waitMs];
    const waitMs = sumOf(waits) ?? 0;
    const avoidableMs = Math.min(
      sumOf(waits.map((ms = 0) => Math.max(0, ms - options.startupSeconds * SECOND))) ?? 0,
      idleMsOf(query),
    );
    const share = avoidableMs / Math.max(1, waitMs, query.durationMs ?? 0);
    const severity = grade(share, options.share);
    if (severity === 'none') return undefined;
    const queue = query.jobs[0]?.recorded.queue ?? query.recorded.queue;
    return {
      cause: 'queue-wait',
      severity,
      summary: `The query waited ${formatDuration(avoidableMs)} for containers, ${formatPercent(share)} of its time.`,
      evidence: [fact('Queue', queue)],
      gain: { ms: avoidableMs },
      ...leaveQueue(queue, settings),
      // A queue that is only full lets a query start in the end.
      ...(query.status !== 'succeeded' &&
        waitMs >= (query.durationMs ?? 0) && { advice: NO_CONTAINERS }),
    };
  },
});

/** A job that waits while another one of the query works is behind the query's own tasks. */
function idleMsOf(query: QueryMetrics): number {
  const working = timeOf(query).filter(({ phase, stage }) => phase === 'stage' && stage);
  const workedMs = query.jobs.length > 1 ? (sumOf(working.map(({ ms }) => ms)) ?? 0) : 0;
  return workedMs ? (query.durationMs ?? 0) - workedMs : Number.POSITIVE_INFINITY;
}

function waitOf({ recorded, engine, stages }: JobMetrics): number | undefined {
  const firstTaskMs =
    engineOf({ engine }).job === 'map-reduce'
      ? minOf(stages.filter(({ kind }) => kind === 'map').map(({ startMs }) => startMs))
      : undefined;
  return elapsed(recorded.submitMs, firstTaskMs ?? recorded.startMs);
}
