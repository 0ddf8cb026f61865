import { type Severity, type StageMetrics, worst } from '../../diagnosis/api.js';
import type { Finding } from '../../diagnosis/report.js';

export function labelOf({ name, job }: StageMetrics): string {
  if (job.query.jobs.length === 1) return name;
  const { planStage, id } = job.recorded;
  // The end of an id is what tells a query's jobs apart.
  return `${planStage ?? `Job ${id?.split('_').at(-1) ?? job.query.jobs.indexOf(job) + 1}`} ${name}`;
}

/** The stages of most `concern`, then of most container time, in their own order. */
export function costliest(
  stages: readonly StageMetrics[],
  count: number,
  concern: (stage: StageMetrics) => number = () => 0,
): StageMetrics[] {
  const size = (stage: StageMetrics): number => stage.containerMs ?? stage.durationMs ?? 0;
  const kept = new Set(
    stages.toSorted((a, b) => concern(b) - concern(a) || size(b) - size(a)).slice(0, count),
  );
  return stages.filter((stage) => kept.has(stage));
}

export function severityAt({ name, job }: StageMetrics, findings: Finding[]): Severity {
  const here = findings.filter(
    (finding) => finding.stage === name && finding.job === job.recorded.id,
  );
  return worst(here.map(({ severity }) => severity));
}
