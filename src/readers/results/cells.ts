import type { Row } from './rows.js';

/** What the cells of a column can hold. */
export interface CellKind {
  /** Such as `a whole number`. */
  expected: string;
  /** The cell as Hive prints it, or undefined if it is not of this kind. */
  restore(cell: string): string | undefined;
}

export interface RestoredRow {
  /** Without the cells that could not be read. */
  row: Row;
  /** How many cells are of their column's kind. */
  good: number;
  faults: { column: string; message: string }[];
}

const MAX_QUOTED = 40;

export function restoreCells(given: Row, kinds: Record<string, CellKind> = {}): RestoredRow {
  const restored: RestoredRow = { row: given, good: 0, faults: [] };
  for (const column in kinds) {
    const { expected, restore } = kinds[column] as CellKind;
    const cell = given[column];
    if (cell === undefined) continue;
    const plain = restore(cell);
    if (plain !== cell) restored.row = { ...restored.row, [column]: plain };
    if (plain !== undefined) restored.good++;
    else {
      const message = `${column} is "${cell.slice(0, MAX_QUOTED)}", not ${expected}`;
      restored.faults.push({ column, message });
    }
  }
  return restored;
}
