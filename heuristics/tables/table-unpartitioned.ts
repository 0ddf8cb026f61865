import {
  defineHeuristic,
  formatBytes,
  GIB,
  grade,
  mildest,
  PIB,
  quoteName,
  type Remedy,
  type Settings,
  sizeOfTable,
  steps,
  type Table,
  TIB,
} from '../../src/diagnosis/api.js';
import { copyOf } from './lib/copy.js';
import { LACKS_SIZE } from './lib/statements.js';

export const tableUnpartitioned = defineHeuristic({
  id: 'table-unpartitioned',
  scope: 'table',
  title: 'A large table without partitions',
  explanation:
    'Without partitions, a query that wants one day still opens the whole table. A bucketed table may be laid out for joins instead, so its finding stays low.',
  remedy: 'Partition by a column that queries filter on and that has few values, often a date.',
  needs: ['description'],
  options: {
    bytes: steps([20 * GIB, 100 * GIB, 10 * TIB, PIB], 'Size of the table'),
  },
  appliesTo: ({ table }) => table.partitionColumns !== undefined && table.format !== 'other',
  judge({ table, settings, isBrief }, options) {
    if (table.partitionColumns?.length) return undefined;
    const { bytes } = sizeOfTable(table);
    if (bytes === undefined) return LACKS_SIZE;
    const severity = mildest([grade(bytes, options.bytes), table.bucketCount ? 'low' : 'critical']);
    if (severity === 'none') return undefined;
    return {
      cause: 'unpartitioned-table',
      severity,
      summary: `The table holds ${formatBytes(bytes)} and has no partitions, so no filter can skip any of its files.`,
      ...(!isBrief && remedyFor(table, settings)),
    };
  },
});

function remedyFor(table: Table, settings: Settings): Remedy {
  const time = table.columns?.find(({ type }) => type === 'date' || type === 'timestamp')?.name;
  if (!time)
    return {
      advice:
        'Partition the table by a column that queries filter on and that has few values, such as a date.',
    };
  const byMonth = {
    suffix: '_new',
    advice: `If queries filter on ${time}, partition the table by the month of that column, and add the month to their filters.`,
    layout: { partitionColumns: [{ name: `${time}_month`, type: 'string' }] },
    values: `*, SUBSTR(CAST(${quoteName(time)} AS STRING), 1, 7)`,
  };
  return copyOf(table, byMonth, settings);
}
