import { basename } from 'node:path';
import { packColumns, type TablePart } from '../../join/packed-columns.js';
import type { Column, Table } from '../../model/table.js';
import { shortName } from '../../model/table-names.js';
import { after, nameAt, treeOf } from '../../sql/tree.js';
import type { LineReader, Sink } from '../format.js';
import { partitionColumn } from '../iceberg/properties.js';
import { detach } from '../lines.js';
import { afterPrompt, Echo } from '../transcript.js';
import { cellsOf, rowByRow } from './cells.js';
import { fromProperties, type Properties, positive } from './properties.js';

interface Description {
  statement: string;
  line: number;
  section: 'columns' | 'partitionColumns' | 'transforms' | 'details' | 'other';
  columns: Column[];
  partitionColumns?: Column[];
  /** Iceberg's partitions. */
  transforms?: Column[];
  /** Fields and parameters alike: no name is used by both. */
  properties: Properties;
}

const HEADER =
  /^[ |']{0,40}# (col_name(?![\s|',]{1,200}transform_type)|Partition (?:Information|Transform)|Detailed|Storage Information|[A-Z])/;
/** Through HiveServer2, Hive 4 leaves out `# col_name` (`TextDescTableFormatter`). This is Beeline's own. */
const BEELINE_HEADER = /^[ |']{0,40}col_name[\s|',]{1,200}data_type/;
const END = /^(?:Time taken|\d+ rows? selected)/;
/** Most lines are a column of a plain type, between tabs or in Beeline's frame. They need no other test. */
const PLAIN_COLUMN =
  /^(?:([a-z]\w*) *\t([a-z]+(?:\([\d,]*\))?) *\t|\| ([a-z]\w*) *\| ([a-z]+(?:\([\d,]*\))?) *\|)/;

/** Reads DESCRIBE FORMATTED. */
export function open(sink: Sink): LineReader {
  const echo = new Echo();
  const tables = new Set<TablePart>();
  const latest = new Map<string, { table: TablePart; json?: string }>();
  let current: Description | undefined;
  let isCsv = false;

  /** A description that only repeats the last one of its table or partition takes its place. */
  const keep = (table: TablePart): void => {
    const key = `${table.name} ${table.describedPartitions?.[0]?.path}`;
    const earlier = latest.get(key);
    const json = earlier && JSON.stringify(table);
    if (earlier && json === (earlier.json ?? JSON.stringify(earlier.table)))
      tables.delete(earlier.table);
    latest.set(key, { table, json });
    tables.add(table);
  };
  const close = (): void => {
    if (current?.properties.has('Database')) {
      const table = tableOf(current, sink.path);
      if (table) keep(table);
      if (!current.properties.has('InputFormat'))
        sink.damaged(`line ${current.line}: the description ends before its storage information`);
    }
    current = undefined;
  };
  const enter = (header: string, line: number): void => {
    const isDetailed = header === 'Detailed';
    const isNext = header === 'col_name' || (isDetailed && current?.properties.has('InputFormat'));
    // Rows with no details after them were the result of another statement, such as plain DESCRIBE.
    const isOther =
      header === 'col_name' && current?.columns.length && current.partitionColumns?.length !== 0;
    if (isOther || (isNext && current?.properties.size)) close();
    if (!current && header !== 'col_name' && !isDetailed && header !== 'Partition Information')
      return;
    current ??= {
      statement: echo.take(),
      line,
      section: 'columns',
      columns: [],
      properties: new Map(),
    };
    if (header === 'Partition Information') {
      current.section = 'partitionColumns';
      current.partitionColumns = [];
    } else if (header === 'Partition Transform') {
      current.section = 'transforms';
      current.transforms = [];
    } else if (isDetailed || header === 'Storage Information') current.section = 'details';
    else if (header !== 'col_name') current.section = 'other';
  };

  const addPlainColumn = (text: string): boolean => {
    const row = current?.section === 'columns' && PLAIN_COLUMN.exec(text);
    if (row)
      current?.columns.push({
        name: (row[1] ?? row[3] ?? '').toLowerCase(),
        type: row[2] ?? row[4],
      });
    return !!row;
  };

  return rowByRow({
    line(text, number) {
      if (addPlainColumn(text)) return;
      echo.line(text);
      const header = BEELINE_HEADER.test(text) ? 'col_name' : HEADER.exec(text)?.[1];
      if (header) {
        if (header === 'col_name' || !current) isCsv = text.includes(',');
        enter(header, number);
      } else if (!current) return;
      else if (END.test(text) || afterPrompt(text) !== undefined) close();
      else addRow(current, cellsOf(text, isCsv));
    },
    end() {
      close();
      // The last description of a table is the current one, and the first part added wins.
      for (const table of [...tables].reverse()) sink.add('history', { table });
    },
  });
}

function addRow(description: Description, cells: string[]): void {
  const { section, properties } = description;
  const first = cells.findIndex(Boolean);
  const name = cells[first];
  const value = cells.find((cell, at) => at > first && cell) ?? '';
  if (!name || section === 'other') return;
  if (section === 'details') {
    const key = name.endsWith(':') ? name.slice(0, -1) : name;
    if (!properties.has(key)) properties.set(key, detach(value));
  } else if (section === 'transforms') {
    if (/^[A-Z]+(?:\[\d+\])?$/.test(value))
      description.transforms?.push(partitionColumn(name, value, description.columns));
  } else if (/^[a-z]/.test(value) && !name.startsWith('#') && first < 2) {
    // A paste can leave the comment in the same cell.
    const type = /^\w+(?:<.*>|\([\d, ]*\))?/.exec(value)?.[0];
    description[section]?.push({ name: detach(name.toLowerCase()), type: type && detach(type) });
  }
}

function tableOf(description: Description, path: string): TablePart | undefined {
  const { properties, columns, transforms } = description;
  if (properties.get('Table Type') === 'VIRTUAL_VIEW') return undefined;
  const facts = fromProperties(
    properties,
    properties.get('InputFormat'),
    properties.has('InputFormat'),
  );
  const partitionColumns = transforms ?? facts.partitionColumns ?? description.partitionColumns;
  const location = properties.get('Location');
  const bucketCount = properties.has('Num Buckets')
    ? (positive(properties.get('Num Buckets')) ?? 0)
    : undefined;
  // Where the top is cut off, the columns below the first header are those of the partitions.
  const hasColumns = columns.length > 0 && (!!partitionColumns || !properties.has('numPartitions'));
  const shape = {
    name: nameOf(description, path),
    columns: hasColumns ? packColumns(columns) : undefined,
    partitionColumns: partitionColumns ?? (hasColumns ? [] : undefined),
  };
  const values = properties.get('Partition Value');
  const ofColumns = columnStatisticsOf(description);
  if (values) {
    const pairs = listOf(values).map((value, at) => `${partitionColumns?.[at]?.name}=${value}`);
    const { files, bytes, format, lakeFormat } = facts;
    return {
      ...shape,
      format,
      lakeFormat,
      describedPartitions: [{ path: pairs.join('/'), files, bytes, bucketCount }],
      // One partition can show that statistics are missing, but not that the table has them.
      hasStatistics: hasStatistics(description, facts) && undefined,
      ...(Object.values(ofColumns.columnStatistics ?? {}).includes(false) && {
        columnStatistics: ofColumns.columnStatistics,
      }),
    };
  }
  const sorted = (properties.get('Sort Columns') ?? '').matchAll(/col:([^,]{1,800}), ?order:(\d)/g);
  return Object.assign(facts as Omit<Table, 'name' | 'columns'>, shape, {
    location,
    isExternal: properties.has('Table Type')
      ? properties.get('Table Type') === 'EXTERNAL_TABLE'
      : undefined,
    bucketCount,
    bucketColumns: listOf(properties.get('Bucket Columns')?.toLowerCase() ?? ''),
    sortColumns: [...sorted].map(([, name, order]) => `${name}${order === '0' ? ' desc' : ''}`),
    hasStatistics: hasStatistics(description, facts),
    ...ofColumns,
  });
}

function hasStatistics(
  { properties, partitionColumns }: Description,
  { bytes, rows }: Partial<Table>,
): boolean | undefined {
  // An empty table needs none, and before Hive 2 those of a partitioned table are not shown.
  if (!bytes && (partitionColumns || properties.get('numFiles') === '0')) return undefined;
  // When the files change, Hive keeps `numRows` and takes away this mark, which is JSON since Hive 2
  // (`StatsSetupConst.setBasicStatsState`).
  const mark = properties.get('COLUMN_STATS_ACCURATE') ?? '';
  return rows !== undefined && /^true|BASIC_STATS\W+true/.test(mark);
}

/** The mark lists the columns. That of a partitioned table lists none, whatever its partitions have. */
function columnStatisticsOf({
  properties,
  columns,
  partitionColumns,
}: Description): Partial<Table> {
  const mark = properties.get('COLUMN_STATS_ACCURATE') ?? '';
  const isOfAllPartitions = partitionColumns && !properties.has('Partition Value');
  if (isOfAllPartitions || !/^\{.*\}$/.test(mark)) return {};
  const counted = new Set(mark.split('COLUMN_STATS')[1]?.match(/[^\\"]+(?=\\?"+:)/g));
  // Hive keeps none for maps, arrays, structs and unions.
  const plain = columns.filter(({ type = '' }) => !type.includes('<'));
  return {
    hasColumnStatistics: mark.includes('COLUMN_STATS'),
    columnStatistics: Object.fromEntries(plain.map(({ name }) => [name, counted.has(name)])),
  };
}

/** The output does not name its table, so the statement has to, or else the location. */
function nameOf({ statement, properties }: Description, path: string): string {
  const nodes = treeOf(statement);
  const start = after(nodes, 'formatted');
  const typed = start === 2 ? nameAt(nodes, start)?.name : undefined;
  const name =
    properties.get('Table') ??
    (typed && shortName(typed)) ??
    basename(properties.get('Location') ?? path).replace(/\..*/, '');
  return `${properties.get('Database')}.${name}`.toLowerCase();
}

function listOf(bracketed: string): string[] {
  return bracketed.slice(1, -1).split(', ').filter(Boolean);
}
