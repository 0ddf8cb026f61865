import { UserError } from '../../model/user-error.js';
import { digitsOf } from '../retyped.js';
import { type Column, columnOf, holdsNumbers, isNull } from './columns.js';

export type Row = Record<string, string | undefined>;

/** The row is undefined if its cells cannot be told apart. `misfit` then names the cell at fault, if it is known. */
export type OnRow = (row: Row | undefined, line: number, misfit?: string) => void;

/** Beeline's count of rows or its prompt, or the end of a block in Markdown. */
export const AFTER_ROWS = /^(?:(?:[\d,]+|No) rows? selected\b|\d+: jdbc:|```$)/;
const FRAME = /^\+[-+]+\+ *$/;
const QUOTES = /^['"]|['"]$/g;
/** Nothing, or a label with sums. */
const NO_QUERY = /^[\s,;|'"]*(?:(?:grand |sub)?(?:total|sum)s?:?[\s,;|'"\d.E+]*)?$/i;
const MAX_QUOTED = 40;
const MAX_LISTED = 500;

/** A column that was selected is in it, even without a value. */
export function rowOf(cells: [name: string, cell: string][]): Row {
  const row: Row = {};
  for (const [name, cell] of cells)
    row[name] = isNull(cell) ? undefined : (holdsNumbers(name) && digitsOf(cell)) || cell;
  return row;
}

/**
 * Puts together the rows of Beeline's table, csv and tsv. Beeline does not quote a cell that holds
 * a separator or a line break, as every plan does, so cells are told apart by what each column can hold.
 */
export class Rows {
  private readonly columns: Column[];
  private readonly separator: string;
  private readonly isFramed: boolean;
  private readonly leading: Column[];
  private readonly idAt: number;
  private lines: string[] = [];
  private firstLine = 0;

  constructor(
    private readonly header: string,
    private readonly onRow: OnRow,
  ) {
    this.isFramed = header.startsWith('|');
    this.separator = /[,;\t|]/.exec(header)?.[0] ?? '\t';
    this.columns = this.piecesOf(header).map((piece) => columnOf(cellOf(piece)));
    const firstText = this.columns.findIndex(({ isText }) => isText);
    this.leading = this.columns.slice(0, firstText < 0 ? undefined : firstText);
    this.idAt = this.leading.findIndex(({ name }) => name === 'query_id');
    if (this.idAt < 0)
      throw new UserError('its rows cannot be told apart: select query_id first, or use SELECT *');
  }

  line(text: string, number: number): void {
    if (this.isOfSpreadsheet(text)) return;
    const isBetween =
      text === this.header || AFTER_ROWS.test(text) || (this.isFramed && FRAME.test(text));
    if (isBetween || this.startsRow(text)) {
      this.end();
      if (!isBetween) [this.lines, this.firstLine] = [[text], number];
    } else if (this.lines.length > 0) this.lines.push(text);
  }

  end(): void {
    if (this.lines.length === 0) return;
    while (this.lines.at(-1) === '') this.lines.pop();
    const text = this.lines.splice(0).join('\n');
    const cells = this.cellsOf(this.piecesOf(text));
    const row = cells && rowOf(this.columns.map(({ name }, index) => [name, cells[index] ?? '']));
    this.onRow(row, this.firstLine, row ? undefined : this.misfitsIn(text)[0]);
  }

  /** An empty row, or one of totals. The last line of a row that has several has fewer cells. */
  private isOfSpreadsheet(text: string): boolean {
    return NO_QUERY.test(text) && this.piecesOf(text).length >= this.columns.length;
  }

  /** A row with a few bad cells starts one too, so that it is named and not taken for text of the row above. */
  private startsRow(text: string): boolean {
    const { leading, idAt } = this;
    const id = cellOf(this.piecesOf(text, idAt + 1)[idAt] ?? '');
    return (
      !isNull(id) && !!leading[idAt]?.fits(id) && 2 * this.misfitsIn(text).length <= leading.length
    );
  }

  /** Among the cells before the first text, whose places are sure. */
  private misfitsIn(text: string): string[] {
    const cells = this.piecesOf(text, this.leading.length).map(cellOf);
    return this.leading.flatMap(({ name, fits }, index) => {
      const cell = cells[index] ?? '';
      return fits(cell) ? [] : `${name} is ${cell.slice(0, MAX_QUOTED)}`;
    });
  }

  private piecesOf(text: string, most?: number): string[] {
    return (this.isFramed ? text.replace(/^\||\| *$/g, '') : text).split(this.separator, most);
  }

  /** From the last column back, so that the statement and the plan get what no other column takes. */
  private cellsOf(pieces: string[]): string[] | undefined {
    const { columns, separator } = this;
    const cells: string[] = [];
    const deadEnds = new Set<number>();
    /** Finds the first `count` cells, if they can end before this piece. */
    const match = (count: number, end: number): boolean => {
      const column = columns[count - 1];
      if (!column) return end === 0;
      const key = end * (columns.length + 1) + count;
      if (deadEnds.has(key)) return false;
      const room = end - (count - 1);
      const most = Math.min(room, column.isList ? MAX_LISTED : column.isText ? room : 1);
      for (let step = 0; step < most; step++) {
        // A list has separators of its own, and takes all the pieces that it can.
        const start = end - (column.isList ? most - step : step + 1);
        // A cell's first piece fits its column too, and that is cheap to test.
        if (!column.fits(pieces[start]?.trim().replace(QUOTES, '').trim() ?? '')) continue;
        if (!match(count - 1, start)) continue;
        cells[count - 1] = cellOf(pieces.slice(start, end).join(separator));
        if (column.fits(cells[count - 1] ?? '')) return true;
      }
      deadEnds.add(key);
      return false;
    };
    return match(columns.length, pieces.length) ? cells : undefined;
  }
}

/** Without the padding of a table, and the quotes of csv, tsv or a quoted csv2. */
function cellOf(piece: string): string {
  const text = piece.trim();
  const [quote] = text;
  if (text.length < 2 || quote !== text.at(-1)) return text;
  if (quote === '"') return text.slice(1, -1).replaceAll('""', '"').trim();
  return quote === "'" ? text.slice(1, -1).trim() : text;
}
