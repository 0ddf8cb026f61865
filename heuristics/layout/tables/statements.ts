import {
  type Column,
  type Partition,
  type Settings,
  sizeOfTable,
  type Table,
} from '../../../src/diagnosis/api.js';

const DEFAULT_DYNAMIC_PARTITIONS = 100;
const SNAPPY_ORC = "STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY')";

/** A listed folder has no table to name, and a storage handler keeps its own files. */
export function isAlterable({ name, format }: Table): boolean {
  return !name.includes('/') && format !== 'other';
}

export function quote(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

export function quoteTable({ name }: Table, suffix = ''): string {
  return `${name}${suffix}`.split('.').map(quote).join('.');
}

export function quoteAll(columns: Column[]): string {
  return columns.map(({ name }) => quote(name)).join(', ');
}

/** ` PARTITION (dt, hour)`, which stands for all partitions. */
export function allPartitions(columns: Column[] = []): string {
  return columns.length > 0 ? ` PARTITION (${quoteAll(columns)})` : '';
}

/** ALTER TABLE for each of these partitions. Empty when they cannot be named. */
export function alterEach(table: Table, partitions: Partition[], action: string): string[] {
  if (!isAlterable(table)) return [];
  if (!table.partitionColumns?.length) return [`ALTER TABLE ${quoteTable(table)} ${action};`];
  return partitions
    .map(({ path }) => path.split('/').map((folder) => folder.split('=')))
    .filter((pairs) => pairs.every((pair) => pair.length === 2))
    .map((pairs) => pairs.map(([name = '', value = '']) => `${quote(name)}=${literal(value)}`))
    .map((spec) => `ALTER TABLE ${quoteTable(table)} PARTITION (${spec.join(', ')}) ${action};`);
}

/** Hive writes a partition's value into its folder's name with `%3A` for `:`, and so on. */
function literal(folderValue: string): string {
  const value = folderValue.replace(/%([0-7][\dA-F])/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return `'${value.replace(/['\\;]/g, '\\$&')}'`;
}

export function bucketClause(columns: string[], count: number, sortColumns: string[] = []): string {
  const sorted = sortColumns.map((column) =>
    column.endsWith(' desc') ? `${quote(column.slice(0, -5))} DESC` : quote(column),
  );
  const sortedBy = sorted.length > 0 ? ` SORTED BY (${sorted.join(', ')})` : '';
  return `CLUSTERED BY (${columns.map(quote).join(', ')})${sortedBy} INTO ${count} BUCKETS`;
}

export function isHive1(settings: Settings): boolean {
  return settings.mustBe({ before: '2.3' });
}

/**
 * Copies the table into one of the same shape, changed by `alterations`. Writing over the table
 * itself could lose rows, as with a text table whose header lines are skipped.
 */
export function copy(
  table: Table,
  suffix: string,
  alterations: string[],
  settings: Settings,
): string[] {
  if (!isAlterable(table)) return [];
  const target = quoteTable(table, suffix);
  return [
    `CREATE TABLE ${target} LIKE ${quoteTable(table)};`,
    ...alterations.map((alteration) => `ALTER TABLE ${target} ${alteration};`),
    ...(table.bucketCount ? enforceBucketing(settings) : []),
    ...insert(table, target, table.partitionColumns ?? [], '*'),
  ];
}

export function copyAsOrc(table: Table, settings: Settings): string[] {
  if (isAlterable(table) && !table.partitionColumns?.length && !table.bucketCount) {
    const source = quoteTable(table);
    return [`CREATE TABLE ${quoteTable(table, '_orc')} ${SNAPPY_ORC} AS SELECT * FROM ${source};`];
  }
  const alterations = ['SET FILEFORMAT ORC', "SET TBLPROPERTIES ('orc.compress'='SNAPPY')"];
  return copy(table, '_orc', alterations, settings);
}

export interface Layout {
  columns: Column[];
  partitionColumns: Column[];
  buckets?: string;
  /** The SELECT list that fills it. */
  values: string;
}

/** Copies the table into a new layout. Empty unless every column's type is known. */
export function relayout(table: Table, layout: Layout, settings: Settings): string[] {
  const { columns, partitionColumns, buckets, values } = layout;
  const isTyped = [...columns, ...partitionColumns].every(({ type }) => type);
  if (!isAlterable(table) || !table.columns || !isTyped) return [];
  const define = (all: Column[]): string =>
    `(${all.map(({ name, type }) => `${quote(name)} ${type}`).join(', ')})`;
  const target = quoteTable(table, '_new');
  const clauses = [
    define(columns),
    partitionColumns.length > 0 && `PARTITIONED BY ${define(partitionColumns)}`,
    buckets,
    SNAPPY_ORC,
  ];
  return [
    `CREATE TABLE ${target} ${clauses.filter(Boolean).join(' ')};`,
    ...(buckets ? enforceBucketing(settings) : []),
    ...insert(table, target, partitionColumns, values),
  ];
}

export function enforceBucketing(settings: Settings): string[] {
  return isHive1(settings)
    ? ['set hive.enforce.bucketing=true;', 'set hive.enforce.sorting=true;']
    : [];
}

function insert(table: Table, target: string, partitions: Column[], values: string): string[] {
  const statement = `INSERT OVERWRITE TABLE ${target}${allPartitions(partitions)} SELECT ${values} FROM ${quoteTable(table)};`;
  if (partitions.length === 0) return [statement];
  const count = sizeOfTable(table).partitions ?? 0;
  const limits = count > DEFAULT_DYNAMIC_PARTITIONS ? ['partitions', 'partitions.pernode'] : [];
  return [
    'set hive.exec.dynamic.partition.mode=nonstrict;',
    ...limits.map((limit) => `set hive.exec.max.dynamic.${limit}=${2 * count};`),
    statement,
  ];
}
