import type { Judged } from '../diagnosis/judge-run.js';
import type { JobReport, QueryReport } from '../diagnosis/report.js';
import type { RunSummary } from '../diagnosis/run-summary.js';
import type { Packed, Packer } from '../join/packer.js';
import { fieldsOnDemand } from '../model/on-demand.js';

/** Half of a report's size. Of the formats, only JSON shows them for every run. */
type Details = Pick<JobReport, 'counters' | 'stages'>;
type SlimJob = Omit<JobReport, keyof Details> & { details: Packed<Details> };

export interface SlimJudged extends Omit<Judged, 'report'> {
  report: Omit<QueryReport, 'jobs'> & { jobs: (SlimJob | JobReport)[] };
}

/** What was worked out for one run. */
export interface Verdict {
  summary?: RunSummary;
  judged?: SlimJudged;
}

export function slimJudgedOf(judged: Judged, packer: Packer): SlimJudged {
  const jobs = judged.report.jobs.map(({ counters, stages, ...job }) => ({
    ...job,
    details: packer.pack({ counters, stages }),
  }));
  return { ...judged, report: { ...judged.report, jobs } };
}

const jobWith = fieldsOnDemand<JobReport, keyof Details>(['counters', 'stages']);

/** The details of a job are unpacked each time that they are read. */
export function judgedOf(slim: SlimJudged, packer: Packer): Judged {
  const jobs = slim.report.jobs.map((job) => {
    if (!('details' in job)) return job;
    const { details, ...rest } = job;
    return jobWith(rest, () => packer.unpack(details));
  });
  return { ...slim, report: { ...slim.report, jobs } };
}
