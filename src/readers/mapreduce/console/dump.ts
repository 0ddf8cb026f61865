import type { Counters } from '../../../model/fields.js';
import { redact } from '../../../secrets/redact.js';
import { type Counter, countersFrom } from '../counters.js';
import { nameBehind } from './names.js';

const MAX_LINE = 500;
/** What a logger or a scheduler put before the line. */
const PREFIX = /^.*\bINFO\b\]?\s+(?:[\w.]+(?: \(\w+\))?:|-|:)\s*/;
const COUNTER = /^([^=]+)=\s*(-?\d{1,19}|\d{1,3}(?:,\d{3}){1,6})$/;

export interface CounterLine {
  label: string;
  /** Where it is one of Hadoop's own. */
  name?: string;
  value: number;
}

export function withoutPrefix(line: string): string {
  return line.slice(0, MAX_LINE).replace(PREFIX, '').trim();
}

export function counterLine(text: string): CounterLine | undefined {
  const [, printed, digits] = COUNTER.exec(text) ?? [];
  if (!printed || !digits) return undefined;
  const label = printed.trim().replace(/\s+/g, ' ');
  return { label, name: nameBehind(label), value: Number(digits.replaceAll(',', '')) };
}

/** The lines below `Counters: 49`. Pasting changes their indentation, so it is not relied on. */
export class Dump {
  private readonly lines: Counter[] = [];
  private readonly builtIn = new Set<string>();
  private group = '';
  private linesWithoutCounter = 0;

  constructor(
    readonly firstLine: number,
    /** Absent when the paste begins below the heading. */
    readonly expected?: number,
  ) {}

  get length(): number {
    return this.lines.length;
  }

  /** Tez and Spark print counters too, but not under MapReduce's display names. */
  get isMapReduce(): boolean {
    return this.builtIn.size > 0;
  }

  get counters(): Counters | undefined {
    return countersFrom(this.lines);
  }

  /** False for the first line that is not part of the dump. */
  take(text: string): boolean {
    if (this.length === this.expected) return false;
    if (text === '') return true;
    if (/^\[?\d\d/.test(text) && this.expected === undefined) return false;
    const counter = /^\[?\d[\d/-]{5}/.test(text) ? undefined : counterLine(text);
    if (!counter) {
      this.group = text;
      return ++this.linesWithoutCounter <= 3;
    }
    const { label, name, value } = counter;
    if (name && this.builtIn.has(name) && this.expected === undefined) return false;
    // Where no heading says how long the dump is, what follows it can be any line with a number.
    if (this.expected === undefined && redact(text) !== text) return false;
    if (name) this.builtIn.add(name);
    this.lines.push([this.group, name ?? label, value]);
    this.linesWithoutCounter = 0;
    return true;
  }
}
