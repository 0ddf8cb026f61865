import type { Status } from '../model/fields.js';

/** A record whose fields have not been checked. The functions here give undefined for a bad one. */
export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

/** Hadoop writes a list of one as that item alone, and a list of none in several ways. */
export function listOf(value: unknown): Fields[] {
  if (Array.isArray(value)) return value.map(fieldsOf);
  return Object.keys(fieldsOf(value)).length > 0 ? [value as Fields] : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' && value !== 'null' ? value : undefined;
}

/** Some exports write every number as text, and some keyboards type full-width digits. */
export function numberOf(value: unknown): number | undefined {
  const number =
    typeof value === 'string' && value !== '' ? Number(value.normalize('NFKC')) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** Hadoop and Tez write -1 for an unknown amount. */
export function amountOf(value: unknown): number | undefined {
  const number = numberOf(value);
  return number !== undefined && number >= 0 ? number : undefined;
}

/** An unknown time can be 0 as well. */
export function instantOf(value: unknown): number | undefined {
  return amountOf(value) || undefined;
}

export type Ending = Exclude<Status, 'incomplete'>;

const ENDINGS = new Map<unknown, Ending>([
  ['SUCCEEDED', 'succeeded'],
  ['SUCCESS', 'succeeded'],
  ['FAILED', 'failed'],
  ['ERROR', 'failed'],
  ['KILLED', 'killed'],
]);

/** Undefined for a state on the way, such as RUNNING. */
export function endingOf(value: unknown): Ending | undefined {
  return ENDINGS.get(value);
}

export function statusOf(value: unknown): Status {
  return endingOf(value) ?? 'incomplete';
}

/** From `host`, `host:port` or `/rack/host`. */
export function hostOf(value: unknown): string | undefined {
  const text = textOf(value);
  if (!text || text === 'UNKNOWN') return undefined;
  return text.slice(text.lastIndexOf('/') + 1).replace(/:-?\d+$|\\/g, '');
}

/** Hive 2 and later form-encode the query. Plain SQL has spaces, and can hold `%` and `+`. */
export function decodeQuery(text: string | undefined): string | undefined {
  if (!text || /\s/.test(text)) return text;
  return new URLSearchParams(`query=${text}`).get('query') ?? text;
}
