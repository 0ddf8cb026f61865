import type { Query } from '../model/index.js';

/** Each thread has a heap of its own, and the work that only one can do soon takes most of the time. */
const MOST_THREADS = 4;
/** A new thread is slow until V8 has compiled its code. */
const RUNS_PER_THREAD = 1500;
/** The rules are much code. Up to this many runs, compiling it keeps another core busy. */
const RUNS_WHILE_COMPILING = 30_000;

/** `wanted` is the user's choice. `shares` says how many threads the work is enough for. */
export function threadsFor(shares: number, wanted?: number, coresEach = 1): number {
  if (wanted) return wanted;
  if (shares < 2) return 1;
  const cores = process.getBuiltinModule('node:os').availableParallelism();
  return Math.max(1, Math.floor(Math.min(shares, cores / coresEach, MOST_THREADS)));
}

export function threadsToJudge({ length }: readonly Query[], wanted?: number): number {
  return threadsFor(length / RUNS_PER_THREAD, wanted, length < RUNS_WHILE_COMPILING ? 2 : 1);
}
