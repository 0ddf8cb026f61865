import {
  defineHeuristic,
  formatBytes,
  GIB,
  grade,
  mildest,
  set,
  shuffleBytesOf,
  steps,
} from '../../src/diagnosis/api.js';

const COMPRESS = 'mapreduce.map.output.compress';

export const shuffleCompression = defineHeuristic({
  id: 'shuffle-compression',
  scope: 'job',
  title: 'A large shuffle is not compressed',
  explanation:
    'The shuffle is uncompressed when its bytes on disk are no fewer than the bytes sent. They are written, sent over the network and often written again. How well they would compress cannot be seen, so no gain is given and the finding is at most severe.',
  remedy:
    "Snappy for the shuffle, under the engine's own keys. hive.exec.compress.intermediate does not do this.",
  needs: ['shuffle-size'],
  options: { gib: steps([1, 10, 500, 500], 'Size of the uncompressed shuffle') },
  appliesTo: ({ job }) =>
    job.stages.some(({ kind, taskCount }) => kind === 'reduce' && taskCount !== 0),
  judge({ job, settings }, options) {
    const shuffle = shuffleBytesOf(job);
    if (!shuffle) return undefined;
    const { sent: sentBytes, stored: diskBytes } = shuffle;
    // A combiner also shrinks the bytes on disk, and some data does not compress.
    const isCompressed = settings.isAssumed(COMPRESS)
      ? diskBytes < sentBytes
      : settings.flag(COMPRESS);
    if (isCompressed || (diskBytes < sentBytes && !job.counters.COMBINE_INPUT_RECORDS))
      return undefined;
    return {
      cause: 'uncompressed-shuffle',
      severity: mildest([grade(diskBytes / GIB, options.gib), 'severe']),
      summary: `${formatBytes(diskBytes)} went through the shuffle uncompressed.`,
      advice: 'Snappy costs little CPU and saves local disk and network.',
      proposals: [
        set(
          { [`${COMPRESS}.codec`]: 'org.apache.hadoop.io.compress.SnappyCodec', [COMPRESS]: true },
          'Snappy needs its native library on the nodes before Hadoop 3.3.1',
        ),
      ],
    };
  },
});
