import { PHRASES } from './logs/phrases.js';

const RULE = /^[-+|: ]*$/;
const HEADING = /^[ '"]*[A-Za-z][\w.]*(?: \(?\w+\)?){0,4}[ '"]*$/;
/** A log store exports its records as a table, with the line in such a column. */
const LOG_COLUMN = /^[ '"]*(?:[\w.]+\.)?(?:message|msg|log|line|text|content|body)[ '"]*$/i;
/** What a client prints after the rows of a result. */
const CLIENT_LINE =
  /^(?:hive(?: \(\w+\))?>|\d+: jdbc:|Error: |FAILED: |ERROR ?:|Failed with exception |Exception in thread |Query ID = )/m;
const MIN_COLUMNS = 3;

/** The format of an unknown table that quotes a log or an error. It may be the only record of a failed run. */
export const TABLE_OF_RUNS = 'unknown-table';
export const UNKNOWN_TABLE =
  'it is a table whose columns are not known. Give it with the headings that Hive prints, or give the error in one of its cells as a text of its own';

/** A header and its rows, and nothing else. An error in a cell is data, and not the end of a run. */
export function isDataTable(text: string): boolean {
  const [header = '', row = ''] = text.split(/\r?\n/, 10).filter((line) => !RULE.test(line));
  const separator = /[\t|;,]/.exec(header)?.[0] ?? '\t';
  const headings = header.split(separator).filter((cell) => cell.trim());
  return (
    headings.length >= MIN_COLUMNS &&
    headings.every((cell) => HEADING.test(cell) && !LOG_COLUMN.test(cell)) &&
    row.split(separator).length >= MIN_COLUMNS &&
    // A table that Hive prints in its log is known by its headings.
    !PHRASES.test(headings.map((cell) => cell.trim()).join(' ')) &&
    !CLIENT_LINE.test(text)
  );
}
