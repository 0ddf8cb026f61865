import { maxOf, sumOf } from '../metrics/index.js';
import { groupBy, plural } from '../model/index.js';
import type { Finding, Place } from './report.js';

const NAMED_STAGES = 3;

/** Makes one finding of those that give several stages the same cause and remedy. The first speaks for all. */
export function foldFindings(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const families: Finding[][] = [];
  for (const finding of findings) {
    if (finding.explainedBy) families.at(-1)?.push(finding);
    else families.push([finding]);
  }
  return [...groupBy(families, ([head]) => head && keyOf(head)).values()].flatMap((alike) =>
    [...groupBy(alike.flat(), keyOf).values()].map(fold),
  );
}

/** The figures in the advice may differ. A statement is for its own stage. */
function keyOf(finding: Finding): unknown {
  const { rule, cause, stage, advice = '', statements, explainedBy } = finding;
  const remedy = advice
    .replace(/\d[\d,.]*(?: ?[KMGT]?i?B\b|[a-z]{1,2}\b)?/g, '')
    .replace(/ +/g, ' ');
  return stage ? JSON.stringify([rule, cause, remedy, statements, explainedBy]) : finding;
}

function fold(alike: Finding[]): Finding {
  const [first, ...others] = alike as [Finding, ...Finding[]];
  if (others.length === 0) return first;
  // The stages of one job may run side by side, so their gains in time do not add up.
  const byJob = [...groupBy(alike, ({ job, planStage }) => job ?? planStage).values()];
  const ms = sumOf(byJob.map((ofJob) => maxOf(ofJob.map(({ gain }) => gain?.ms))));
  const gbHours = sumOf(alike.map(({ gain }) => gain?.gbHours));
  const names = others.slice(0, NAMED_STAGES).map((other) => nameOf(other, first));
  const rest = others.length > NAMED_STAGES ? ' and others' : '';
  return {
    ...first,
    summary: `${first.summary} Likewise in ${plural(others.length, 'more stage')}: ${names.join(', ')}${rest}.`,
    gain: (ms ?? gbHours) ? { ms: coarse(ms), gbHours: coarse(gbHours) } : first.gain,
    alsoIn: others.map(({ job, planStage, stage, severity }) => ({
      job,
      planStage,
      stage,
      severity,
    })),
  };
}

function nameOf({ job, planStage, stage }: Place, first: Place): string {
  const isSameJob = job === first.job && planStage === first.planStage;
  return [!isSameJob && (planStage ?? job), stage].filter(Boolean).join(' ');
}

function coarse(value?: number): number | undefined {
  return value && Number(value.toPrecision(2));
}
