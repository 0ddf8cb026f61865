import { ascending } from '../model/order.js';
import type { Span } from './machines/clock.js';

/** The starts and the finishes of all those spans that have both, each in order of time. */
export function endsOf(lists: (readonly Partial<Span>[])[]): {
  starts: Float64Array;
  finishes: Float64Array;
} {
  const starts: number[] = [];
  const finishes: number[] = [];
  for (const spans of lists) {
    spans.forEach(({ startMs, finishMs }) => {
      if (startMs === undefined || finishMs === undefined) return;
      starts.push(startMs);
      finishes.push(finishMs);
    });
  }
  return { starts: ascending(starts), finishes: ascending(finishes) };
}
