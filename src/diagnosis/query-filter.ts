import { minOf } from '../metrics/index.js';
import type { Query } from '../model/index.js';
import { identify } from './diagnose-query.js';

/** Which queries to judge. One that does not record what a filter asks about is left out. */
export interface QueryFilter {
  /** Bounds on when the query started, both included. */
  sinceMs?: number;
  untilMs?: number;
  users?: string[];
  /** A queue includes those below it, and `root.` is optional. */
  queues?: string[];
  /** Of queries, or of any of their jobs. */
  ids?: string[];
  /** Rows in the ranking. */
  top?: number;
}

export function isSelected(
  query: Query,
  { sinceMs, untilMs, users, queues, ids }: QueryFilter,
): boolean {
  const { user, queue } = users || queues ? identify(query) : {};
  const startMs = minOf(query.jobs.map((job) => job.submitMs ?? job.startMs)) ?? query.startMs;
  return (
    (sinceMs === undefined || (startMs !== undefined && startMs >= sinceMs)) &&
    (untilMs === undefined || (startMs !== undefined && startMs <= untilMs)) &&
    (!users || users.some((wanted) => wanted === user)) &&
    (!queues || queues.some((wanted) => queue !== undefined && isWithin(queue, wanted))) &&
    (!ids || ids.some((id) => hasId(query, id)))
  );
}

export function hasId(
  query: { id: string; jobs: readonly { id?: string }[] },
  id: string,
): boolean {
  return query.id === id || query.jobs.some((job) => job.id === id);
}

function isWithin(queue: string, parent: string): boolean {
  const pathOf = (name: string): string => `${name}.`.replace(/^root\./, '');
  return pathOf(queue).startsWith(pathOf(parent));
}
