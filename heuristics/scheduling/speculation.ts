import {
  containerGbHours,
  defineHeuristic,
  fact,
  formatDuration,
  formatPercent,
  grade,
  plural,
  runtimeOf,
  set,
  stageFacts,
  steps,
  succeeded,
  sumOf,
} from '../../src/diagnosis/api.js';

/** Hive overwrites MapReduce's own key for reducers with this one (ExecDriver). */
const HIVE_REDUCERS = 'hive.mapred.reduce.tasks.speculative.execution';

export const speculation = defineHeuristic({
  id: 'speculation',
  scope: 'stage',
  title: 'Speculative attempts use containers but save no time',
  explanation:
    'A speculative attempt is a second copy of a slow task. It helps when a node is slow, and is wasted when the task has more data to process. The rule adds up the time of the copies that did not finish first. It reports nothing when many of the copies did finish first.',
  remedy:
    'Switch speculative execution off for the mappers or the reducers, whichever the finding names.',
  needs: ['task-times'],
  options: {
    lostShare: steps(
      [0.02, 0.05, 0.2, 0.4],
      "Time in copies that did not finish first, as a share of the stage's container time",
    ),
  },
  appliesTo: ({ stage }) => stage.attempts.some(({ speculative }) => speculative),
  judge({ stage, settings }, options) {
    const copies = stage.attempts.filter(({ speculative }) => speculative);
    const losers = copies.filter((copy) => !succeeded(copy));
    const winners = copies.length - losers.length;
    if (4 * winners >= copies.length) return undefined;
    const lostMs = sumOf(losers.map(runtimeOf)) ?? 0;
    const share = lostMs / (stage.containerMs || 1);
    const key = stage.kind === 'map' ? 'mapreduce.map.speculative' : HIVE_REDUCERS;
    return {
      cause: 'wasted-speculation',
      severity: grade(share, options.lostShare),
      summary: `${plural(losers.length, 'speculative attempt')} lost, after ${formatDuration(lostMs)}: ${formatPercent(share)} of the stage's container time.`,
      evidence: [stageFacts.tasks(stage), fact('Copies that won', winners)],
      advice:
        'Switch speculative execution off. The nodes are not the reason why these tasks are slow, so a second copy only uses another container.',
      gain: { gbHours: containerGbHours(stage, lostMs) },
      proposals: settings.hasEffect(key) ? [set({ [key]: false })] : [],
    };
  },
});
