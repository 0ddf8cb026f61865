import { checkHeap } from '../model/heap.js';
import { fieldsOnDemand } from '../model/on-demand.js';
import type { Column, Table } from '../model/table.js';

/**
 * A warehouse has millions of columns, and few are ever looked at. Packed, a table's columns are one
 * text, with a line for each name and for each type. That takes a fifth of the memory.
 */
export type PackedColumns = string;

/** A table as one input knows it. */
export type TablePart = Omit<Table, 'columns'> & { columns?: Column[] | PackedColumns };

const NOT_NULL = ' not null';

/** Columns that would not come back the same stay as they are. */
export function packColumns(columns: Column[]): TablePart['columns'] {
  const lines: string[] = [];
  for (const { name, type = '', isNotNull } of columns) {
    if (name.includes('\n') || type.includes('\n') || type.endsWith(NOT_NULL)) return columns;
    lines.push(name, isNotNull ? type + NOT_NULL : type);
  }
  return lines.length > 0 ? lines.join('\n') : columns;
}

function unpackColumns(packed: PackedColumns): Column[] {
  const lines = packed.split('\n');
  const columns: Column[] = [];
  for (let at = 0; at < lines.length; at += 2) {
    const [name, type] = [lines[at] as string, lines[at + 1] as string];
    columns.push(
      type.endsWith(NOT_NULL)
        ? { name, type: type.slice(0, -NOT_NULL.length) || undefined, isNotNull: true }
        : { name, type: type || undefined },
    );
  }
  return columns;
}

const addColumns = fieldsOnDemand<Pick<Table, 'columns'>, 'columns'>(['columns']);

/** A table that unpacks its columns when they are first read. */
export function withColumnsOnDemand(part: TablePart): Table {
  const packed = part.columns;
  if (typeof packed !== 'string') return part as Table;
  checkHeap();
  let known: Pick<Table, 'columns'> | undefined;
  const unpacked = (): Pick<Table, 'columns'> => {
    known ??= { columns: unpackColumns(packed) };
    return known;
  };
  // A copy, because V8 needs far more memory for an object whose field has become a getter.
  const table: Record<string, unknown> = {};
  for (const field in part) {
    const value = part[field as keyof TablePart];
    if (field === 'columns') addColumns(table, unpacked);
    else if (value !== undefined) table[field] = value;
  }
  return table as Table;
}
