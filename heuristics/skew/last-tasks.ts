import {
  defineHeuristic,
  fact,
  formatDuration,
  hotKeyStatements,
  MINUTE,
  operationOf,
  plural,
  type StageMetrics,
  singleReducerRewrite,
  stageFacts,
  threshold,
} from '../../src/diagnosis/api.js';
import type { CausedRemedy } from './lib/seen.js';

export const lastTasks = defineHeuristic({
  id: 'last-tasks',
  scope: 'stage',
  title: 'A query that seems stuck on its last reducers',
  explanation:
    'Text copied from a terminal holds only the last state of the Tez progress table. That shows which tasks the query waits for, but not for how long, so the finding is moderate at most and names the usual cause. With two copies of the progress table, or with the history, reducer-skew and reducer-time measure the wait.',
  remedy: 'Look for a key with very many rows, or for the clause that forces one reducer.',
  needs: ['task-count'],
  options: { elapsedMs: threshold(10 * MINUTE, 'Time for which the query must have run') },
  appliesTo: ({ stage }) => stage.recorded.observed?.lastRunning !== undefined,
  judge({ stage, query }, options) {
    const { afterMs = 0, tasks = 0 } = stage.recorded.observed?.lastRunning ?? {};
    // A cross product has a rule of its own.
    if (
      afterMs < options.elapsedMs ||
      query.recorded.warnings?.some((text) => text.includes(`'${stage.name}'`))
    )
      return undefined;
    const { advice, ...likely } = stage.taskCount === 1 ? oneReducer(stage) : hotKey(stage);
    return {
      ...likely,
      severity: 'moderate',
      summary: `After ${formatDuration(afterMs)} the query waits for only ${plural(tasks, 'task')}.`,
      evidence: [stageFacts.tasks(stage), fact('Still running', tasks)],
      advice: `${advice} To see how long these tasks run, add a later copy of the progress table.`,
    };
  },
});

function oneReducer(stage: StageMetrics): CausedRemedy {
  const operation = operationOf(stage);
  if (operation.kind === 'join' || operation.kind === 'group-by') {
    return {
      cause: 'too-few-reducers',
      advice:
        'Hive expected little data, so it gave this stage one reducer. Compute the statistics of the tables, or lower hive.exec.reducers.bytes.per.reducer.',
    };
  }
  return {
    cause: 'single-reducer-plan',
    advice:
      'ORDER BY without LIMIT, and COUNT(DISTINCT) without GROUP BY, send every row to one reducer regardless of the settings.',
    statements: singleReducerRewrite(operation, stage.job.query),
  };
}

function hotKey(stage: StageMetrics): CausedRemedy {
  const { kind } = operationOf(stage);
  return {
    cause: kind === 'join' ? 'join-skew' : kind === 'group-by' ? 'groupby-skew' : 'key-skew',
    advice:
      'If the other tasks finished long ago, one key has far more rows than the rest. More reducers do not help, because all rows of a key go to one reducer. Find that key, and process it in a separate query.',
    statements: hotKeyStatements(stage),
  };
}
