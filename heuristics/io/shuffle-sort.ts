import {
  defineHeuristic,
  fact,
  formatDuration,
  grade,
  MERGE_FACTOR,
  MINUTE,
  mildest,
  reducePhasesOf,
  set,
  stageFacts,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';

export const shuffleSort = defineHeuristic({
  id: 'shuffle-sort',
  scope: 'stage',
  title: 'Reducers spend longer fetching or merging than working',
  explanation:
    "Compares the reducers' mean shuffle and sort times with the time in the query's own operators. Waiting for upstream tasks is not counted as shuffle time: the slow-start rule covers it. One run does not show how much faster the network or the disks could be, so no gain is estimated and the finding is at most severe.",
  remedy:
    'If the sort is long, merge more files at once (mapreduce.task.io.sort.factor, or tez.runtime.io.sort.factor on Tez). If the shuffle is long, send less data: filter and aggregate earlier, select fewer columns, compress the shuffle.',
  needs: ['phase-times'],
  options: {
    minutes: steps([1, 5, 10, 30], 'Mean time in the longer of the two phases'),
    ratio: steps([0.5, 1, 2, 4], "That phase's time, divided by the time in the operators"),
    mergeFactor: threshold(100, 'Files to merge at once when the sort is long'),
  },
  appliesTo: ({ stage: { kind, taskCount, recorded } }) =>
    kind === 'reduce' &&
    taskCount !== 0 &&
    // An unsorted input is worked on as it arrives, so it has no phases.
    (!recorded.edges?.length || recorded.edges.some((edge) => edge.kind === 'shuffle')),
  judge({ stage, settings }, options) {
    const phases = reducePhasesOf(stage);
    if (!phases) return undefined;
    const { shuffleMs, sortMs, codeMs } = phases;
    const isSort = sortMs > shuffleMs;
    const phaseMs = Math.max(shuffleMs, sortMs);
    const severity = mildest([
      grade(phaseMs / MINUTE, options.minutes),
      grade(phaseMs / Math.max(1, codeMs), options.ratio),
      'severe',
    ]);
    if (severity === 'none') return undefined;
    const isNarrow = (settings.number(MERGE_FACTOR) ?? 0) < options.mergeFactor;
    return {
      cause: isSort ? 'slow-merge' : 'slow-shuffle',
      severity,
      summary: `A reducer spent ${formatDuration(phaseMs)} ${isSort ? 'merging' : 'fetching'} its input and ${formatDuration(codeMs)} working on it.`,
      evidence: [
        stageFacts.tasks(stage),
        stageFacts.input(stage),
        fact('Average shuffle time', shuffleMs, 'ms'),
        fact('Average sort time', sortMs, 'ms'),
        fact('Average code runtime', codeMs, 'ms'),
      ],
      advice: isSort
        ? `The input is merged on disk in several passes. ${isNarrow ? 'Merge more files at once, or use' : 'Use'} more reducers so that each gets less data.`
        : 'Send less through the shuffle: filter and aggregate earlier, and select fewer columns. If the input is small, look at the network and the local disks.',
      proposals:
        isSort && isNarrow
          ? [{ ...set({ [MERGE_FACTOR]: options.mergeFactor }), dependsOn: [MERGE_FACTOR] }]
          : [],
    };
  },
});
