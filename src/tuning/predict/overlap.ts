import { engineOf } from '../../engines/index.js';
import { feedersOf, maxOf, memoise, minOf, type StageMetrics, sumOf } from '../../metrics/index.js';
import { ascending } from '../../model/order.js';
import { type SetProposal, set } from '../proposal.js';
import type { Settings } from '../settings.js';
import { AUTO } from './counts/keys.js';

const STEPS = 20;
/** While mappers wait for a slot, MapReduce gives reducers at most this share of them. */
const MAX_HELD = 0.5;

/** The share of upstream tasks that are done when reducers start. Tez starts them over a span. */
export function slowStartOf(settings: Settings): number {
  const shares = engineOf(settings).slowStartKeys.map((name) => settings.number(name));
  return (sumOf(shares) ?? 0) / shares.length;
}

/** Under Tez's automatic parallelism, only Hive 4 passes these keys on (DagUtils.setupAutoReducerParallelism). */
export function settingsForSlowStart(share: number, settings: Settings): SetProposal | undefined {
  const { mergesReducers, slowStartKeys } = engineOf(settings);
  if (mergesReducers && settings.flag(AUTO) && !settings.mustBe({ since: '4.0' })) return undefined;
  return set(Object.fromEntries(slowStartKeys.map((key) => [key, share])));
}

/** How long each twentieth of the upstream tasks took to finish. */
const upstreamSteps = memoise((stage: StageMetrics): number[] => {
  const feeders = feedersOf(stage);
  const startMs = minOf(feeders.map((feeder) => feeder.startMs));
  if (
    startMs === undefined ||
    feeders.some(({ isSample, tasks }) => isSample || tasks.length === 0)
  ) {
    const durationMs = maxOf(feeders.map((feeder) => feeder.durationMs)) ?? 0;
    return Array(STEPS).fill(durationMs / STEPS);
  }
  const finishes = ascending(
    feeders.flatMap(({ tasks }) => tasks.map(({ recorded }) => recorded.finishMs ?? 0)),
  );
  const at = (step: number): number =>
    finishes[Math.ceil((step * finishes.length) / STEPS) - 1] ?? startMs;
  return Array.from({ length: STEPS }, (_, step) => at(step + 1) - at(step));
});

/** Reducers as they were run, or as they would be. */
export interface Launch {
  tasks: number;
  slowStart: number;
  slots: number;
}

/** What comes of running reducers beside the tasks that they wait for. */
export interface Overlap {
  /** Container time of reducers before the last upstream task ends. */
  waitMs: number;
  /** From their launch to that end. */
  headStartMs: number;
  /** The mappers' extra time and container time, because reducers hold some of the slots. */
  mapDelayMs: number;
  mapContainerMs: number;
}

export function overlapOf(
  stage: StageMetrics,
  was: Launch,
  will: Launch,
  contention: number,
): Overlap {
  const upstreamTasks = sumOf(feedersOf(stage).map(({ taskCount }) => taskCount)) ?? 0;
  const overlap = { waitMs: 0, headStartMs: 0, mapDelayMs: 0, mapContainerMs: 0 };
  upstreamSteps(stage).forEach((stepMs, step) => {
    const done = step / STEPS;
    const isCrowded = ({ slots }: Launch): boolean => (1 - done) * upstreamTasks > slots;
    const held = (launch: Launch): number => {
      if (done < launch.slowStart) return 0;
      if (!isCrowded(launch)) return Math.min(launch.tasks, launch.slots);
      return engineOf(stage.job).reducersDelayMappers
        ? Math.min(launch.tasks, launch.slots * Math.min(done, MAX_HELD))
        : 0;
    };
    const freeShare = (launch: Launch): number =>
      isCrowded(launch) ? 1 - held(launch) / launch.slots : 1;
    const squeeze = freeShare(was) / freeShare(will);
    const newStepMs = stepMs * squeeze ** (1 - contention);
    overlap.waitMs += held(will) * newStepMs;
    if (held(will) > 0) overlap.headStartMs += newStepMs;
    overlap.mapDelayMs += newStepMs - stepMs;
    if (squeeze !== 1)
      overlap.mapContainerMs += was.slots * (freeShare(will) * newStepMs - freeShare(was) * stepMs);
  });
  return overlap;
}
