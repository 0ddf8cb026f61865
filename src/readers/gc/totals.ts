import type { JvmPoint, PauseTally } from '../../model/jvm.js';

export function emptyTally(): PauseTally {
  return { count: 0, ms: 0, maxMs: 0 };
}

export function count(tally: PauseTally, ms: number): void {
  addTally(tally, { count: 1, ms, maxMs: ms });
}

export function addTally(into: PauseTally, other: PauseTally): void {
  into.count += other.count;
  into.ms += other.ms;
  into.maxMs = Math.max(into.maxMs, other.maxMs);
}

export function absorbPoint(into: JvmPoint, later: JvmPoint): void {
  into.pauseMs += later.pauseMs;
  into.maxPauseMs = Math.max(into.maxPauseMs, later.maxPauseMs);
  into.beforeBytes = either(Math.max, into.beforeBytes, later.beforeBytes);
  into.afterBytes = either(Math.min, into.afterBytes, later.afterBytes);
  into.liveBytes = either(Math.min, into.liveBytes, later.liveBytes);
}

function either(pick: typeof Math.max, a?: number, b?: number): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : pick(a, b);
}
