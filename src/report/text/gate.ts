import { type FailOn, failsGate } from '../../diagnosis/gate.js';
import type { QueryReport, Report } from '../../diagnosis/report.js';
import { formatNumber, plural } from '../../model/index.js';
import type { RenderOptions } from '../options.js';
import { otherFailures } from '../shown.js';
import { describeBaseline, describeEntry, describeGate } from '../summary.js';
import type { Page } from './page.js';

const LISTED = 10;

/** What was left out, so that a short report never hides why the gate failed. */
export function writeOmitted(
  page: Page,
  report: Report,
  shown: QueryReport[],
  failOn: FailOn,
): void {
  if (shown.length === report.queries.length) return;
  const failures = otherFailures(report, shown, failOn);
  if (failures.length > 0) {
    page.gap();
    page.line(0, [`Also failing the gate: ${plural(failures.length, 'run')}`, page.paint.bold]);
    writeList(
      page,
      failures.map((query) => describeFailure(query, failOn)),
      LISTED,
    );
  }
  page.gap();
  page.paragraph(
    0,
    `${shown.length} of ${plural(report.queries.length, 'run')} shown in full. Use --query ID for another, or --verbose for all.`,
    page.paint.dim,
  );
}

function describeFailure({ id, status, findings }: QueryReport, failOn: FailOn): string {
  const failing = findings.filter((finding) => failsGate(finding, failOn));
  return `${id}: ${[...new Set(failing.map(({ rule }) => rule))].join(', ') || status}`;
}

/** The last lines, where a CI log is read first. */
export function writeGate(page: Page, report: Report, { verbose, failOn }: RenderOptions): void {
  page.gap();
  if (report.baseline) {
    const { path, stale } = report.baseline;
    page.paragraph(0, `Baseline ${path}: ${describeBaseline(report)}`, page.paint.bold);
    if (stale.length > 0) page.paragraph(1, 'No longer found (--update-baseline removes them):');
    writeList(page, stale.map(describeEntry), verbose ? stale.length : LISTED);
  }
  page.paragraph(0, describeGate(report, failOn) ?? '', page.paint.bold.red);
}

function writeList(page: Page, items: string[], most: number): void {
  for (const item of items.slice(0, most)) page.paragraph(3, item);
  if (items.length > most)
    page.line(3, [`and ${formatNumber(items.length - most)} more`, page.paint.dim]);
}
