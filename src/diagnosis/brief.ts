import { fieldsOnDemand } from '../model/on-demand.js';
import type { JobReport, QueryReport } from './report.js';

const OF_QUERY = ['time', 'timeNote', 'settings', 'withheld', 'predicted'] as const;
const OF_JOB = ['criticalPath', 'counters', 'stages'] as const;
const queryWith = fieldsOnDemand<QueryReport, (typeof OF_QUERY)[number]>(OF_QUERY);
const jobWith = fieldsOnDemand<JobReport, (typeof OF_JOB)[number]>(OF_JOB);

/** A brief report that is as good as a full one. The first look at what it lacks has the run judged again. */
export function withDetailsOnDemand(
  brief: QueryReport,
  judgeInFull: () => QueryReport,
): QueryReport {
  const { time, timeNote, settings, withheld, predicted, ...rest } = brief;
  let known: QueryReport | undefined;
  const full = (): QueryReport => {
    known ??= judgeInFull();
    return known;
  };
  rest.jobs = rest.jobs.map(({ criticalPath, counters, stages, ...job }, at) =>
    jobWith(job, () => full().jobs[at] as JobReport),
  );
  return queryWith(rest, full);
}
