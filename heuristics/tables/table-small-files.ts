import type { Remedy } from '../../src/diagnosis/api.js';
import {
  countedFilesOf,
  defineHeuristic,
  fact,
  formatBytes,
  grade,
  MIB,
  type Partition,
  plural,
  type Settings,
  setLine,
  steps,
  type Table,
  threshold,
} from '../../src/diagnosis/api.js';
import { compactionOf } from './lib/compaction.js';
import { copyOf } from './lib/copy.js';
import { isIceberg } from './lib/iceberg.js';
import { icebergSmallFiles } from './lib/iceberg-small-files.js';
import { alterEach, isAlterable } from './lib/statements.js';

export const tableSmallFiles = defineHeuristic({
  id: 'table-small-files',
  scope: 'table',
  title: 'Far more files than the data needs',
  explanation:
    'Each file uses NameNode memory, and every query needs time to plan and open it. A table needs a file for each block of data, and at least one for each partition and bucket. Any further files are unnecessary. A listing of an Iceberg table includes the files of old snapshots, so its finding is at most moderate.',
  remedy:
    'For a managed ORC or RCFile table without buckets, run ALTER TABLE ... CONCATENATE. For a transactional or Iceberg table, run a compaction. Copy any other table with file merging switched on.',
  needs: ['table-files'],
  options: {
    spareFiles: steps([100, 1000, 20_000, 1_000_000], 'Files beyond those that the data needs'),
    smallFileBytes: threshold(32 * MIB, 'Mean file size below which files count as small'),
  },
  // The files of Hudi and Delta tables are for their own tools to judge.
  appliesTo: ({ table }) => !table.lakeFormat || isIceberg(table),
  judge({ table, settings, isBrief }, options) {
    if (isIceberg(table)) return icebergSmallFiles(table, settings, options);
    const size = countedFilesOf(table);
    if (!size) return undefined;
    const { files, bytes, partitions } = size;
    if (bytes / files >= options.smallFileBytes) return undefined;
    const needed = Math.max(
      partitions * (table.bucketCount || 1),
      Math.ceil(bytes / settings.blockBytes),
    );
    const severity = grade(files - needed, options.spareFiles);
    if (severity === 'none') return undefined;
    const crowded = (table.listing?.busiest ?? table.describedPartitions ?? []).filter(
      ({ files = 0 }) => files > (table.bucketCount || 1),
    );
    return {
      cause: 'small-files',
      severity,
      summary: `${plural(files, 'file')} average ${formatBytes(bytes / files)}; the data needs about ${plural(needed, 'file')}.`,
      evidence: crowded.map(({ path, files }) =>
        path ? fact(`Files in ${path}`, files) : undefined,
      ),
      ...(!isBrief && remedyFor(table, crowded, settings)),
    };
  },
});

function remedyFor(table: Table, crowded: Partition[], settings: Settings): Remedy {
  const { format, transactional = 'no', isExternal, bucketCount, partitionColumns } = table;
  const each = !partitionColumns?.length
    ? ''
    : crowded.length > 0
      ? ' It works on one partition at a time. The statements below are for the partitions with the most files.'
      : ' It works on one partition at a time: add a listing of the files to get the statements.';
  if (format === 'other')
    return {
      advice:
        "Use the compaction of the table's own format. Never merge, move or delete these files by hand: that can corrupt the table.",
    };
  if (transactional !== 'no')
    return compactionOf(table, crowded, `Compact the table.${each}`, settings);
  if (!isAlterable(table) || isExternal === undefined)
    return {
      advice:
        "The safe way to merge the files depends on the kind of table. Add the table's DESCRIBE FORMATTED to get the statements.",
    };
  if ((format === 'orc' || format === 'rcfile') && !isExternal && bucketCount === 0) {
    return {
      advice: `Merge the files in place with CONCATENATE, while nothing writes to them.${each}`,
      statements: alterEach(table, crowded, 'CONCATENATE'),
    };
  }
  const kind = isExternal ? 'an external' : bucketCount ? 'a bucketed' : 'this kind of';
  const merging = [
    ...['mapfiles', 'mapredfiles', 'tezfiles']
      .map((files) => `hive.merge.${files}`)
      .filter((key) => !settings.engine || settings.hasEffect(key))
      .map((key) => setLine(key, true)),
    setLine('hive.merge.smallfiles.avgsize', settings.blockBytes),
  ];
  // Hive 4 allows it on an external table, with hive.concatenate.external.table.
  const advice = `CONCATENATE does not work on ${kind} table${isExternal ? ' by default' : ''}, so copy it.`;
  return copyOf(table, { suffix: '_merged', advice, setUp: bucketCount ? [] : merging }, settings);
}
