import type { Column, Table } from '../../model/table.js';
import { tableAt } from '../../model/table-names.js';
import type { LineReader, Sink } from '../format.js';
import { Echo, unframed } from '../transcript.js';
import { fromProperties, type Properties, positive } from './properties.js';

/** Reads SHOW TABLE EXTENDED. */
export function open(sink: Sink): LineReader {
  const echo = new Echo();
  const all: { properties: Properties; isPartition: boolean }[] = [];
  return {
    line(text) {
      echo.line(text);
      const [, key, value = ''] = /^([a-z][A-Za-z]{4,20}):(.*)/.exec(unframed(text).trim()) ?? [];
      if (key === 'tableName')
        all.push({ properties: new Map(), isPartition: /\bpartition ?\(/i.test(echo.take()) });
      const properties = all.at(-1)?.properties;
      if (key && !properties?.has(key)) properties?.set(key, value);
    },
    end() {
      for (const { properties, isPartition } of all.reverse())
        sink.add('history', { table: tableOf(properties, isPartition) });
    },
  };
}

function tableOf(properties: Properties, isTypedPartition: boolean): Table {
  const name = (properties.get('tableName') ?? '').toLowerCase();
  const location = properties.get('location');
  const located = tableAt(location ?? '');
  const { format, lakeFormat } = fromProperties(properties, properties.get('inputformat'), false);
  const shape = {
    name: located?.endsWith(`.${name}`) ? located : name,
    format,
    lakeFormat,
    partitionColumns: partitionColumnsOf(properties.get('partitionColumns')),
  };
  if (isTypedPartition || location?.includes('=')) return shape;
  return {
    ...shape,
    location,
    files: positive(properties.get('totalNumberFiles')),
    bytes: positive(properties.get('totalFileSize')),
  };
}

/** From `struct partition_columns { string ds, i32 hr}`, whose types are Thrift's, not Hive's. */
function partitionColumnsOf(struct?: string): Column[] | undefined {
  if (struct === undefined) return undefined;
  return [...struct.matchAll(/ (\w+)[,}]/g)].map(([, name = '']) => ({ name }));
}
