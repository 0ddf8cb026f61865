import { endedBadly, type FailOn, failsGate } from '../../diagnosis/gate.js';
import type { Finding, QueryReport, Report } from '../../diagnosis/report.js';
import { causeOfEnd } from '../../diagnosis/triage.js';
import { formatNumber, plural } from '../../model/index.js';
import type { RenderOptions } from '../options.js';
import { failureRows, filesOfRuns } from '../ranking.js';
import { nounOfRuns, otherFailures } from '../shown.js';
import { describeKinds, type Subject, titleOf } from '../subjects.js';
import {
  departuresOf,
  describeBaseline,
  describeEntry,
  describeGate,
  describeHiddenFailures,
} from '../summary.js';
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
  const examples = new Set(report.ranking && failureRows(report.ranking).map(({ id }) => id));
  const failures = otherFailures(report, shown, failOn).filter(({ id }) => !examples.has(id));
  if (failures.length > 0) {
    page.gap();
    page.line(0, [
      `Also failing the gate: ${plural(failures.length, nounOfRuns(report))}`,
      page.paint.bold,
    ]);
    const files = filesOfRuns(report);
    writeList(page, failures, (query) => describeFailure(query, failOn, files.get(query.id)));
  }
  const all = plural(report.queries.length, nounOfRuns(report));
  const isQuiet =
    shown.length === 0 && report.queries.every(({ findings }) => findings.length === 0);
  const count = isQuiet
    ? `No findings in ${all}. Use --query ID to see one,`
    : `${shown.length} of ${all} shown in full. Use --query ID for another,`;
  page.gap();
  page.paragraph(
    0,
    `${count} --format csv for a list, or --verbose for all. \`hive-doctor defaults INPUT\` finds the site settings to change.`,
    page.paint.dim,
  );
}

function describeFailure(query: QueryReport, failOn: FailOn, file?: string): string {
  const { id, status, user, findings } = query;
  const reason = endedBadly(query)
    ? `${status}, ${causeOfEnd(query)}`
    : rulesOf(findings.filter((finding) => failsGate(finding, failOn)));
  return `${id}${file ? ` in ${file}` : ''}: ${reason}${user ? ` (${user})` : ''}`;
}

/** JVMs, hosts and tables that get one line each. */
export function writeListed(page: Page, subjects: Subject[], failOn: FailOn): void {
  if (subjects.length === 0) return;
  page.gap();
  page.line(0, [`More findings in ${describeKinds(subjects)} (see --verbose)`, page.paint.bold]);
  writeList(
    page,
    subjects,
    (each) => `${titleOf(each)}: ${each.severity}, ${rulesOf(each.findings)}`,
  );
  page.paragraph(3, describeHiddenFailures(subjects, failOn) ?? '');
}

function rulesOf(findings: Finding[]): string {
  return [...new Set(findings.map(({ rule }) => rule))].join(', ');
}

/** The last lines, where a CI log is read first. */
export function writeGate(page: Page, report: Report, { verbose, failOn }: RenderOptions): void {
  page.gap();
  if (report.baseline) {
    const { path, stale } = report.baseline;
    page.paragraph(0, `Baseline ${path}: ${describeBaseline(report)}`, page.paint.bold);
    const most = verbose ? Number.POSITIVE_INFINITY : LISTED;
    writeList(page, departuresOf(report), ({ name, problem }) => `${name}: ${problem}`, most);
    if (stale.length > 0) page.paragraph(1, 'No longer found (--update-baseline removes them):');
    writeList(page, stale, describeEntry, most);
  }
  page.paragraph(0, describeGate(report, failOn) ?? '', page.paint.bold.red);
}

function writeList<Item>(
  page: Page,
  items: Item[],
  describe: (item: Item) => string,
  most = LISTED,
): void {
  for (const item of items.slice(0, most)) page.paragraph(3, describe(item));
  if (items.length > most)
    page.line(3, [`and ${formatNumber(items.length - most)} more`, page.paint.dim]);
}
