import {
  defineHeuristic,
  fact,
  filesReadBy,
  formatBytes,
  formatNumber,
  grade,
  MIB,
  mildest,
  set,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';
import { costOfOpening } from './lib/cost-of-opening.js';

const MIN_SPLIT = 'mapreduce.input.fileinputformat.split.minsize';

export const tinySplits = defineHeuristic({
  id: 'tiny-splits',
  scope: 'stage',
  title: 'Files cut into far more splits than they have blocks',
  explanation:
    'Before Tez groups splits into tasks, Hive cuts text files into as many splits as the cluster has room for, however small the files are. Each split is then opened and read on its own, and grouping does not undo that.',
  remedy: 'Raise the minimum split size.',
  needs: ['task-count'],
  options: {
    splits: steps([500, 2000, 20_000, 200_000], 'Number of splits before grouping'),
    splitMb: steps([4, 1, 0.1, 0.01], 'Mean split size at or below which splits are tiny'),
    splitsPerFile: threshold(4, 'Splits per file below which small files are the cause'),
    openMs: threshold(20, 'Time that it takes to open one split'),
    minSplitMb: threshold(16, 'The minimum split size to advise'),
  },
  appliesTo: ({ stage }) => !!stage.recorded.rawSplits,
  judge({ stage, settings, model }, options) {
    const { rawSplits: splits = 0, inputFiles } = stage.recorded;
    const byCount = grade(splits, options.splits);
    if (byCount === 'none') return undefined;
    const listed = filesReadBy(stage, model);
    const files = inputFiles ?? listed?.files;
    const bytes = stage.counters.INPUT_SPLIT_LENGTH_BYTES ?? listed?.bytes ?? stage.inputBytes;
    if (!files || !bytes)
      return { lacks: "the input's files and size: add `hdfs dfs -ls` of the table" };
    if (splits < files * options.splitsPerFile) return undefined;

    const minBytes = Math.round(options.minSplitMb * MIB);
    return {
      cause: 'too-many-splits',
      severity: mildest([byCount, grade(bytes / splits / MIB, options.splitMb)]),
      summary: `${formatBytes(bytes)} of input was cut into ${formatNumber(splits)} splits of ${formatBytes(bytes / splits)}.`,
      evidence: [
        fact('Splits', splits),
        fact('Input files', files),
        fact('Input size', bytes, 'bytes'),
      ],
      advice: `Raise the minimum split size to ${formatBytes(minBytes)}.`,
      gain: costOfOpening(stage, splits * options.openMs),
      proposals:
        minBytes > (settings.number(MIN_SPLIT) ?? 0) ? [set({ [MIN_SPLIT]: minBytes })] : [],
      explains: ['mapper-time', 'mapper-speed'],
    };
  },
});
