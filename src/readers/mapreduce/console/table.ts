import type { Counters } from '../../../model/fields.js';
import type { StageKind } from '../../../model/stage.js';
import { counterValueOf, savedCellsOf } from '../../counter-cells.js';
import { CounterOrder, VALUES_FIRST } from '../../counter-order.js';
import type { LineReader, Sink } from '../../format.js';
import { addRun, countsAsHive, SIDES, sideOf } from '../job.js';
import { nameBehind } from './names.js';
import { splitTotals } from './split.js';

const MAX_LINE = 100_000;
const CELL_BORDER = /<[^<>]{0,500}>|[\t|]/;
const TRAILING_NUMBERS = / +(?=(?:\d[\d,]{0,25}(?: +|$)){1,3}$)/;
const MAX_CELL = 200;
const HIVE_NAME = /^(?:RECORDS_(?:IN|OUT)\w*|CREATED_\w+|DESERIALIZE_ERRORS)$/;

/**
 * Reads the counters on a job's web page: a name, and then its value for the mappers, the reducers
 * and the job. A copy has them in HTML, on one line, or each on a line of its own. A table
 * that was saved as CSV may have the job's values alone.
 */
export class CounterTable implements LineReader {
  private columns = emptyColumns();
  private readonly order = new CounterOrder();
  private name: string | undefined;
  private values: number[] = [];
  private hasSeveralValues = false;

  constructor(private readonly sink: Sink) {}

  line(line: string): void {
    const text = line.slice(0, MAX_LINE);
    for (const cell of savedCellsOf(text) ?? copiedCellsOf(text)) if (cell) this.take(cell);
    this.order.endRow();
  }

  end(): void {
    const { first, total: third, ...sides } = this.columns;
    const total = this.hasSeveralValues ? third : first;
    this.columns = emptyColumns();
    // Tez prints Hive's names too.
    if (Object.keys(total).every((name) => HIVE_NAME.test(name))) return;
    if (this.order.hasValuesFirst) {
      this.sink.damaged(VALUES_FIRST);
      return;
    }
    const split = splitTotals(total, {}, true);
    const stages = SIDES.flatMap((kind) => {
      const stage = split.find((each) => each.kind === kind);
      if (Object.keys(sides[kind]).length === 0) return stage ?? [];
      return sideOf(kind, { ...stage, counters: { ...stage?.counters, ...sides[kind] } });
    });
    addRun(this.sink, 'summary', { counters: total, hive: countsAsHive(total, false), stages });
  }

  private take(text: string): void {
    const value = counterValueOf(text, this.sink);
    if (value === undefined) {
      this.name = nameBehind(text) ?? HIVE_NAME.exec(text)?.[0];
      this.values = [];
      this.order.cell(this.name ? 'name' : undefined);
      return;
    }
    this.order.cell('value');
    if (!this.name) return;
    const count = this.values.push(value);
    this.hasSeveralValues ||= count > 1;
    if (count === 3) this.addRow(this.name, this.values);
    else if (!this.hasSeveralValues) this.addFirst(this.name, value);
  }

  private addFirst(name: string, value: number): void {
    if (name in this.columns.first) this.end();
    this.columns.first[name] = value;
  }

  private addRow(name: string, [map = 0, reduce = 0, total = 0]: number[]): void {
    // The same name again begins the table of the next job.
    if (name in this.columns.total) this.end();
    this.columns.total[name] = total;
    // A side shows 0 for what it does not count.
    if (map) this.columns.map[name] = map;
    if (reduce) this.columns.reduce[name] = reduce;
  }
}

function copiedCellsOf(line: string): string[] {
  const cells: string[] = [];
  for (const cell of line.split(CELL_BORDER))
    cells.push(...cell.trim().slice(0, MAX_CELL).split(TRAILING_NUMBERS));
  return cells;
}

function emptyColumns(): Record<StageKind | 'total' | 'first', Counters> {
  return { map: {}, reduce: {}, total: {}, first: {} };
}
