import { type Fields, fieldsOf } from '../../values.js';
import { type CountersMaker, countersMaker } from '../counters.js';
import { Literal } from '../literal.js';
import { blankEvent, isUsed } from './event.js';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const MINUS = 0x2d;
const ZERO = 0x30;
const SPACE = 0x20;
const MAX_EXACT_DIGITS = 15;

/** A value that differs from line to line, and the text that leads up to it. */
interface Hole {
  before: Literal;
  kind: 'text' | 'number' | 'sample' | 'counter' | 'unused-list';
  /** Absent when the value is only passed over. */
  field: string | undefined;
}

/**
 * The text of one event with holes for its values. Most lines of a history repeat a few shapes,
 * and matching one costs a tenth of parsing. Only valid JSON matches, so that a damaged line is
 * found whichever shapes earlier files have left.
 */
export class Shape {
  private readonly holes: Hole[] = [];
  private readonly ending: Literal;
  private readonly makeCounters: CountersMaker;
  private readonly event = blankEvent();
  private readonly values: number[] = [];

  /** From the parsed event of a task or an attempt. */
  constructor(
    readonly type: string,
    record: string,
    fields: Fields,
  ) {
    const names: [string, string][] = [];
    let text = `{"type":${JSON.stringify(type)},"event":{${JSON.stringify(record)}:{`;
    const addHole = (kind: Hole['kind'], field: string): void => {
      const before = new Literal(Buffer.from(kind === 'text' ? `${text}"` : text));
      this.holes.push({ before, kind, field: isUsed(record, field) ? field : undefined });
      text = kind === 'text' ? '"' : '';
    };
    const write = (value: unknown, field: string, owners: Fields[]): void => {
      const inCounters = field === 'counters';
      if (Array.isArray(value) && !inCounters && !isUsed(record, field)) {
        text += '[';
        addHole('unused-list', field);
        text = ']';
      } else if (typeof value === 'string' && !inCounters) addHole('text', field);
      else if (typeof value === 'number' && inCounters) {
        names.push([String(owners.at(-3)?.name), String(owners.at(-1)?.name)]);
        addHole('counter', field);
      } else if (typeof value === 'number')
        addHole(Array.isArray(owners.at(-1)) ? 'sample' : 'number', field);
      else if (typeof value !== 'object' || value === null) text += JSON.stringify(value);
      else {
        const isList = Array.isArray(value);
        const inner = [...owners, fieldsOf(value)];
        text += isList ? '[' : '{';
        Object.entries(value).forEach(([key, member], index) => {
          text += `${index > 0 ? ',' : ''}${isList ? '' : `${JSON.stringify(key)}:`}`;
          write(member, field, inner);
        });
        text += isList ? ']' : '}';
      }
    };
    Object.entries(fields).forEach(([field, value], index) => {
      text += `${index > 0 ? ',' : ''}${JSON.stringify(field)}:`;
      write(value, field, []);
    });
    this.ending = new Literal(Buffer.from(`${text}}}}`));
    this.makeCounters = countersMaker(names);
  }

  /** The event that fills exactly these bytes, if it has this shape. */
  match(bytes: Buffer, view: DataView, start: number, end: number): Fields | undefined {
    const { holes, event, values, ending } = this;
    let samples: number[] | undefined;
    let counted = 0;
    let at = start;
    for (let index = 0; index < holes.length; index++) {
      const { before, kind, field } = holes[index] as Hole;
      const from = at + before.length;
      if (from > end || !before.isAt(view, at)) return undefined;
      at = from;
      if (kind === 'unused-list') {
        at = afterNumbers(bytes, at, end);
        continue;
      }
      if (kind === 'text') {
        let hasEscapes = false;
        for (; at < end; at++) {
          const byte = bytes[at] as number;
          if (byte === QUOTE || byte < SPACE) break;
          if (byte !== BACKSLASH) continue;
          hasEscapes = true;
          at++;
        }
        if (at >= end || bytes[at] !== QUOTE) return undefined;
        if (field === undefined && !hasEscapes) continue;
        const raw = bytes.toString(undefined, from, at);
        const text = hasEscapes ? JSON.parse(`"${raw}"`) : raw;
        if (field !== undefined) event[field] = text;
        continue;
      }
      const first = at < end && bytes[at] === MINUS ? ++at : at;
      let value = 0;
      for (; at < end; at++) {
        const digit = (bytes[at] as number) - ZERO;
        if (digit < 0 || digit > 9) break;
        value = value * 10 + digit;
      }
      if (!isNumber(bytes, first, at) || at - first > MAX_EXACT_DIGITS) return undefined;
      if (field === undefined) continue;
      if (first > from) value = -value;
      if (kind === 'counter') values[counted++] = value;
      else if (kind === 'number') event[field] = value;
      else if (samples) samples.push(value);
      else event[field] = samples = [value];
    }
    if (at + ending.length !== end || !ending.isAt(view, at)) return undefined;
    if (counted > 0) event.counters = this.makeCounters(values);
    return event;
  }
}

/** JSON wants at least one digit, and no zero before another. */
function isNumber(bytes: Buffer, first: number, end: number): boolean {
  return end === first + 1 || (end > first && bytes[first] !== ZERO);
}

/** The place after the whole numbers, with commas between them, that begin at `start`. */
function afterNumbers(bytes: Buffer, start: number, end: number): number {
  let after = start;
  for (let at = start; ; at++) {
    const first = bytes[at] === MINUS ? ++at : at;
    while (at < end && (bytes[at] as number) >= ZERO && (bytes[at] as number) <= ZERO + 9) at++;
    if (!isNumber(bytes, first, at)) return after;
    after = at;
    if (bytes[at] !== COMMA) return after;
  }
}
