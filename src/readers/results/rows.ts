import { splitAtCommas, splitAtSemicolons, splitAtTabs } from '../csv.js';

/** A row's cells by their column's name, in lower case and without blanks or underscores. */
export type Row = Record<string, string | undefined>;

/** Where tabs have become spaces, the few values that hold a space have to be known. */
const WORD = /ready for cleaning|did not initiate|\d{4}-\d\d-\d\d [\d:.]+ \S+|\{[^{}]*\}|\S+/g;
const QUOTED_CELL = /(?:^|\t) *"/;
const ABSENT = /^(?:|NULL|null|---)$/;

/** Each way in which the line may be a row of results, the most likely first. */
export function* splitsOf(line: string): Generator<string[]> {
  const text = line.trim();
  if (text.startsWith('|')) yield text.replace(/^\||\|$/g, '').split('|');
  else if (text.startsWith("'")) yield text.slice(1, -1).split(/'[,\t]'/);
  else if (line.includes('\t')) yield QUOTED_CELL.test(line) ? splitAtTabs(line) : line.split('\t');
  else {
    yield text.split('|');
    yield splitAtCommas(text);
    yield splitAtSemicolons(text);
    yield text.split(/ {2,}/);
    yield text.match(WORD) ?? [];
  }
}

/** `starttime` for `Start Time`, and `filepath` for `orders.file_path`. */
export function columnName(heading: string): string {
  return heading
    .slice(heading.lastIndexOf('.') + 1)
    .toLowerCase()
    .replace(/[\s_()"]/g, '');
}

/** Cells beyond the number of columns are pieces of the column `freeText`, if there is one. */
export function rowOf(columns: readonly string[], cells: string[], freeText = ''): Row {
  const at = columns.indexOf(freeText);
  const end = at + 1 + cells.length - columns.length;
  const whole =
    at >= 0 && end > at + 1
      ? [...cells.slice(0, at), cells.slice(at, end).join(' '), ...cells.slice(end)]
      : cells;
  const row: Row = {};
  columns.forEach((column, index) => {
    const cell = whole[index]?.trim() ?? '';
    row[column] = cell.length <= 4 && ABSENT.test(cell) ? undefined : cell;
  });
  return row;
}
