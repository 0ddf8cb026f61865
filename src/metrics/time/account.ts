import { engineOf } from '../../engines/index.js';
import { elapsed, groupBy, type TimeSpent } from '../../model/index.js';
import { minOf, sumOf } from '../distribution.js';
import { memoise } from '../memoise.js';
import { lacksJobs } from '../missing-jobs.js';
import { lostJobsOf } from '../query.js';
import type { JobMetrics, QueryMetrics } from '../types.js';
import { jobTimeOf } from './job-time.js';
import { outputOf } from './output.js';
import { filling, type TimePart, totalMs, within } from './part.js';
import { gathersStatistics } from './statistics.js';

/** The query's wall time in parts that add up to it, the largest first. What ran in parallel counts once. */
export const timeOf = memoise((query: QueryMetrics): TimePart[] => {
  const { durationMs } = query;
  if (!durationMs) return [];
  const inJobs = within(durationMs - surelyAfterJobsMs(query), timeInJobs(query));
  const parts = [...inJobs, ...timeOutsideJobs(query, durationMs - totalMs(inJobs), inJobs)];
  return inWholeMs(merged(parts.map(asStatistics)), durationMs);
});

/** The clock of Beeline's progress table goes on while Hive loads the partitions. */
function surelyAfterJobsMs({ recorded, jobs, durationMs = 0 }: QueryMetrics): number {
  const isTableOnly = jobs.every(({ stages }) => stages.every((stage) => !stage.durationMs));
  return isTableOnly ? Math.min(durationMs, recorded.timeSpent?.commit ?? 0) : 0;
}

function startOf({ recorded }: JobMetrics): number | undefined {
  return recorded.submitMs ?? recorded.startMs;
}

/** Goes back from the last end. A job counts for the time in which no later one ran. */
function timeInJobs(query: QueryMetrics): TimePart[] {
  const lost = lostJobsOf(query);
  const timed = query.jobs.map((job) => {
    const parts = jobTimeOf(job);
    const retry: TimePart = { phase: 'retry', ms: totalMs(parts), job };
    return { job, parts: lost.includes(job) ? [retry] : parts };
  });
  const clock = [startOf, ({ recorded }: JobMetrics) => recorded.offsetMs].find((read) =>
    query.jobs.every((job) => read(job) !== undefined),
  );
  if (!clock) return timed.flatMap(({ parts }) => parts);
  const spans = timed
    .map(({ job, parts }) => ({ parts, startMs: clock(job) ?? 0 }))
    .map((span) => ({ ...span, finishMs: span.startMs + totalMs(span.parts) }))
    .sort((a, b) => b.finishMs - a.finishMs);
  const between = lacksJobs(query) ? 'unaccounted' : 'between-jobs';
  let reachedMs = spans[0]?.finishMs ?? 0;
  const all: TimePart[] = [];
  for (const { parts, startMs, finishMs } of spans) {
    all.push({ phase: between, ms: Math.max(0, reachedMs - finishMs) });
    for (const part of within(Math.max(0, reachedMs - startMs), parts)) all.push(part);
    reachedMs = Math.min(reachedMs, startMs);
  }
  return all;
}

function timeOutsideJobs(query: QueryMetrics, ms: number, inJobs: TimePart[]): TimePart[] {
  const { compileMs, timeSpent, failedTriesMs = 0, startMs, localTime } = query.recorded;
  const has = (phase: string): boolean => inJobs.some((part) => part.phase === phase && part.ms);
  const spent: TimeSpent = { compile: compileMs, ...timeSpent };
  const stated = (...phases: (keyof TimeSpent)[]): TimePart[] =>
    phases.map((phase) => ({ phase, ms: spent[phase] ?? 0 }));
  const before = [
    ...stated('compile', 'lock', 'session', 'splits'),
    { phase: 'retry' as const, ms: has('retry') ? 0 : failedTriesMs },
  ];
  const after = stated('statistics', 'commit', 'fetch');
  const beforeMs = localTime ? undefined : elapsed(startMs, minOf(query.jobs.map(startOf)));
  if (beforeMs === undefined || lacksJobs(query)) {
    const gaps = has('between-jobs') ? [] : stated('between-jobs');
    const known = [...before, ...gaps, ...after];
    const untimed = sharedByCpu(query, Math.max(0, ms - totalMs(known)));
    return filling(ms, [...known, ...untimed], { phase: 'unaccounted' });
  }
  // Before a MapReduce job, the client computes its splits.
  const launch = engineOf(query).job === 'dag' ? 'session' : 'splits';
  const isEnded = query.status === 'succeeded';
  return [
    ...filling(Math.min(ms, beforeMs), before, { phase: launch }),
    ...filling(Math.max(0, ms - beforeMs), after, {
      phase: isEnded ? (outputOf(query) ? 'commit' : 'fetch') : 'unaccounted',
    }),
  ];
}

/** The closing lines of a console give only each job's CPU time. */
function sharedByCpu({ jobs }: QueryMetrics, ms: number): TimePart[] {
  const cpuMs = sumOf(jobs.map(({ counters }) => counters.CPU_MILLISECONDS));
  if (!cpuMs || jobs.some(({ durationMs }) => durationMs !== undefined)) return [];
  return jobs.map((job) => ({
    phase: 'stage',
    ms: (ms * (job.counters.CPU_MILLISECONDS ?? 0)) / cpuMs,
    job,
  }));
}

function asStatistics(part: TimePart): TimePart {
  const { phase, stage } = part;
  return phase === 'stage' && stage && gathersStatistics(stage)
    ? { ...part, phase: 'statistics' }
    : part;
}

/** One part for each stage and phase. Other phases are added up over the jobs. */
function merged(parts: TimePart[]): TimePart[] {
  const ofPhases = groupBy(
    parts.filter(({ ms }) => ms > 0),
    ({ phase }) => phase,
  );
  return [...ofPhases].flatMap(([phase, ofPhase]) => {
    const isOwn = phase === 'stage' || phase === 'unaccounted';
    const places = groupBy(ofPhase, ({ stage, job }) => stage ?? (isOwn ? job : undefined));
    return [...places.values()].map((same) => {
      const { job, stage } = same[0] as TimePart;
      const hasOneJob = same.every((part) => part.job === job);
      return { phase, ms: totalMs(same), job: hasOneJob ? job : undefined, stage };
    });
  });
}

function inWholeMs(parts: TimePart[], durationMs: number): TimePart[] {
  const [, ...smaller] = parts.sort((a, b) => b.ms - a.ms);
  const rounded = smaller.map((part) => ({ ...part, ms: Math.floor(part.ms) }));
  const largest = { ...(parts[0] as TimePart), ms: durationMs - totalMs(rounded) };
  return [largest, ...rounded.filter(({ ms }) => ms > 0)];
}
