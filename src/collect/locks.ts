import { isQueryId } from '../model/ids.js';
import type { Lock, Query } from '../model/index.js';
import type { Context } from './context.js';
import { Finder } from './find.js';
import { Yarn } from './yarn.js';

/** DESCRIBE takes a lock, and on Hive 3 so does EXPLAIN. By default they wait over an hour behind a DROP. */
export const SHORT_WAIT = ['set hive.lock.numretries=2', 'set hive.lock.sleep.between.retries=1s'];

/** Each takes a step of its own. */
const MAX_HOLDERS = 5;

/** Hive's own error is a dump of the request. */
export function namingLock(error: string): string {
  return error.includes('Error in acquiring locks')
    ? 'another statement holds the table, or waits for it: see SHOW LOCKS'
    : error;
}

/** The locks of the statements that these wait for, directly or behind one another. */
export function blockersOf(some: Lock[], all: readonly Lock[]): Lock[] {
  const ids = new Set(some.flatMap(({ blockedBy }) => blockedBy ?? []));
  // A set's loop also visits what is added on the way.
  for (const id of ids)
    for (const lock of all) if (lock.id === id && lock.blockedBy) ids.add(lock.blockedBy);
  return all.filter(({ id }) => id !== undefined && ids.has(id));
}

/** A lock names its query only by id. Each holder among the blockers gets its text and sender from Hive's record. */
export async function withHolders(
  context: Context,
  locks: readonly Lock[],
  blockers: Lock[],
): Promise<Lock[]> {
  const ids = blockers.flatMap(({ isWaiting, queryId = '' }) => (isWaiting ? [] : queryId));
  const found = new Map<string | undefined, Query | undefined>();
  for (const id of [...new Set(ids.filter(isQueryId))].slice(0, MAX_HOLDERS)) {
    // The holder is not diagnosed, so its record stays out of the run's evidence.
    const apart = { ...context, evidence: context.evidence.apartFor(id) };
    found.set(id, await new Finder(apart, new Yarn(apart), id).record());
  }
  return locks.map((lock) => {
    const { text, user = lock.user } = found.get(lock.queryId) ?? {};
    return text ? { ...lock, statement: text, user } : lock;
  });
}
