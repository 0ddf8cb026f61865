import type { Metastore } from '../../model/metastore.js';
import type { Shape } from '../results/results.js';
import type { Row } from '../results/rows.js';

/** What one SHOW statement prints. */
export interface Output<Item = unknown> extends Omit<Shape, 'open'> {
  /** The last row for each key is kept. Outputs can follow one another with nothing between them. */
  keyOf?(row: Row): string | undefined;
  /** What is kept of a row. */
  itemOf(row: Row): Item;
  toModel(items: Item[]): Metastore;
}

/** Hive prints 0 for a time that it does not have. */
export function timeOf(cell = ''): number | undefined {
  return cell.length === 13 && /^[12]\d+$/.test(cell) ? Number(cell) : undefined;
}

/** The part of `12.3` before the dot. Hive prints 0 for an id that it does not have. */
export function idOf(cell = ''): number | undefined {
  return /^\d{1,15}(?:\.\d+)?$/.test(cell) ? Number.parseInt(cell, 10) || undefined : undefined;
}

export function lastTimeOf(row: Row): number {
  return Object.values(row).reduce((last, cell) => Math.max(last, timeOf(cell) ?? 0), 0);
}

export function placeOf({ database, table, partition }: Row): {
  table: string;
  partition?: string;
} {
  const name = database && table ? `${database}.${table}` : database || table || '';
  return { table: name.toLowerCase(), partition };
}
