import {
  defineHeuristic,
  formatBytes,
  GIB,
  grade,
  mildest,
  PIB,
  quoteName,
  sizeOfTable,
  steps,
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
  judge({ table, settings }, options) {
    if (table.partitionColumns?.length) return undefined;
    const { bytes } = sizeOfTable(table);
    if (bytes === undefined) return LACKS_SIZE;
    const { columns = [], bucketCount } = table;
    const time = columns.find(({ type }) => type === 'date' || type === 'timestamp')?.name;
    const byMonth = time && {
      suffix: '_new',
      advice: `If queries filter on ${time}, partition the table by the month of that column, and add the month to their filters.`,
      layout: { partitionColumns: [{ name: `${time}_month`, type: 'string' }] },
      values: `*, SUBSTR(CAST(${quoteName(time)} AS STRING), 1, 7)`,
    };
    return {
      cause: 'unpartitioned-table',
      severity: mildest([grade(bytes, options.bytes), bucketCount ? 'low' : 'critical']),
      summary: `The table holds ${formatBytes(bytes)} and has no partitions, so no filter can skip any of its files.`,
      advice:
        'Partition the table by a column that queries filter on and that has few values, such as a date.',
      ...(byMonth && copyOf(table, byMonth, settings)),
    };
  },
});
