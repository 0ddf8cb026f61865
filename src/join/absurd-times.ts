import type { Job } from '../model/job.js';
import { ascending } from '../model/order.js';
import { HOUR } from '../model/units.js';
import type { QueryPart } from './part.js';

/** No two moments of one run lie further apart. */
const MAX_RUN_MS = 30 * 24 * HOUR;
/** Clocks differ between hosts, and an attempt can be stopped after its job has ended. */
const SLACK_MS = HOUR;
const HADOOP_ERA = { fromMs: Date.UTC(2006, 0), toMs: Date.UTC(2100, 0) };

const MOMENTS = [
  'submitMs',
  'createdMs',
  'allocatedMs',
  'initStartMs',
  'initFinishMs',
  'startMs',
  'inputReadyMs',
  'shuffleFinishMs',
  'sortFinishMs',
  'finishMs',
] as const;

type Timed = Partial<Record<(typeof MOMENTS)[number], number>>;
type IsSound = (ms: number) => boolean;

export function isOfOneRun(oneMs: number, otherMs: number): boolean {
  return Math.abs(oneMs - otherMs) <= MAX_RUN_MS;
}

/**
 * Makes unknown the times that cannot belong to their run, as a reset clock or a damaged digit
 * leaves them. Works in place, and returns how many there were.
 */
export function dropAbsurdTimes({ query, job }: { query?: QueryPart; job?: Job }): number {
  const jobs = [...(query?.jobs ?? []), ...(job ? [job] : [])];
  const dropped = jobs.reduce((sum, each) => sum + dropFromJob(each), 0);
  // A log's clock may be in another time zone, but that is far less than the longest run.
  return dropped + (query ? keepOnly([query], nearMiddleOf(timesOf([query, ...jobs]))) : 0);
}

function dropFromJob(job: Job): number {
  const inner = partsOf(job);
  const { fromMs, toMs } = spanOf(inner);
  const { submitMs, startMs, finishMs } = job;
  const own = spanOf([job]);
  const isInOrder = (submitMs ?? startMs ?? 0) <= fromMs && toMs <= (finishMs ?? Infinity);
  if (isInOrder && Math.max(toMs, own.toMs) - Math.min(fromMs, own.fromMs) <= MAX_RUN_MS) return 0;
  const all = [job, ...inner];
  return keepOnly(all, nearMiddleOf(timesOf(all))) + keepWithin(job, inner);
}

/** Where a job's start or end disagrees with a time of its tasks, the other times decide. */
function keepWithin(job: Job, inner: Timed[]): number {
  const times = timesOf(inner);
  const isLate = (ms: number): boolean => ms > (job.finishMs ?? Infinity) + SLACK_MS;
  const isEarly = (ms: number): boolean => ms < (job.submitMs ?? -Infinity) - SLACK_MS;
  let dropped = 0;
  for (const [bound, isOutside] of [
    ['finishMs', isLate],
    ['submitMs', isEarly],
  ] as const) {
    const outside = times.filter(isOutside).length;
    if (outside === 1 && times.length > 2) dropped += keepOnly(inner, (ms) => !isOutside(ms));
    else if (outside > 1 && outside === times.length) {
      job[bound] = undefined;
      dropped++;
    }
  }
  return dropped;
}

/** A model that is written by hand may count from 0, so the calendar only breaks ties. */
function nearMiddleOf(times: number[]): IsSound {
  const dated = times.filter((ms) => ms >= HADOOP_ERA.fromMs && ms <= HADOOP_ERA.toMs);
  const sorted = ascending(2 * dated.length >= times.length ? dated : times);
  const middleMs = sorted[(sorted.length - 1) >> 1] ?? 0;
  return (ms) => isOfOneRun(ms, middleMs);
}

function partsOf({ stages }: Job): Timed[] {
  const parts: Timed[] = [...stages];
  for (const { tasks } of stages)
    for (const task of tasks) parts.push(task, ...(task.otherAttempts ?? []));
  return parts;
}

function spanOf(parts: Timed[]): { fromMs: number; toMs: number } {
  const span = { fromMs: Infinity, toMs: -Infinity };
  for (const ms of timesOf(parts)) {
    if (ms < span.fromMs) span.fromMs = ms;
    if (ms > span.toMs) span.toMs = ms;
  }
  return span;
}

function timesOf(parts: Timed[]): number[] {
  const times: number[] = [];
  for (const moment of MOMENTS)
    for (const part of parts) {
      const ms = part[moment];
      if (ms !== undefined) times.push(ms);
    }
  return times;
}

function keepOnly(parts: Timed[], isSound: IsSound): number {
  let dropped = 0;
  for (const part of parts)
    for (const moment of MOMENTS) {
      const ms = part[moment];
      if (ms === undefined || isSound(ms)) continue;
      part[moment] = undefined;
      dropped++;
    }
  return dropped;
}
