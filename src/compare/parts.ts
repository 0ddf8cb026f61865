import type { Finding } from '../diagnosis/report.js';
import type { JobMetrics } from '../metrics/index.js';
import type { JobComparison, QueryComparison, Sides } from './comparison.js';
import { changeOf, isWhole, onlySide, type Pair, pairBy } from './pairs.js';
import { jobName } from './settings.js';

export function compareJob(job: Pair<JobMetrics>, noise: number): JobComparison {
  const stages = { before: job.before?.stages ?? [], after: job.after?.stages ?? [] };
  return {
    name: jobName((job.after ?? job.before) as JobMetrics),
    before: job.before?.recorded.id,
    after: job.after?.recorded.id,
    only: onlySide(job),
    durationMs: changeOf(job, (each) => each.durationMs, noise),
    containerMs: changeOf(job, (each) => each.containerMs, noise),
    stages: pairBy(stages, ({ name }) => name).map((stage) => ({
      name: (stage.after ?? stage.before)?.name ?? '',
      only: onlySide(stage),
      tasks: changeOf(stage, (each) => each.taskCount, 0),
      durationMs: changeOf(stage, (each) => each.durationMs, noise),
      containerMs: changeOf(stage, (each) => each.containerMs, noise),
      inputBytes: changeOf(stage, (each) => each.inputBytes, noise),
    })),
  };
}

export function compareFindings(
  findings: Sides<Finding[]>,
  jobs: Pair<JobMetrics>[],
): QueryComparison['findings'] {
  const placeOf = ({ job }: Finding): number =>
    jobs.findIndex(
      ({ before, after }) => job && [before, after].some((each) => each?.recorded.id === job),
    );
  const pairs = pairBy(findings, (finding) =>
    [finding.rule, finding.cause, placeOf(finding), finding.stage].join('\n'),
  );
  return {
    went: pairs.flatMap(({ before, after }) => (after ? [] : (before ?? []))),
    came: pairs.flatMap(({ before, after }) => (before ? [] : (after ?? []))),
    stayed: pairs.filter(isWhole).map(({ before, after }) => ({ ...after, was: before.severity })),
  };
}
