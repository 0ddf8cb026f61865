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
  SECOND,
  steps,
  sumOf,
  threshold,
} from '../../src/diagnosis/api.js';
import { leaveQueue, QUEUE_REMEDY } from './lib/other-queue.js';

export const queueWait = defineHeuristic({
  id: 'queue-wait',
  scope: 'query',
  title: 'The query waited for YARN',
  explanation:
    "Adds up the time from each job's submission to its launch and, on MapReduce, on to its first task, less what starting a job always takes. On Tez the time before the first task also holds split generation, which has its own rule.",
  remedy: QUEUE_REMEDY,
  needs: ['query-time'],
  options: {
    share: steps([0.1, 0.25, 0.5, 0.9], "Waiting over the query's whole time"),
    startupSeconds: threshold(20, 'Time that a job takes to start on an idle cluster'),
  },
  appliesTo: ({ query }) =>
    query.recorded.waitMs !== undefined || query.jobs.some((job) => waitOf(job) !== undefined),
  judge({ query, settings }, options) {
    const waits =
      query.recorded.waitMs === undefined ? query.jobs.map(waitOf) : [query.recorded.waitMs];
    const waitMs = sumOf(waits) ?? 0;
    const avoidableMs =
      sumOf(waits.map((ms = 0) => Math.max(0, ms - options.startupSeconds * SECOND))) ?? 0;
    const share = avoidableMs / Math.max(1, waitMs, query.durationMs ?? 0);
    const queue = query.jobs[0]?.recorded.queue ?? query.recorded.queue;
    return {
      cause: 'queue-wait',
      severity: grade(share, options.share),
      summary: `It waited ${formatDuration(avoidableMs)} for containers, ${formatPercent(share)} of its time.`,
      evidence: [fact('Queue', queue)],
      gain: { ms: avoidableMs },
      ...leaveQueue(queue, settings),
    };
  },
});

function waitOf({ recorded, engine, stages }: JobMetrics): number | undefined {
  const firstTaskMs =
    engineOf({ engine }).job === 'map-reduce'
      ? minOf(stages.filter(({ kind }) => kind === 'map').map(({ startMs }) => startMs))
      : undefined;
  return elapsed(recorded.submitMs, firstTaskMs ?? recorded.startMs);
}
