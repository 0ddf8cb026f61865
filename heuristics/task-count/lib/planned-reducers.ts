import type { Remedy } from '../../../src/diagnosis/api.js';
import {
  type CountedStage,
  countDistinctRewrite,
  operationOf,
  orderByRewrite,
  type Problem,
  type Settings,
  type Severity,
  savingAlone,
  typicalTask,
} from '../../../src/diagnosis/api.js';
import { roomFor, tasksOf } from './resize.js';
import { describeLoad } from './too-few-tasks.js';

/** Reducers whose number the plan fixes: only a rewrite helps. */
export function plannedReducers(
  stage: CountedStage,
  severity: Severity,
  settings: Settings,
): Problem {
  const { taskCount } = stage;
  const { reason, ...remedy } = rewriteFor(stage);
  const load = describeLoad(typicalTask(stage), taskCount > 1 ? ' each' : '');
  return {
    cause: taskCount === 1 ? 'single-reducer-plan' : 'too-few-reducers',
    severity,
    summary: `${reason} forces ${tasksOf(stage, taskCount)}, which ${load}. No reducer setting changes that.`,
    ...remedy,
    gain: savingAlone(stage, Math.max(taskCount, roomFor(stage, settings)), settings),
    explains: ['shuffle-sort'],
  };
}

function rewriteFor(stage: CountedStage): { reason: string } & Remedy {
  const { kind, hasDistinct, isCross, clause } = operationOf(stage);
  if (stage.taskCount > 1)
    return {
      reason: 'The plan',
      advice: 'An insert runs a reducer for each bucket of its table: give the table more buckets.',
    };
  if (kind === 'order-by') {
    return {
      reason: 'ORDER BY',
      advice:
        'Add a LIMIT, or drop the ORDER BY. If each output file only needs to be sorted separately, use DISTRIBUTE BY and SORT BY.',
      statements: orderByRewrite(stage),
    };
  }
  if (kind === 'global-aggregate' && hasDistinct) {
    return {
      reason: 'DISTINCT in an aggregate without GROUP BY',
      advice:
        'Remove the duplicates in a subquery, which can use many reducers. Then aggregate its result.',
      statements: countDistinctRewrite(stage),
    };
  }
  if (kind === 'global-aggregate')
    return {
      reason: 'An aggregate without GROUP BY',
      advice: 'First aggregate by a key in a subquery, then aggregate the result of the subquery.',
    };
  if (isCross)
    return { reason: 'A join without a key', advice: 'Add an equality to the ON clause.' };
  if (clause === 'OVER')
    return { reason: 'A window without PARTITION BY', advice: 'Add PARTITION BY to the window.' };
  return {
    reason: 'The plan',
    advice:
      'Look for ORDER BY, a large LIMIT, COUNT(DISTINCT) without GROUP BY, or a join without a key, and rewrite that part.',
  };
}
