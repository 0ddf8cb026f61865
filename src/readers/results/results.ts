import type { LineReader, Sink } from '../format.js';
import { afterPrompt, Echo } from '../transcript.js';
import { type CellKind, type RestoredRow, restoreCells } from './cells.js';
import { columnName, type Row, rowOf, splitsOf } from './rows.js';

/** A kind of result that Hive prints as rows. */
export interface Shape {
  /** A header of this result has all of these columns. */
  columns: string[];
  /** Other names of its columns. */
  aliases?: Record<string, string>;
  /** The columns of each Hive version, for rows without a header. */
  layouts: string[][];
  /** The column whose text may hold any separator. */
  freeText?: string;
  /** Found in every row as Hive prints it. */
  sign: RegExp;
  /** The columns whose cells are checked, and read also if they were retyped. */
  cells?: Record<string, CellKind>;
  /** Each cell is in its place. */
  fits(row: Row): boolean;
  /** Starts a result. The statement is empty if the input does not show it. */
  open(statement: string): Result;
}

export interface Result {
  row(row: Row): void;
  /** `isCut` says that the client left rows out. */
  end(isCut: boolean): void;
}

const END = /^(?:Time taken|(?:[\d,]+|No) rows? selected|only showing top)/;
const TYPED = /\b(?:select\s.*\sfrom|show\s+(?:locks|compactions|transactions))\b.*/i;
const FIRST_WORD = /^[ |'"]{0,40}([A-Za-z][\w.]{1,200})(?=[\s|,;'"]|$)/;
/** With so many cells in their place, a line is a row even without the sign of one. */
const TELLING_CELLS = 2;
const FIELD = /^([a-z][\w.]*)(?: {2}(.*)| ?)$/;

/** One way to read a line. */
interface Candidate extends RestoredRow {
  shape: Shape;
}

/** Finds results in a transcript: from the CLI or in any of Beeline's forms, with or without a header. */
export class Results implements LineReader {
  private readonly echo = new Echo();
  private typed = '';
  private current?: { shape: Shape; result: Result; header?: string[] };
  /** The lines so far of a row in Beeline's vertical form. */
  private fields?: Map<string, string>;
  private lineNumber = 0;
  private readonly faultyColumns = new Set<string>();
  private readonly startsOfNames: string[];

  constructor(
    private readonly shapes: Shape[],
    private readonly sink: Sink,
  ) {
    const names = shapes.flatMap(({ layouts, aliases = {} }) => [
      ...layouts.flat(),
      ...Object.keys(aliases),
    ]);
    this.startsOfNames = [...new Set(names.map((name) => name.slice(0, 4)))];
  }

  line(text: string, number: number): void {
    this.lineNumber = number;
    this.echo.line(text);
    if (this.addRow(text)) return;
    const first = columnName(FIRST_WORD.exec(text)?.[1] ?? '');
    const mayBeName = this.startsOfNames.includes(first.slice(0, 4));
    // A header may also start with a column that is not used. Rows and log records hold numbers.
    if ((mayBeName || (first && !/\d\d/.test(text))) && this.addHeader(text)) return;
    if ((mayBeName || this.fields) && this.addField(text)) return;
    const typed = TYPED.exec(text)?.[0];
    if (typed || END.test(text) || afterPrompt(text) !== undefined) {
      this.close(text.startsWith('only'));
      this.typed = typed ?? (END.test(text) ? '' : this.typed);
    } else if (!this.addFaultyRow(text) && this.current?.shape.sign.test(text))
      this.sink.damaged(`line ${number}: the row's cells do not match its columns`);
  }

  end(): void {
    this.addField('');
    this.close(false);
  }

  private addRow(text: string): boolean {
    for (const candidate of this.candidatesFor(text))
      if (candidate.faults.length === 0 && candidate.shape.fits(candidate.row))
        return this.accept(candidate);
    return false;
  }

  private addFaultyRow(text: string): boolean {
    const [best] = [...this.candidatesFor(text)]
      .filter(({ shape, row }) => shape === this.current?.shape || shape.fits(row))
      .filter(({ good, faults }) => good >= TELLING_CELLS && faults.length > 0)
      .sort((a, b) => b.good - a.good);
    return !!best && this.accept(best);
  }

  private *candidatesFor(text: string): Generator<Candidate> {
    for (const shape of this.shapes) {
      const header = this.current?.shape === shape ? this.current.header : undefined;
      const hasSign = shape.sign.test(text);
      // A retyped row may have lost its sign, but its header says what each cell is.
      if (!hasSign && !(header && shape.cells)) continue;
      for (const cells of splitsOf(text)) {
        const layouts = hasSign ? shape.layouts.filter((each) => mayHold(each, cells, shape)) : [];
        const isBelowHeader = header && (hasSign || mayHold(header, cells, shape));
        for (const columns of isBelowHeader ? [header, ...layouts] : layouts)
          yield { shape, ...restoreCells(rowOf(columns, cells, shape.freeText), shape.cells) };
      }
    }
  }

  /** Keeps what is left of the row, and names the first cell of each column that was not read. */
  private accept({ shape, row, faults }: Candidate): true {
    if (shape.fits(row)) this.enter(shape).result.row(row);
    for (const { column, message } of faults) {
      if (this.faultyColumns.has(column)) continue;
      this.faultyColumns.add(column);
      this.sink.damaged(
        `line ${this.lineNumber}: ${message}. If a spreadsheet has changed it, give Hive's own output`,
      );
    }
    return true;
  }

  private addHeader(text: string): boolean {
    for (const cells of splitsOf(text)) {
      const [shape, header] = this.shapeWith(cells) ?? [];
      if (!shape) continue;
      // Hive 3 sends a header of its own as the first row, and Beeline repeats its header.
      this.enter(shape).header ??= header;
      return true;
    }
    return false;
  }

  /** A blank line ends the row. Without one, the next row starts where a name comes again. */
  private addField(text: string): boolean {
    const [, name, value = ''] = FIELD.exec(text) ?? [];
    if (name && !this.fields?.has(name)) {
      this.fields = (this.fields ?? new Map()).set(name, value);
      return true;
    }
    const { fields = new Map<string, string>() } = this;
    this.fields = undefined;
    const [shape, columns = []] = this.shapeWith([...fields.keys()]) ?? [];
    if (shape) {
      const restored = restoreCells(rowOf(columns, [...fields.values()]), shape.cells);
      this.enter(shape);
      if (restored.good > 0 || restored.faults.length === 0) this.accept({ shape, ...restored });
    }
    return !!name && this.addField(text);
  }

  private shapeWith(headings: string[]): [Shape, string[]] | undefined {
    const names = headings.map(columnName);
    for (const shape of this.shapes) {
      const aliases = new Map(Object.entries(shape.aliases ?? {}));
      const columns = names.map((name) => aliases.get(name) ?? name);
      if (shape.columns.every((column) => columns.includes(column))) return [shape, columns];
    }
    return undefined;
  }

  private enter(shape: Shape): NonNullable<Results['current']> {
    if (this.current?.shape === shape) return this.current;
    this.close(false);
    this.current = { shape, result: shape.open(this.echo.take() || this.typed) };
    this.typed = '';
    return this.current;
  }

  private close(isCut: boolean): void {
    this.current?.result.end(isCut);
    this.current = undefined;
  }
}

/** Free text may be split into more cells, and a line break in it cuts the row short. */
function mayHold(columns: string[], cells: string[], { freeText = '' }: Shape): boolean {
  const at = columns.indexOf(freeText);
  return at >= 0 ? cells.length > at : cells.length === columns.length;
}
