import type { Counters } from '../../../model/fields.js';
import { type CountersMaker, countersMaker } from '../counters.js';
import { Literal } from '../literal.js';
import type { Cursor } from './cursor.js';

/** The fields of `JhCounters` and the records inside it, as every release so far writes them. */
export const COUNTERS_LAYOUT =
  'name:string groups:array name:string displayName:string counts:array name:string displayName:string value:long';

const MAX_BRANCHES = 16;

/** A sequence of names that has been seen before. Following one makes no strings. */
class Names {
  private readonly branches: { literal: Literal; names: Names }[] = [];
  private make: CountersMaker | undefined;

  constructor(
    private readonly group = '',
    private readonly name?: string,
    private readonly earlier?: Names,
  ) {}

  /** Reads the name of the next group or counter. */
  next(cursor: Cursor, isGroup: boolean): Names {
    const start = cursor.skipString();
    const { branches } = this;
    for (let index = 0; index < branches.length; index++) {
      const { literal, names } = branches[index] as (typeof branches)[number];
      const fits = literal.length === cursor.at - start && isGroup === (names.name === undefined);
      if (fits && literal.isAt(cursor.view, start)) return names;
    }
    return this.branch(cursor.bytes.subarray(start, cursor.at), isGroup);
  }

  counters(values: number[]): Counters | undefined {
    this.make ??= countersMaker(this.list());
    return this.make(values);
  }

  private branch(bytes: Buffer, isGroup: boolean): Names {
    const text = bytes.toString();
    const names = isGroup ? new Names(text, undefined, this) : new Names(this.group, text, this);
    if (this.branches.unshift({ literal: new Literal(bytes), names }) > MAX_BRANCHES)
      this.branches.pop();
    return names;
  }

  private list(): [string, string][] {
    const list: [string, string][] = [];
    for (let names: Names | undefined = this; names; names = names.earlier)
      if (names.name !== undefined) list.push([names.group, names.name]);
    return list.reverse();
  }
}

/** Reads the `JhCounters` records of one schema. */
export class CountersReader {
  private readonly noNames = new Names();
  private readonly values: number[] = [];

  /** Without `keep`, it only passes the record. */
  read(cursor: Cursor, keep: boolean): Counters | undefined {
    // A task's counters usually come straight after the same ones of its attempt.
    if (!keep && cursor.skipRepeat()) return undefined;
    const start = cursor.at;
    let names = this.noNames;
    const { values } = this;
    let counted = 0;
    cursor.skipString();
    for (
      let groups = cursor.blockLength();
      groups > 0;
      groups = groups - 1 || cursor.blockLength()
    ) {
      if (keep) names = names.next(cursor, true);
      else cursor.skipString();
      cursor.skipString();
      for (let left = cursor.blockLength(); left > 0; left = left - 1 || cursor.blockLength()) {
        if (keep) names = names.next(cursor, false);
        else cursor.skipString();
        cursor.skipString();
        values[counted++] = cursor.long();
      }
    }
    cursor.mark(start);
    return names.counters(values);
  }
}
