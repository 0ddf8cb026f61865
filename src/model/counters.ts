import type { Counters } from './fields.js';

/** The counter of the rows that were written to a table, with the table's name. */
export const WRITTEN_TABLE = /^RECORDS_OUT_\d+_(.+)/;

/** Totals as Hadoop makes them: sums, but maxima for names that end in `_MAX`. */
export function totalCounters(all: Iterable<Counters | undefined>): Counters {
  const totals = new Map<string, { value: number; isMaximum: boolean }>();
  for (const counters of all) {
    for (const name in counters) {
      const value = counters[name] as number;
      const total = totals.get(name);
      if (!total) totals.set(name, { value, isMaximum: name.endsWith('_MAX') });
      else total.value = total.isMaximum ? Math.max(total.value, value) : total.value + value;
    }
  }
  return Object.fromEntries([...totals].map(([name, { value }]) => [name, value]));
}

export type CountersMaker = (values: number[]) => Counters | undefined;

/** `places` says where each counter is in a list of values. */
export function countersMakerOf(places: Record<string, number>): CountersMaker {
  const names = Object.keys(places);
  const indexes = Object.values(places);
  const zeros: Counters = Object.fromEntries(names.map((name) => [name, 0]));
  return (values) => {
    // A copy has all its keys at once, which is faster and smaller than adding them one by one.
    const counters = { ...zeros };
    for (let at = 0; at < names.length; at++) {
      const value = values[indexes[at] as number] as number;
      if (value !== 0) counters[names[at] as string] = value;
    }
    return counters;
  };
}
