import {
  defineHeuristic,
  fact,
  formatDuration,
  grade,
  ratio,
  type StageMetrics,
  steps,
  sumCounters,
  threshold,
} from '../../src/diagnosis/api.js';

export const splitGeneration = defineHeuristic({
  id: 'split-generation',
  scope: 'stage',
  title: 'Computing the splits delayed a vertex',
  explanation:
    "Before a vertex can start, the application master lists its table's files and, for ORC, may read their footers. Time in which the vertex may have waited for another vertex to prune its partitions does not count.",
  remedy:
    'Read fewer files and partitions. Give the application master more memory if it spent the time collecting garbage.',
  needs: ['job-time'],
  options: {
    share: steps([0.1, 0.25, 0.5, 0.9], "Time in split generation, as a share of the DAG's time"),
    gcShare: threshold(
      0.3,
      'Share of that time that the application master must spend in GC for its memory to be named as the cause',
    ),
  },
  appliesTo: ({ stage: { kind, recorded } }) =>
    kind === 'map' && recorded.initStartMs !== undefined && recorded.initFinishMs !== undefined,
  judge({ stage, job }, options) {
    const ms = generationMs(stage);
    const gcMs = job.counters.AM_GC_TIME_MILLIS ?? 0;
    const isShortOfMemory = gcMs >= options.gcShare * ms;
    return {
      cause: isShortOfMemory ? 'am-memory' : 'slow-split-generation',
      severity: grade(ratio(ms, job.durationMs), options.share),
      summary: `No task could start for ${formatDuration(ms)}, while the application master computed the splits.`,
      evidence: [
        fact('Input files', stage.recorded.inputFiles),
        fact('Directories', sumCounters(stage.counters, /^INPUT_DIRECTORIES_/)),
        fact('Splits before grouping', stage.recorded.rawSplits),
        fact('Application master GC', isShortOfMemory ? gcMs : undefined, 'ms'),
      ],
      advice: isShortOfMemory
        ? 'The application master has too little memory. Start the session with a higher tez.am.resource.memory.mb, and raise any -Xmx in tez.am.launch.cmd-opts with it.'
        : 'Filter on the partition columns and merge small files. For ORC, hive.exec.orc.split.strategy=BI skips the footers. For other formats, mapreduce.input.fileinputformat.list-status.num-threads lists directories in parallel.',
      gain: { ms },
    };
  },
});

/** Dynamic partition pruning waits for another vertex, and the plan does not show for which. */
function generationMs({
  job,
  recorded: { initStartMs = 0, initFinishMs = 0 },
}: StageMetrics): number {
  const ended = job.stages.map(({ finishMs = 0 }) => finishMs).filter((ms) => ms <= initFinishMs);
  return Math.max(0, initFinishMs - Math.max(initStartMs, ...ended));
}
