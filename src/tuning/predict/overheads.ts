import { SECOND } from '../../model/index.js';
import type { Cluster } from '../cluster.js';

/** The time that a cluster spends on a task besides its work. These are all the model's constants. */
export interface Overheads {
  /** A MapReduce task starting its JVM and loading the plan. */
  startupMs: number;
  /** A Tez task setting itself up in a container that already runs. */
  warmStartupMs: number;
  /** The extra time that a Tez task takes in a new container. */
  coldStartMs: number;
  /** From the end of one container to the start of the next in its place. */
  turnaroundMs: number;
  /** Between two launches of one wave. */
  launchGapMs: number;
  /** Tasks share disks and cores: their time grows with the number running, to this power. */
  contention: number;
}

const USUAL_OVERHEADS: Overheads = {
  startupMs: 7000,
  warmStartupMs: 2000,
  coldStartMs: 1500,
  turnaroundMs: 2000,
  launchGapMs: 300,
  contention: 0.5,
};

/** A cluster that starts tasks faster is taken to hand out containers faster, too. */
export function overheadsOn({ taskStartupSeconds }: Cluster): Overheads {
  if (taskStartupSeconds === undefined) return USUAL_OVERHEADS;
  const startupMs = taskStartupSeconds * SECOND;
  const scale = Math.min(1, startupMs / USUAL_OVERHEADS.startupMs);
  return {
    startupMs,
    warmStartupMs: startupMs,
    coldStartMs: scale * USUAL_OVERHEADS.coldStartMs,
    turnaroundMs: scale * USUAL_OVERHEADS.turnaroundMs,
    launchGapMs: scale * USUAL_OVERHEADS.launchGapMs,
    contention: USUAL_OVERHEADS.contention,
  };
}
