import { engineOf } from '../engines/index.js';
import type { Status } from '../model/fields.js';
import type { Job } from '../model/index.js';
import { elapsed } from '../model/units.js';
import type { QueryPart } from './part.js';

/** The worst first. Any input that saw an end knows more than one that was cut off. */
const OUTCOMES: Status[] = ['failed', 'killed', 'succeeded', 'incomplete'];

/** Hive 4 gives Tez the query's id with `_User:NAME` added, as the caller of a DAG (`TezTask`). */
export function queryIdOf(callerId: string): string {
  return callerId.replace(/_User:\S*$/, '');
}

/** Hive runs a failed query again under the same id (`ReExecDriver`), so a stage can run twice. */
export function wasRunAgain(job: Job, jobs: readonly Job[]): boolean {
  const lastSeenMs = job.finishMs ?? job.startMs ?? job.submitMs ?? Infinity;
  return jobs.some(
    (later) =>
      later !== job &&
      (later.submitMs ?? later.startMs ?? -1) >= lastSeenMs &&
      (job.planStage && later.planStage
        ? job.planStage === later.planStage
        : engineOf(job).job === 'dag' && engineOf(later).job === 'dag'),
  );
}

/** How a query went, by all the inputs that tell of it. Each may see only one try; the last decides. */
export function courseOf(parts: QueryPart[]): QueryPart {
  const retried = parts.filter(
    (part) => part.status === 'failed' && parts.some((other) => showsLaterTry(other, part)),
  );
  const wasKilled = parts.some(({ status }) => status === 'killed');
  const standing = parts.filter(
    (part) => !retried.includes(part) && !(wasKilled && lostConnection(part)),
  );
  const whole = retried.length > 0 ? standing.filter((part) => part.failedTriesMs) : standing;
  // A log's clock has no time zone, so its times are not mixed with a history's.
  const timed = parts.filter(({ startMs, finishMs }) => (startMs ?? finishMs) !== undefined);
  const localTime = (timed.length > 0 && timed.every((part) => part.localTime)) || undefined;
  const isOnClock = (part: QueryPart): boolean => localTime || !part.localTime;
  const [startMs] = sorted(parts.filter(isOnClock), 'startMs');
  return {
    status: OUTCOMES.find((outcome) => standing.some(({ status }) => status === outcome)),
    localTime,
    startMs,
    finishMs: sorted(standing.filter(isOnClock), 'finishMs').at(-1),
    durationMs: sorted(whole, 'durationMs').at(-1),
    failedTriesMs:
      sorted(parts, 'failedTriesMs').at(-1) ??
      elapsed(startMs, sorted(retried.filter(isOnClock), 'finishMs').at(-1)),
  };
}

/** A client that is stopped reports this as its error, and the server then cancels the query. */
function lostConnection({ status, errors }: QueryPart): boolean {
  return status === 'failed' && !!errors?.every((error) => error.includes('TTransportException'));
}

function sorted(parts: QueryPart[], field: keyof QueryPart & `${string}Ms`): number[] {
  return parts.flatMap((part) => part[field] ?? []).sort((a, b) => a - b);
}

function showsLaterTry(other: QueryPart, failed: QueryPart): boolean {
  if (other === failed) return false;
  if (other.status === 'succeeded' && hasRecovered(other) && !hasRecovered(failed)) return true;
  if (failed.finishMs === undefined || other.localTime !== failed.localTime) return false;
  // A log that starts after the failure sees only "Completed executing", and takes it for success.
  const laterMs = failed.localTime ? other.startMs : (other.finishMs ?? other.startMs);
  return (
    other.status !== undefined &&
    laterMs !== undefined &&
    laterMs > failed.finishMs &&
    !(other.status === 'succeeded' && other.localTime && !other.jobs?.length)
  );
}

function hasRecovered({ jobs = [] }: QueryPart): boolean {
  return jobs.at(-1)?.status === 'succeeded' && jobs.some(({ status }) => status === 'failed');
}
