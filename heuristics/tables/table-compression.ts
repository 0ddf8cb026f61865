import {
  CODEC_PROPERTIES,
  defineHeuristic,
  fact,
  formatBytes,
  GIB,
  grade,
  MIB,
  mildest,
  PIB,
  quoteTable,
  sizeOfTable,
  steps,
  TIB,
  unsplittableFileOf,
} from '../../src/diagnosis/api.js';
import { copyOf } from './lib/copy.js';
import { isAlterable, LACKS_SIZE } from './lib/statements.js';

export const tableCompression = defineHeuristic({
  id: 'table-compression',
  scope: 'table',
  title: 'Files that are not compressed, or cannot be split',
  explanation:
    'A text file compressed with gzip, Snappy, LZ4 or zstd has to be read by one task, however large it is. An ORC or Parquet table without compression needs several times more disk space and reading. `Compressed: No` in DESCRIBE FORMATTED says nothing about either, and is ignored.',
  remedy:
    'Copy compressed text into ORC, which compresses inside the file. Give ORC and Parquet tables the Snappy codec.',
  needs: ['description'],
  options: {
    unsplittableBytes: steps(
      [256 * MIB, GIB, 10 * GIB, TIB],
      'Size of the largest file that cannot be split',
    ),
    uncompressedBytes: steps(
      [GIB, 10 * GIB, TIB, PIB],
      'Size of an ORC or Parquet table without compression',
    ),
  },
  appliesTo: ({ table }) => table.format !== undefined,
  judge({ table, settings, isBrief }, options) {
    const file = unsplittableFileOf(table);
    if (file) {
      const advice =
        'No split size helps. Write many smaller files, or copy the data into ORC with Snappy.';
      return {
        cause: 'unsplittable-input',
        severity: grade(file.bytes, options.unsplittableBytes),
        summary: `A ${file.codec} file of ${formatBytes(file.bytes)} cannot be split, so one task reads all of it.`,
        evidence: [fact('Largest file', file.path)],
        ...(!isBrief && copyOf(table, { suffix: '_orc', advice }, settings)),
        explains: ['table-format'],
      };
    }
    const property =
      (table.format === 'orc' || table.format === 'parquet') && CODEC_PROPERTIES[table.format];
    const isUnset = table.format === 'parquet' && !table.compression && table.isExternal === false;
    if (!property || (table.compression !== 'none' && !isUnset)) return undefined;
    const { bytes } = sizeOfTable(table);
    if (bytes === undefined) return LACKS_SIZE;
    const severity = grade(bytes, options.uncompressedBytes);
    return {
      cause: 'uncompressed-table',
      // The files may have been written with a codec that the table does not record.
      severity: isUnset ? mildest([severity, 'low']) : severity,
      summary: isUnset
        ? `${property} is not set, and Hive writes Parquet uncompressed without it.`
        : `${property} is switched off.`,
      advice:
        'Set a compression codec on the table. It applies only to new files. Existing files keep their size.',
      statements: isAlterable(table)
        ? [`ALTER TABLE ${quoteTable(table.name)} SET TBLPROPERTIES ('${property}'='SNAPPY');`]
        : [],
    };
  },
});
