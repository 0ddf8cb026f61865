import { fill } from '../../join/merge.js';
import type { PlanStage } from '../../model/index.js';
import type { Operation } from '../../sql/operation.js';
import { maxOf } from '../distribution.js';
import { feedersOf } from '../flow.js';
import { memoise } from '../memoise.js';
import type { QueryMetrics, StageMetrics } from '../types.js';
import { isSameInput, type JoinInput, joinInputsOf } from './join-inputs.js';
import { plannedOperation, plannedStageOf } from './plan.js';
import { shufflesOf } from './shuffles.js';
import {
  fitsOperators,
  fitsTaskCount,
  hasOperator,
  inPosition,
  isJoin,
  isLastShuffle,
} from './stage-signs.js';

/** What the shuffle that a stage feeds (mappers) or reads (reducers) is for. */
export function operationOf(stage: StageMetrics): Operation {
  if (stage.kind === 'reduce') return operationOfReducers(stage);
  const readers = stage.job.stages.filter(
    (other) =>
      feedersOf(other).includes(stage) &&
      !other.recorded.edges?.some(({ from, kind }) => from === stage.name && kind === 'broadcast'),
  );
  return common(readers.filter(({ kind }) => kind === 'reduce').map(operationOfReducers));
}

const operationOfReducers = memoise((stage: StageMetrics): Operation => {
  const { query } = stage.job;
  const planned = plannedStageOf(stage);
  const operation = planned ? operationOfPlanned(planned, query) : byElimination(stage);
  if (operation.kind !== 'join') return operation;
  const [largest] = joinInputsOf(query, { stage, planned });
  if (largest?.bytes === undefined) return operation;
  const keys = operation.sides?.find((side) => isSameInput(largest, side))?.keys;
  return { ...operation, table: largest.table, keys: keys?.length ? keys : operation.keys };
});

/** The plan decides what it is, and the text names its keys and clauses. */
export function operationOfPlanned(planned: PlanStage, query: QueryMetrics): Operation {
  const operation = plannedOperation(planned, query);
  const alike = shufflesOf(query).filter(
    ({ kind, clause }) =>
      kind === operation.kind && (!operation.clause || clause === operation.clause),
  );
  const hasChoice = operation.kind === 'join' && alike.length > 1;
  const inputs = hasChoice ? joinInputsOf(query, { planned }) : [];
  const written = common(ofInputs(alike, inputs));
  // The planner may turn an outer join into an inner one, and find a key that the text hides.
  const { kind, joinType, isOuter, isCross } = operation;
  return fill({ kind, joinType, isOuter, isCross }, fill(written, operation));
}

/** Starts from every shuffle in the text, and strikes out those that this stage cannot be. */
function byElimination(stage: StageMetrics): Operation {
  const joins = isJoin(stage);
  const possible = inPosition(stage).filter(
    (shuffle) =>
      (joins === undefined || joins === (shuffle.kind === 'join')) &&
      fitsTaskCount(shuffle, stage) &&
      fitsOperators(shuffle, stage),
  );
  const finalSort = possible.find(({ kind, select }) => kind === 'order-by' && select?.isOutermost);
  const isLast = isLastShuffle(stage);
  if (finalSort && isLast && stage.taskCount === 1) return finalSort;
  const left = possible.filter((shuffle) => shuffle !== finalSort || isLast !== false);
  if (left.length > 0)
    return common(joins ? ofInputs(left, joinInputsOf(stage.job.query, { stage })) : left);
  if (joins) return { kind: 'join' };
  return { kind: hasOperator(stage, 'GBY') && (stage.taskCount ?? 0) > 1 ? 'group-by' : 'unknown' };
}

/** What all of these have in common. */
function common([first, ...others]: Operation[]): Operation {
  if (!first || others.some(({ kind }) => kind !== first.kind)) return { kind: 'unknown' };
  if (others.length === 0) return first;
  const shared = Object.entries(first).filter(([name, value]) =>
    others.every((other) => String(other[name as keyof Operation]) === String(value)),
  );
  const parts = { sides: undefined, select: undefined, source: undefined };
  return { ...Object.fromEntries(shared), ...parts, kind: first.kind };
}

/** Those of the joins that have the most sides among these inputs. */
function ofInputs(joins: Operation[], inputs: JoinInput[]): Operation[] {
  const matches = ({ sides = [] }: Operation): number =>
    sides.filter((side) => inputs.some((input) => isSameInput(input, side))).length;
  const most = maxOf(joins.map(matches));
  return joins.filter((join) => matches(join) === most);
}
