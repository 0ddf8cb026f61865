import type { Remedy } from '../../src/diagnosis/api.js';
import {
  defineHeuristic,
  formatBytes,
  grade,
  MIB,
  plural,
  type Settings,
  sizeOfTable,
  steps,
  type Table,
  threshold,
} from '../../src/diagnosis/api.js';
import { copyOf } from './lib/copy.js';
import { quoteAll } from './lib/statements.js';
import { bucketsFor } from './table-buckets.js';

export const tableTinyPartitions = defineHeuristic({
  id: 'table-tiny-partitions',
  scope: 'table',
  title: 'Very many partitions with little data in each',
  explanation:
    'Each partition is a metastore row, a folder and at least one file. Thousands of tiny partitions slow down planning, and their small files cannot be merged.',
  remedy:
    'Turn the most detailed partition column into an ordinary column. If it is the only partition column, bucket by it instead.',
  needs: ['table-size'],
  options: {
    partitions: steps([500, 2000, 50_000, 1_000_000], 'Number of partitions'),
    tinyPartitionBytes: threshold(64 * MIB, 'Mean size below which partitions count as tiny'),
  },
  appliesTo: ({ table }) =>
    !!(table.partitionColumns?.length || table.listing?.partitions) && table.format !== 'other',
  judge({ table, settings, isBrief }, options) {
    const { partitions, bytes } = sizeOfTable(table);
    if (!partitions)
      return { lacks: 'the number of partitions: add `hdfs dfs -ls -R` of its location' };
    if (bytes === undefined) return undefined;
    if (bytes / partitions >= options.tinyPartitionBytes) return undefined;
    const severity = grade(partitions, options.partitions);
    if (severity === 'none') return undefined;
    return {
      cause: 'too-many-partitions',
      severity,
      summary: `${plural(partitions, 'partition')} hold ${formatBytes(bytes / partitions)} each.`,
      ...(!isBrief && withFewerPartitions(table, bytes, settings)),
    };
  },
});

function withFewerPartitions(table: Table, bytes: number, settings: Settings): Remedy {
  const finest = table.partitionColumns?.at(-1);
  if (!finest) return { advice: 'Use fewer, larger folders.' };
  const partitionColumns = table.partitionColumns?.slice(0, -1) ?? [];
  const columns = [...(table.columns ?? []), finest];
  const getsBuckets = partitionColumns.length === 0 && !table.bucketCount;
  const buckets = { bucketColumns: [finest.name], bucketCount: bucketsFor(bytes, settings) };
  const change = {
    suffix: '_new',
    advice: `Make ${finest.name} an ordinary column${getsBuckets ? ', and bucket by it or partition by a column with fewer values' : ''}.`,
    layout: { columns, partitionColumns, ...(getsBuckets && buckets) },
    values: partitionColumns.length > 0 ? quoteAll([...columns, ...partitionColumns]) : '*',
  };
  return copyOf(table, change, settings);
}
