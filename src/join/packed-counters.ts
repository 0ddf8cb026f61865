import { type CountersMaker, countersMakerOf } from '../model/counters.js';
import type { Counters } from '../model/fields.js';
import { checkHeap } from '../model/heap.js';

/** A job, a stage or an attempt, of the model or of a report. */
type Holder = Record<string, unknown>;

/** Each set of counters in `holder` is the place of its names in `sets`, and then its values. */
export type Numbered = [sets: number[][], holder: Holder];

const COUNTERS = ['counters', 'counterMaxima'];
const LISTS = ['stages', 'tasks', 'otherAttempts'];
const MOST_MAKERS = 5000;

/**
 * A copy in which counters are lists of numbers. Each query has sets of counters of its own, which
 * would be too many layouts for the library. Their names are far fewer.
 */
export function numberCounters(holder: object, numberOf: (name: string) => number): Numbered {
  const sets: number[][] = [];
  const places = new Map<string, number>();
  const placeOf = (names: string[]): number => {
    const set = names.map(numberOf);
    const key = set.join();
    if (!places.has(key)) places.set(key, sets.push(set) - 1);
    return places.get(key) as number;
  };
  let last = { names: [] as string[], place: -1 };
  const change = (counters: Counters): number[] => {
    checkHeap();
    const list = [0];
    // The tasks of a stage mostly have the same names.
    let isSame = last.place >= 0;
    for (const name in counters) {
      isSame &&= name === last.names[list.length - 1];
      list.push(counters[name] as number);
    }
    if (!isSame || list.length - 1 !== last.names.length) {
      const names = Object.keys(counters);
      last = { names, place: placeOf(names) };
    }
    list[0] = last.place;
    return list;
  };
  return [sets, changed(holder as Holder, change, (each) => Object.assign({}, each))];
}

/** Undoes `numberCounters`, in place, for all that one packer has numbered. */
export class CounterNamer {
  private readonly makers = new Map<string, CountersMaker>();

  constructor(private readonly nameOf: (number: number) => string) {}

  name([sets, holder]: Numbered): object {
    const makers = sets.map((set) => this.makerOf(set));
    const change = (list: number[]): Counters | undefined => makers[list[0] as number]?.(list);
    return changed(holder, change, (each) => each);
  }

  private makerOf(set: number[]): CountersMaker {
    if (this.makers.size > MOST_MAKERS) this.makers.clear();
    const key = set.join();
    const maker =
      this.makers.get(key) ??
      countersMakerOf(Object.fromEntries(set.map((number, at) => [this.nameOf(number), at + 1])));
    this.makers.set(key, maker);
    return maker;
  }
}

function changed<Old>(
  holder: Holder,
  change: (counters: Old) => unknown,
  own: (holder: Holder) => Holder,
): Holder {
  const result = own(holder);
  for (const field of COUNTERS) if (result[field]) result[field] = change(result[field] as Old);
  for (const field of LISTS) {
    const list = result[field];
    if (Array.isArray(list)) result[field] = list.map((each) => changed(each, change, own));
  }
  return result;
}
