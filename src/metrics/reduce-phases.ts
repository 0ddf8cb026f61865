import { elapsed } from '../model/index.js';
import { sumOf } from './distribution.js';
import type { StageMetrics, TaskMetrics } from './types.js';

export interface ReducePhases {
  /** Fetching, without the time spent waiting for upstream tasks. */
  shuffleMs: number;
  sortMs: number;
  /** Running the query's operators. */
  codeMs: number;
}

/** The mean time of a reducer's phases. */
export function reducePhasesOf(stage: StageMetrics): ReducePhases | undefined {
  const inputs = Math.max(1, stage.recorded.edges?.length ?? 0);
  const known = stage.tasks.flatMap((task) => phasesOf(task, inputs) ?? []);
  const mean = (phase: keyof ReducePhases): number =>
    (sumOf(known.map((phases) => phases[phase])) ?? 0) / known.length;
  return known.length > 0
    ? { shuffleMs: mean('shuffleMs'), sortMs: mean('sortMs'), codeMs: mean('codeMs') }
    : undefined;
}

function phasesOf(
  { recorded, runtimeMs, workMs }: TaskMetrics,
  inputs: number,
): ReducePhases | undefined {
  // Tez adds its phase counters up over a task's inputs, which are fetched side by side.
  const perInput = (name: string): number | undefined => {
    const ms = recorded.counters?.[name];
    return ms && Math.min(runtimeMs, ms / inputs);
  };
  const fetchedMs =
    elapsed(recorded.startMs, recorded.shuffleFinishMs) ?? perInput('SHUFFLE_PHASE_TIME');
  const mergedMs = elapsed(recorded.startMs, recorded.sortFinishMs) ?? perInput('MERGE_PHASE_TIME');
  if (fetchedMs === undefined || mergedMs === undefined) return undefined;
  return {
    shuffleMs: Math.max(0, fetchedMs - (runtimeMs - workMs)),
    sortMs: Math.max(0, mergedMs - fetchedMs),
    codeMs: Math.max(0, runtimeMs - mergedMs),
  };
}
