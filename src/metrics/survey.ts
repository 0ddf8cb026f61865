import { type Attempt, type Counters, elapsed, type Task } from '../model/index.js';

/** What one pass over a stage's tasks shows. A large job has too many for a pass per figure. */
interface Survey {
  attempts: Attempt[];
  /** The tasks that succeeded or failed, and whose times are known. */
  ranToTheirEnd: Task[];
  countersOfSucceeded: Counters[];
  countersOfFailed: Counters[];
  containerMs?: number;
  startMs?: number;
  finishMs?: number;
  peakMemoryBytes?: number;
}

export function survey(tasks: readonly Task[]): Survey {
  const seen: Survey = {
    attempts: [],
    ranToTheirEnd: [],
    countersOfSucceeded: [],
    countersOfFailed: [],
    containerMs: undefined,
    startMs: undefined,
    finishMs: undefined,
    peakMemoryBytes: undefined,
  };
  tasks.forEach((task) => {
    addTask(seen, task);
  });
  return seen;
}

function addTask(seen: Survey, task: Task): void {
  const { counters, finishMs, otherAttempts } = task;
  addAttempt(seen, task);
  if (otherAttempts) for (const other of otherAttempts) addAttempt(seen, other);
  if (finishMs !== undefined && finishMs > (seen.finishMs ?? -1)) seen.finishMs = finishMs;
  const hasFailed = task.status === 'failed';
  if (!hasFailed && !succeeded(task)) return;
  if (counters) (hasFailed ? seen.countersOfFailed : seen.countersOfSucceeded).push(counters);
  if (finishMs !== undefined && task.startMs !== undefined) seen.ranToTheirEnd.push(task);
}

function addAttempt(seen: Survey, attempt: Attempt): void {
  const { startMs } = attempt;
  const runtimeMs = runtimeOf(attempt);
  const memoryBytes = memoryOf(attempt) ?? 0;
  seen.attempts.push(attempt);
  if (runtimeMs !== undefined) seen.containerMs = (seen.containerMs ?? 0) + runtimeMs;
  if (startMs !== undefined && startMs < (seen.startMs ?? Infinity)) seen.startMs = startMs;
  if (memoryBytes > (seen.peakMemoryBytes ?? 0)) seen.peakMemoryBytes = memoryBytes;
}

export function succeeded({ status }: Attempt): boolean {
  return status === undefined || status === 'succeeded';
}

export function runtimeOf({ startMs, finishMs }: Attempt): number | undefined {
  return elapsed(startMs, finishMs);
}

export function memoryOf({ counters, peakMemoryBytes = 0 }: Attempt): number | undefined {
  return (
    Math.max(peakMemoryBytes, counters?.PHYSICAL_MEMORY_BYTES ?? 0, peakCounter(counters) ?? 0) ||
    undefined
  );
}

export function peakCounter(counters?: Counters): number | undefined {
  return counters?.MAP_PHYSICAL_MEMORY_BYTES_MAX || counters?.REDUCE_PHYSICAL_MEMORY_BYTES_MAX;
}
