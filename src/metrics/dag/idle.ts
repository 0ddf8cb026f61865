import { endsOf } from '../ends.js';
import { overlapMs, type Span } from '../machines/clock.js';
import { memoise } from '../memoise.js';
import type { JobMetrics } from '../types.js';

/** The spans before the job's last task in which none of its tasks ran. */
export const idleSpansOf = memoise(({ stages }: JobMetrics): Span[] => {
  const runs = stages.map((stage) =>
    stage.isSample || stage.attempts.length === 0 ? [stage] : stage.attempts,
  );
  const { starts, finishes } = endsOf(runs);
  const idle: Span[] = [];
  // Nothing runs exactly when as many runs have ended as have started.
  starts.forEach((nextMs, started) => {
    const lastMs = finishes[started - 1] ?? 0;
    if (lastMs < nextMs) idle.push({ startMs: lastMs, finishMs: nextMs });
  });
  return idle;
});

/** For how long no task of the job ran, in each idle span that touches this one. */
export function idleTimesIn(span: Span, job: JobMetrics): number[] {
  const idle = idleSpansOf(job);
  const times: number[] = [];
  let [at, end] = [0, idle.length];
  while (at < end) {
    const middle = (at + end) >> 1;
    if ((idle[middle] as Span).finishMs <= span.startMs) at = middle + 1;
    else end = middle;
  }
  for (; (idle[at]?.startMs ?? Infinity) < span.finishMs; at++)
    times.push(overlapMs(idle[at] as Span, span));
  return times;
}
