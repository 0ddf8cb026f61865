import type { CellKind } from '../results/cells.js';
import { digitsOf, finderOfWords } from '../retyped.js';
import { timeOf } from './output.js';

const SECONDS = /^([12]\d{9})(?:[.,](\d{1,3}))?$/;
const DATE_WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z| UTC|[+-]\d\d:\d\d)$/;
/** The digits of a time that count less than a second. */
const MS_DIGITS = 3;

export const WHOLE_NUMBER: CellKind = { expected: 'an exact whole number', restore: digitsOf };

/** Such as `158.1`: the statement's id, and the number of one of its locks. */
export const LOCK_ID: CellKind = {
  expected: 'the id of a lock, such as 158.1',
  restore(cell) {
    const text = cell.normalize('NFKC');
    // Three digits after a comma may be thousands.
    return /^\d+(?:\.\d+|,\d\d?)?$/.test(text) ? text.replace(',', '.') : undefined;
  },
};

export const TIME: CellKind = {
  expected: 'an exact time, such as 1767225600000',
  restore(cell) {
    if (timeOf(cell)) return cell;
    if (DATE_WITH_ZONE.test(cell)) return `${Date.parse(cell)}`.match(/^\d{13}$/)?.[0];
    const digits = digitsOf(cell, MS_DIGITS) ?? cell;
    const [, seconds, fraction = ''] = SECONDS.exec(digits) ?? [];
    if (seconds) return seconds + fraction.padEnd(MS_DIGITS, '0');
    // Hive prints 0 or -1 for a time that it does not have.
    return timeOf(digits) || digits === '0' || digits === '-1' ? digits : undefined;
  },
};

/** The words are separated by `|`. */
export function oneOf(words: string): CellKind {
  const list = words.split('|');
  return { expected: `one of ${list.join(', ')}`, restore: finderOfWords(list) };
}
