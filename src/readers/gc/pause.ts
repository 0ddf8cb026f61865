import type { PauseCause } from '../../model/jvm.js';
import { MINUTE, toBytes } from '../../model/units.js';
import { ZERO } from '../ascii.js';

/** When a line was written. A log gives either, both or neither. */
export interface Stamp {
  uptimeMs?: number;
  /** ISO 8601; left as text, since one date a run is enough beside the uptime. */
  date?: string;
}

/** One event of a log. What stops only one thread, or none, is no `pause`. */
export interface Collection extends Stamp {
  kind: 'pause' | 'full' | 'stall' | 'concurrent';
  ms: number;
  /** It is stamped when it ends, not when it starts. */
  isStampedLast: boolean;
  cause?: PauseCause;
  /** Dead objects of the old generation are gone from `afterBytes`. */
  sweptOld: boolean;
  beforeBytes?: number;
  afterBytes?: number;
  committedBytes?: number;
  isStarved?: boolean;
  /** A young collection ran inside it. That counts as a pause, but its time is in `ms`. */
  hasNested?: boolean;
}

export function collection(
  kind: Collection['kind'],
  ms: number,
  { uptimeMs, date }: Stamp,
  isStampedLast: boolean,
): Collection {
  return {
    kind,
    ms,
    uptimeMs,
    date,
    isStampedLast,
    cause: undefined,
    sweptOld: kind === 'full',
    beforeBytes: undefined,
    afterBytes: undefined,
    committedBytes: undefined,
    isStarved: undefined,
    hasNested: undefined,
  };
}

/** Where a line states several, the first of these is the one that made the pause long. */
const CAUSES: [PauseCause, RegExp][] = [
  ['system-gc', /\(System[.)]/],
  ['diagnostic', /Heap (?:Dump|Inspection) Init|Diagnostic Command|JvmtiEnv/],
  ['metaspace', /Metadata GC|Last ditch|Permanent Generation Full/],
  ['concurrent-mode-failure', /concurrent mode fail|promotion failed|Degenerated/],
  ['evacuation-failure', /to-space |Evacuation Failure/],
  ['humongous', /Humongous Allocation/],
];
const ANY_CAUSE = new RegExp(CAUSES.map(([, words]) => words.source).join('|'));

export function causeIn(text: string): PauseCause | undefined {
  return ANY_CAUSE.test(text) ? CAUSES.find(([, words]) => words.test(text))?.[0] : undefined;
}

/**
 * The number from `start` to `end`, or NaN. The JVM writes decimal commas in some locales, and
 * `Number` is too slow for millions of lines.
 */
export function decimal(text = '', start = 0, end = text.length): number {
  let digits = 0;
  let divisor = 0;
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
    } else if (divisor === 0 && (text[index] === '.' || text[index] === ',')) divisor = 1;
    else return Number.NaN;
  }
  return start < end ? digits / (divisor || 1) : Number.NaN;
}

/** Patterns for `1.5`, and for `1.5G` as two groups. */
export const NUMBER = String.raw`\d{1,20}(?:[.,]\d{1,9})?`;
export const SIZE = `(${NUMBER})([BKMG])`;

export function bytesOf(digits?: string, unit?: string): number {
  return toBytes(decimal(digits), unit);
}

/** From a match whose groups, starting at `first`, are two or three of `SIZE`. */
export function setHeap(event: Collection, sizes: RegExpExecArray | null, first = 1): void {
  if (!sizes?.[first]) return;
  event.beforeBytes = bytesOf(sizes[first], sizes[first + 1]);
  event.afterBytes = bytesOf(sizes[first + 2], sizes[first + 3]);
  if (sizes[first + 4]) event.committedBytes = bytesOf(sizes[first + 4], sizes[first + 5]);
}

const CPU_TIMES = new RegExp(`user=(${NUMBER})s? sys=(${NUMBER})s?,? real=(${NUMBER})`, 'i');

/** Collector threads that ran for under half of the pause were waiting for the host. */
export function setStarved(event: Collection, text: string): void {
  const [, user, system, real] = CPU_TIMES.exec(text) ?? [];
  if (real) event.isStarved = decimal(user) + decimal(system) < decimal(real) / 2 || undefined;
}

/** A date without a time zone is read as UTC. */
export function parseDate(date: string): { epochMs: number; utcOffsetMs?: number } | undefined {
  const localMs = Date.parse(`${date.slice(0, 23).replace(',', '.')}Z`);
  if (!(localMs > 0)) return undefined;
  const [, sign, hours, minutes] = /([+-])(\d\d):?(\d\d)$/.exec(date) ?? [];
  if (!sign) return { epochMs: localMs };
  const utcOffsetMs = Number(`${sign}${Number(hours) * 60 + Number(minutes)}`) * MINUTE || 0;
  return { epochMs: localMs - utcOffsetMs, utcOffsetMs };
}
