import { type Evidence, formatEvidence, isAtLeast, plural } from '../../diagnosis/api.js';
import type { Finding } from '../../diagnosis/report.js';
import { describeGain, describePlace } from '../wording.js';
import { BADGE_WIDTH, type Page } from './page.js';

const BAR_WIDTH = 20;

/** A symptom gets its summary alone, and a low finding its name, unless `verbose`. */
export function writeFindings(page: Page, findings: Finding[], verbose: boolean): void {
  const isShown = ({ severity, explainedBy }: Finding): boolean =>
    verbose || !!explainedBy || isAtLeast(severity, 'moderate');
  for (const finding of findings.filter(isShown)) {
    if (finding.explainedBy)
      page.paragraph(3, `Also causes ${headline(finding)}: ${finding.summary}`, page.paint.dim);
    else writeFinding(page, finding);
  }
  const minor = findings.filter((finding) => !isShown(finding));
  if (minor.length === 0) return;
  page.gap();
  const rules = `${[...new Set(minor.map(({ rule }) => rule))].join(', ')} (see --verbose)`;
  if (1 + BADGE_WIDTH + rules.length <= page.width) page.line(1, page.badge('low'), rules);
  else {
    page.line(1, page.badge('low'), plural(minor.length, 'minor finding'));
    page.paragraph(3, rules);
  }
}

function headline(finding: Finding): string {
  const place = describePlace(finding);
  return place ? `${finding.rule} in ${place}` : finding.rule;
}

function writeFinding(page: Page, finding: Finding): void {
  const place = describePlace(finding);
  page.gap();
  page.spread(
    1,
    [
      page.badge(finding.severity),
      [finding.rule, page.paint.bold],
      place && `   ${place}`,
      finding.baseline ? [`   (${finding.baseline})`, page.paint.dim] : '',
    ],
    describeGain(finding.gain),
  );
  page.paragraph(3, finding.summary);
  writeEvidence(page, finding.evidence, 5);
  if (finding.advice) page.paragraph(3, finding.advice);
  for (const line of finding.statements.flatMap((statement) => statement.split('\n')))
    page.line(5, [line, page.paint.cyan]);
}

export function writeEvidence(page: Page, evidence: Evidence[], indent: number): void {
  const groups = evidence.filter(({ tasks }) => tasks !== undefined);
  const largest = Math.max(...groups.map(({ value }) => Number(value)));
  const textWidth = Math.max(...groups.map((group) => formatEvidence(group).length));
  const barWidth = Math.min(BAR_WIDTH, page.width - indent - textWidth - 13);
  for (const group of groups) {
    const bar = '▇'.repeat(
      Math.max(1, Math.round((barWidth * Number(group.value)) / largest) || 0),
    );
    page.line(indent, `${group.label}   ${formatEvidence(group).padEnd(textWidth)}   `, [
      bar,
      page.paint.dim,
    ]);
  }
  const rows = evidence
    .filter(({ tasks }) => tasks === undefined)
    .map((row) => `${row.label}: ${formatEvidence(row)}`);
  const isLong = (row: string): boolean => indent + row.length > page.width;
  page.flow(
    indent,
    rows.filter((row) => !isLong(row)),
    '   ',
    page.paint.dim,
  );
  for (const row of rows.filter(isLong)) page.paragraph(indent, row, page.paint.dim);
}
