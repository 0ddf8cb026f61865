import { ascending } from '../model/order.js';

export interface Distribution {
  count: number;
  sum: number;
  mean: number;
  min: number;
  median: number;
  max: number;
  sorted: Float64Array;
}

/** Of the values that are known; undefined if there are none. */
export function distribution(values: (number | undefined)[]): Distribution | undefined {
  const known = values.includes(undefined) ? values.filter((value) => value !== undefined) : values;
  const count = known.length;
  if (count === 0) return undefined;
  const sorted = ascending(known as number[]);
  const at = (index: number): number => sorted[index] as number;
  const total = sumOf(known) ?? 0;
  return {
    sorted,
    count,
    sum: total,
    mean: total / count,
    min: at(0),
    // The lower of two middles: with two tasks, the larger one must stand out from it.
    median: at((count - 1) >> 1),
    max: at(count - 1),
  };
}

function fold(
  values: (number | undefined)[],
  combine: (a: number, b: number) => number,
): number | undefined {
  let result: number | undefined;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value !== undefined) result = result === undefined ? value : combine(result, value);
  }
  return result;
}

// These three pass over unknown values, and give undefined when no value is known.
export const sumOf = (values: (number | undefined)[]): number | undefined =>
  fold(values, (a, b) => a + b);
export const maxOf = (values: (number | undefined)[]): number | undefined => fold(values, Math.max);
export const minOf = (values: (number | undefined)[]): number | undefined => fold(values, Math.min);

/** Undefined when either side is unknown or the divisor is 0. */
export function ratio(dividend?: number, divisor?: number): number | undefined {
  return dividend === undefined || !divisor ? undefined : dividend / divisor;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(highest, value));
}

/** To two digits. A value that has only two stays as it is. */
export function roundDown(value: number): number {
  const rounded = Number(value.toPrecision(2));
  if (rounded <= value) return rounded;
  return Number((rounded - 10 ** (Math.floor(Math.log10(value)) - 1)).toPrecision(2));
}
