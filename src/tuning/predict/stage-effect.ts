import { engineOf } from '../../engines/index.js';
import { feedersOf, ratio, type StageMetrics } from '../../metrics/index.js';
import type { Overheads } from './overheads.js';
import { overlapOf } from './overlap.js';
import type { Workload } from './workload.js';

/** Everything about how a stage runs that a setting can change. */
export interface Shape {
  tasks: number;
  /** Infinite when nothing shows a limit. */
  slots: number;
  slowStart: number;
  reusesContainers: boolean;
}

/** How much more a stage takes with another shape; negative for a saving. */
export interface Effect {
  ms: number;
  containerMs: number;
}

/**
 * The difference between two runs of one model, so that whatever the model leaves out cancels.
 * `upstream` is what early reducers do to the mappers.
 */
export function effectOf(
  stage: StageMetrics,
  load: Workload,
  [was, will]: [Shape, Shape],
  overheads: Overheads,
): Effect & { upstream?: Effect } {
  const [before, after] = [was, will].map((shape) => replay(stage, load, shape, overheads)) as [
    Effect,
    Effect,
  ];
  // A stage cannot save more than it took.
  const scale = after.ms < before.ms ? Math.min(1, ratio(stage.durationMs, before.ms) ?? 1) : 1;
  const ms = scale * (after.ms - before.ms);
  const containerMs = after.containerMs - before.containerMs;
  if (stage.kind === 'map') return { ms, containerMs };

  const [wasOverlap, overlap] = [was, will].map((shape) => {
    const result = overlapOf(stage, was, shape, overheads.contention);
    // Starting up while they wait costs early reducers nothing.
    const hiddenMs = Math.min(load.startupMs, result.headStartMs);
    return {
      ...result,
      hiddenMs,
      waitMs: Math.max(0, result.waitMs - hiddenMs * Math.min(shape.tasks, shape.slots)),
    };
  }) as [Timed, Timed];
  const moreWaitMs = overlap.waitMs - wasOverlap.waitMs;
  return {
    ms: ms - (overlap.hiddenMs - wasOverlap.hiddenMs),
    containerMs:
      containerMs + (moreWaitMs < 0 ? (load.waitMs * moreWaitMs) / wasOverlap.waitMs : moreWaitMs),
    upstream: { ms: overlap.mapDelayMs, containerMs: overlap.mapContainerMs },
  };
}

type Timed = ReturnType<typeof overlapOf> & { hiddenMs: number };

/** Equal tasks in waves, from when the stage's input is ready. */
function replay(stage: StageMetrics, load: Workload, shape: Shape, overheads: Overheads): Effect {
  const { tasks, slots, reusesContainers } = shape;
  const width = Math.min(tasks, slots);
  const waves = Math.ceil(tasks / width);
  const canReuse = !!engineOf(stage.job).containerReuseKey;
  // The first wave of a DAG has no container to reuse.
  const laterWaves = canReuse && feedersOf(stage).length > 0 ? waves : waves - 1;
  const coldStartMs = canReuse && !reusesContainers ? overheads.coldStartMs : 0;
  const perWaveMs = reusesContainers ? 0 : overheads.turnaroundMs + coldStartMs;
  const launchMs = canReuse
    ? 0
    : Math.min(overheads.startupMs, (width - 1) * overheads.launchGapMs);
  const evenMs = waves * (load.startupMs + load.workMs / tasks);
  return {
    ms: launchMs + laterWaves * perWaveMs + Math.max(evenMs, load.startupMs + load.stragglerMs),
    containerMs: tasks * load.startupMs + (tasks - (waves - laterWaves) * width) * coldStartMs,
  };
}
