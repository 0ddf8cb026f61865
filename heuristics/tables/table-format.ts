import {
  defineHeuristic,
  formatBytes,
  GIB,
  grade,
  PIB,
  sizeOfTable,
  steps,
  TIB,
} from '../../src/diagnosis/api.js';
import { copyOf } from './lib/copy.js';
import { LACKS_SIZE } from './lib/statements.js';

const TO_ORC = { suffix: '_orc', advice: 'Copy the table to ORC with Snappy.' };

export const tableFormat = defineHeuristic({
  id: 'table-format',
  scope: 'table',
  title: 'A large table stored as rows of text',
  explanation:
    'Every query on a text or SequenceFile table reads and parses every column of every row. ORC is several times smaller, and a query reads only the columns that it uses.',
  remedy: 'Copy the table into ORC with Snappy. No setting converts a table.',
  needs: ['description'],
  options: {
    bytes: steps([GIB, 10 * GIB, TIB, PIB], 'Size of the table'),
  },
  appliesTo: ({ table }) => table.format !== undefined,
  judge({ table, settings, isBrief }, options) {
    if (table.format !== 'text' && table.format !== 'sequence') return undefined;
    const { bytes } = sizeOfTable(table);
    if (bytes === undefined) return LACKS_SIZE;
    const severity = grade(bytes, options.bytes);
    if (severity === 'none') return undefined;
    const format = table.format === 'text' ? 'text' : 'SequenceFiles';
    return {
      cause: 'row-format',
      severity,
      summary: `${formatBytes(bytes)} is stored as ${format}, so every query reads every column.`,
      ...(!isBrief && copyOf(table, TO_ORC, settings)),
    };
  },
});
