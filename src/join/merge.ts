import { checkHeap } from '../model/heap.js';
import type { Job } from '../model/job.js';
import type { Stage } from '../model/stage.js';
import type { Task } from '../model/task.js';

/** The fields of `preferred`, with its gaps filled from `other`. */
export function fill<Fields extends object>(preferred: Fields, other: Fields): Fields {
  // Not a spread, because Node 20 is slow to add fields to such a copy.
  const filled = Object.assign({}, other);
  for (const key in preferred) if (preferred[key] !== undefined) filled[key] = preferred[key];
  return filled;
}

export function fillOptional<Fields extends object>(
  preferred?: Fields,
  other?: Fields,
): Fields | undefined {
  if (!preferred || !other) return preferred ?? other;
  // Counters and settings have many fields, and mostly no gap.
  for (const key in other) if (preferred[key] === undefined) return fill(preferred, other);
  return preferred;
}

/** Merges the items that share a key, the earlier being preferred. Keyless items stay apart. */
export function mergeBy<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
  merge: (preferred: Item, other: Item) => Item,
): Item[] {
  const merged = new Map<unknown, Item>();
  for (const item of items) {
    checkHeap();
    const key = keyOf(item) ?? item;
    const earlier = merged.get(key);
    merged.set(key, earlier ? merge(earlier, item) : item);
  }
  return [...merged.values()];
}

export function mergeJobs(preferred: Job, other: Job): Job {
  return {
    ...fill(preferred, other),
    status: settledStatus(preferred, other),
    settings: fillOptional(preferred.settings, other.settings),
    counters: fillOptional(preferred.counters, other.counters),
    stages: mergeBy([...preferred.stages, ...other.stages], (stage) => stage.name, mergeStages),
  };
}

/** An input that saw the end knows more than one that was cut off. */
export function settledStatus(
  preferred: Pick<Job, 'status'>,
  other: Pick<Job, 'status'>,
): Job['status'] {
  const saysLess = preferred.status === undefined || preferred.status === 'incomplete';
  return saysLess ? (other.status ?? preferred.status) : preferred.status;
}

function mergeStages(preferred: Stage, other: Stage): Stage {
  return {
    ...fill(preferred, other),
    status: settledStatus(preferred, other),
    counters: fillOptional(preferred.counters, other.counters),
    error: bothErrors(preferred.error, other.error),
    observed: fillOptional(preferred.observed, other.observed),
    tasks: mergeTasks(preferred.tasks, other.tasks),
  };
}

/** A console has only the message of a task's error, and the task's log has the trace. */
function bothErrors(preferred?: string, other?: string): string | undefined {
  if (!preferred || !other || preferred.includes(other)) return preferred ?? other;
  return other.includes(preferred) ? other : `${preferred}\n${other}`;
}

function mergeTasks(preferred: Task[], other: Task[]): Task[] {
  if (preferred.length === 0) return other;
  if (other.length === 0) return preferred;
  const all = [...preferred, ...other];
  // Tasks without ids cannot be matched up, and adding them would count them twice.
  if (all.some((task) => task.id === undefined)) return preferred;
  return mergeBy(all, (task) => task.id, fill);
}
