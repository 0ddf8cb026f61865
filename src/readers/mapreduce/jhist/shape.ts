import { BACKSLASH, MINUS, QUOTE, SPACE, ZERO } from '../../ascii.js';
import { type Fields, fieldsOf } from '../../values.js';
import { type CountersMaker, countersMaker } from '../counters.js';
import { Literal } from '../literal.js';
import { isUsed, type ParsedEvent } from './event.js';

const MAX_EXACT_DIGITS = 15;

export interface Line {
  bytes: Buffer;
  view: DataView;
  start: number;
  end: number;
}

/** A value that differs from line to line, and the text that leads up to it. */
interface Hole {
  before: Literal;
  kind: 'text' | 'number' | 'sample' | 'counter';
  /** Absent when the value is only checked. */
  field: string | undefined;
}

/**
 * The text of one event with holes for its values. Most lines of a history repeat a few shapes,
 * and matching one costs a tenth of parsing. Every byte is checked, so that a line which
 * `JSON.parse` would refuse does not match.
 */
export class Shape {
  readonly type: string;
  /** The values of the line that matched last. */
  readonly event: Fields;
  private readonly holes: Hole[] = [];
  private readonly ending: Literal;
  private readonly makeCounters: CountersMaker;
  private readonly values: number[] = [];

  constructor({ type, record, fields, event }: ParsedEvent) {
    this.type = type;
    this.event = { ...event };
    const names: [string, string][] = [];
    let text = `{"type":${JSON.stringify(type)},"event":{${JSON.stringify(record)}:{`;
    const addHole = (kind: Hole['kind'], field: string): void => {
      const before = new Literal(Buffer.from(kind === 'text' ? `${text}"` : text));
      this.holes.push({ before, kind, field: isUsed(record, field) ? field : undefined });
      text = kind === 'text' ? '"' : '';
    };
    const write = (value: unknown, field: string, owners: Fields[]): void => {
      const inCounters = field === 'counters';
      if (typeof value === 'string' && !inCounters) addHole('text', field);
      else if (typeof value === 'number' && inCounters) {
        if (isUsed(record, field))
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

  match({ bytes, view, start, end }: Line): boolean {
    const { holes, event, values, ending } = this;
    let samples: number[] | undefined;
    let counted = 0;
    let at = start;
    for (let index = 0; index < holes.length; index++) {
      const { before, kind, field } = holes[index] as Hole;
      const from = at + before.length;
      if (from > end || !before.isAt(view, at)) return false;
      at = from;
      if (kind === 'text') {
        let hasEscapes = false;
        for (; at < end; at++) {
          const byte = bytes[at] as number;
          if (byte === QUOTE || byte < SPACE) break;
          if (byte !== BACKSLASH) continue;
          hasEscapes = true;
          at++;
        }
        if (at >= end || bytes[at] !== QUOTE) return false;
        if (field === undefined && !hasEscapes) continue;
        const written = bytes.toString(undefined, from, at);
        // This throws on a wrong escape, as parsing the line would.
        const text = hasEscapes ? JSON.parse(`"${written}"`) : written;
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
      const digits = at - first;
      if (digits === 0 || digits > MAX_EXACT_DIGITS || (digits > 1 && bytes[first] === ZERO))
        return false;
      if (field === undefined) continue;
      if (first > from) value = -value;
      if (kind === 'counter') values[counted++] = value;
      else if (kind === 'number') event[field] = value;
      else if (samples) samples.push(value);
      else event[field] = samples = [value];
    }
    if (at + ending.length !== end || !ending.isAt(view, at)) return false;
    if (counted > 0) event.counters = this.makeCounters(values);
    return true;
  }
}
