import type { Input, Sink } from '../format.js';
import { readJson } from '../json.js';
import { forEachLine } from '../lines.js';
import { restorerFor } from '../restore.js';
import { fieldsOf } from '../values.js';
import { nameOf } from './columns.js';
import { addRecord } from './record.js';
import { type OnRow, type Row, Rows, rowOf } from './rows.js';
import { SCHEMA } from './schema.js';
import { FIRST_CELLS, HEADER, IN_JSON, IN_SPREAD_JSON, VERTICAL } from './signs.js';
import { VerticalRows } from './vertical.js';

const LISTED_MISFITS = 5;

/** Reads Hive 4.1's `sys.query_history`, as Beeline prints it. */
export async function read({ head, chunks }: Input, sink: Sink): Promise<void> {
  let [count, misfits] = [0, 0];
  const add = (row: Row | undefined, place: string, misfit?: string): void => {
    count++;
    if (!row?.query_id && ++misfits > LISTED_MISFITS) return;
    if (row?.query_id) addRecord(row.query_id, row, sink);
    else if (misfit) sink.damaged(`in ${place}, ${misfit}, which is not as Beeline prints it`);
    else sink.damaged(`${place} is cut off, or its cells are not as Beeline prints them`);
  };
  if (IN_JSON.test(head.text) || IN_SPREAD_JSON.test(head.text)) {
    const element = (value: unknown): void => add(rowOfJson(value), `row ${count + 1}`);
    const document = (value: unknown): void => {
      // A client may put the list of rows under any name, such as its statement.
      const list = Object.values(fieldsOf(value)).find(Array.isArray);
      const isRow = !list || rowOfJson(value).query_id !== undefined;
      (isRow ? [value] : list).forEach(element);
    };
    const json = /^\s*\[\s*\{/.test(head.text) ? asResultSet(chunks) : chunks;
    await readJson(json, { streamedKeys: ['resultset'], element, document });
  } else {
    const onRow: OnRow = (row, line, misfit) => add(row, `the row at line ${line}`, misfit);
    const isVertical = !HEADER.test(head.text) && VERTICAL.test(head.text);
    let rows: Rows | VerticalRows | undefined = isVertical ? new VerticalRows(onRow) : undefined;
    const onLine = (text: string, number: number): void => {
      rows ??= rowsFrom(text, onRow);
      rows?.line(text, number);
    };
    await forEachLine(chunks, onLine, 'utf8', restorerFor(head.text));
    rows?.end();
  }
  if (misfits > LISTED_MISFITS) sink.note(`${misfits} rows in all could not be read`);
  if (count > 1 && misfits === count)
    sink.note('no row fits. A spreadsheet rewrites times and numbers: give the export itself');
  if (count === 0)
    sink.note(
      'it has no row: Hive writes its history in batches, so a recent query may not be there yet',
    );
}

/** A bare list in the form that Beeline gives it, so that it is streamed too. */
async function* asResultSet(list: Input['chunks']): AsyncGenerator<Buffer> {
  yield Buffer.from('{"resultset":');
  yield* list;
  yield Buffer.from('}');
}

/** Rows without a header have all columns. */
function rowsFrom(line: string, onRow: OnRow): Rows | undefined {
  if (HEADER.test(line)) return new Rows(line, onRow);
  const separator = FIRST_CELLS.exec(line)?.[1];
  const frame = line.startsWith('|') ? '|' : '';
  return separator ? new Rows(frame + [...SCHEMA.keys()].join(separator), onRow) : undefined;
}

function rowOfJson(value: unknown): Row {
  const cells = Object.entries(fieldsOf(value));
  return rowOf(cells.map(([name, cell]) => [nameOf(name), String(cell ?? '').trim()]));
}
