import type { Remedy } from '../../src/diagnosis/api.js';
import {
  defineHeuristic,
  formatBytes,
  GIB,
  grade,
  hasBucketFiles,
  MIB,
  type OptionValues,
  type Problem,
  plural,
  type Settings,
  sizeOfTable,
  steps,
  type Table,
  TIB,
  threshold,
} from '../../src/diagnosis/api.js';
import { copyOf } from './lib/copy.js';
import { enforceBucketing, isHive1 } from './lib/statements.js';

const BLOCKS_PER_BUCKET = 4;

const OPTIONS = {
  tinyBuckets: steps([100, 1000, 20_000, 1_000_000], 'Tiny buckets, over all partitions'),
  tinyBucketBytes: threshold(8 * MIB, 'Mean size below which buckets count as tiny'),
  bucketBytes: steps([4 * GIB, 16 * GIB, 128 * GIB, 10 * TIB], 'Mean size of a bucket'),
};

export const tableBuckets = defineHeuristic({
  id: 'table-buckets',
  scope: 'table',
  title: "Buckets that do not match the table's files or size",
  explanation:
    'Hive trusts a table that says it is bucketed. If its files were not written that way, bucket joins and sampling fail or give wrong rows; Hive 1 writes buckets only with hive.enforce.bucketing. Too many buckets make small files, and too few make inserts slow, because each bucket has one writer.',
  remedy: 'Use an INSERT to copy the data into a table with a suitable number of buckets.',
  needs: ['table-files'],
  options: OPTIONS,
  appliesTo: ({ table }) => !!table.bucketCount && table.format !== 'other',
  judge({ table, settings, isBrief }, options) {
    const problem = misfitFiles(table) ?? misfitData(table, options);
    if (problem) return isBrief ? problem : { ...problem, ...rebucket(table, problem, settings) };
    if (sizeOfTable(table).files || !isHive1(settings)) return undefined;
    return {
      cause: 'unbucketed-files',
      severity: 'low',
      summary:
        'Hive 1 writes buckets only with hive.enforce.bucketing=true, and the input does not show that it was set.',
      advice: 'Run these statements before every INSERT into the table.',
      statements: enforceBucketing(settings),
    };
  },
});

/** A power of two, so that the counts of any two tables divide one another. */
export function bucketsFor(bytes: number, { blockBytes }: Settings): number {
  return 2 ** Math.max(0, Math.round(Math.log2(bytes / (BLOCKS_PER_BUCKET * blockBytes))));
}

function misfitFiles(table: Table): Problem | undefined {
  const { bucketCount = 0, describedPartitions = [], listing } = table;
  const stale = describedPartitions.find(
    (each) => (each.bucketCount ?? bucketCount) !== bucketCount,
  );
  if (stale) {
    return {
      cause: 'unbucketed-files',
      severity: 'low',
      summary: `Partition ${stale.path} has ${plural(stale.bucketCount ?? 0, 'bucket')}, but the table has ${bucketCount}.`,
    };
  }
  if (hasBucketFiles(table) !== false) return undefined;
  const { files = 0, partitions } = sizeOfTable(table);
  const expected = bucketCount * (partitions ?? 1);
  const isMisnamed = listing?.hasBucketNames === false;
  // Each further INSERT adds a file to every bucket, and Tez writes none for an empty bucket.
  const isHarmless = !isMisnamed && files > (partitions ?? 1);
  return {
    cause: 'unbucketed-files',
    severity: isHarmless ? 'low' : 'moderate',
    summary:
      files === expected
        ? 'Its files are not named as buckets, so Hive did not write them.'
        : `It should have ${plural(expected, 'file')}, one for each bucket, but has ${plural(files, 'file')}.`,
  };
}

function misfitData(table: Table, options: OptionValues<typeof OPTIONS>): Problem | undefined {
  const { bytes, partitions } = sizeOfTable(table);
  if (!bytes || (!partitions && table.partitionColumns?.length)) return undefined;
  const buckets = (table.bucketCount ?? 1) * (partitions ?? 1);
  const isTiny = bytes / buckets < options.tinyBucketBytes && table.bucketCount !== 1;
  const severity = isTiny
    ? grade(buckets, options.tinyBuckets)
    : grade(bytes / buckets, options.bucketBytes);
  const where = partitions ? ` in each of ${plural(partitions, 'partition')}` : '';
  if (severity === 'none') return undefined;
  return {
    cause: isTiny ? 'too-many-buckets' : 'too-few-buckets',
    severity,
    summary: `${plural(table.bucketCount ?? 1, 'bucket')}${where} hold ${formatBytes(bytes / buckets)} each.`,
  };
}

function rebucket(table: Table, { cause }: Problem, settings: Settings): Remedy {
  if (cause === 'unbucketed-files') {
    const advice =
      'Copy the table with an INSERT, which writes correct buckets. Until then, do not use bucket joins or sampling on it.';
    return copyOf(table, { suffix: '_new', advice }, settings);
  }
  const { bytes = 0, partitions = 1 } = sizeOfTable(table);
  const bucketCount = bucketsFor(bytes / partitions, settings);
  const advice = `Copy the data into a table with ${plural(bucketCount, 'bucket')}.`;
  return copyOf(table, { suffix: '_new', advice, layout: { bucketCount } }, settings);
}
