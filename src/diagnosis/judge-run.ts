import type { QueryMetrics } from '../metrics/index.js';
import { type Bill, billOf } from './bill.js';
import { diagnoseQuery, type OtherRuns } from './diagnose-query.js';
import type { Policy } from './policy.js';
import type { QueryReport } from './report.js';

/** How much is worked out of a run: a brief report, a full one, or also what a store needs. */
export type Depth = 'brief' | 'full' | 'store';

/** All that needs the tasks of a run and the rules, as plain data. */
export interface Judged {
  report: QueryReport;
  /** For a store, which joins records job by job: each job's cost, and how many of its tasks the input listed. */
  jobs?: { cost?: Bill; tasks: number }[];
}

export function judgeRun(
  query: QueryMetrics,
  others: OtherRuns,
  policy: Policy,
  depth: Depth,
): Judged {
  const report = diagnoseQuery(query, others, policy, { isBrief: depth === 'brief' });
  if (depth !== 'store') return { report };
  const jobs = query.jobs.map((job) => ({
    cost: billOf([job], policy.cluster),
    tasks: job.stages.reduce((sum, { tasks }) => sum + tasks.length, 0),
  }));
  return { report, jobs };
}
