import { splitAtCommas, splitAtSemicolons, splitAtTabs } from './csv.js';
import type { Sink } from './format.js';
import { digitsOf } from './retyped.js';

/** A comma after a name parts two cells. One between digits alone may group thousands. */
const MARK_AFTER_NAME = /(?:[A-Za-z)]|_\d{1,9})"?([,;])|"(\t)/;
/** A counter has no fraction, so `5.000` is five thousand. */
const GROUPED = /^(?:\d[\d,]{0,25}|\d{1,3}\.000)$/;
const ROUNDED =
  'a spreadsheet has rounded its large counters, as in 1.23457E+11: their last digits are taken as 0';

/** The cells of a row of counters that was saved as CSV. Undefined for a line that was copied from a page. */
export function savedCellsOf(line: string): string[] | undefined {
  const [, mark, tab] = MARK_AFTER_NAME.exec(line) ?? [];
  if (tab) return splitAtTabs(line).map((cell) => cell.trim());
  if (!mark || /[\t|<]/.test(line)) return undefined;
  return (mark === ',' ? splitAtCommas : splitAtSemicolons)(line).map((cell) => cell.trim());
}

export function counterValueOf(cell: string, sink: Sink): number | undefined {
  const exact = digitsOf(cell) ?? GROUPED.exec(cell)?.[0].replace(/\D/g, '');
  const digits = exact ?? digitsOf(cell, Number.POSITIVE_INFINITY);
  if (digits && !exact) sink.note(ROUNDED);
  return digits && !digits.startsWith('-') ? Number(digits) : undefined;
}
