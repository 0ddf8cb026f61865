import { formatDuration, isAtLeast, MINUTE, plural, SECOND } from '../../diagnosis/api.js';
import type { CriticalPathReport, QueryReport } from '../../diagnosis/report.js';
import { type Subject, TOO_SMALL, titleOf, unprovenLabel } from '../subjects.js';
import { clip, describePlace, describeRun } from '../wording.js';
import { writeEvidence } from './findings.js';
import type { Page } from './page.js';

const GAP = '   ';
const VERDICT_WIDTH = 'NO FINDINGS'.length;
const MAX_STAGES_LENGTH = 3;

/** What the subject is, how it ran, and its severity. */
export function writeHeader(page: Page, subject: Subject, verbose: boolean): void {
  const { query, facts } = subject;
  const room = page.width - VERDICT_WIDTH - 2;
  // A shortened id or path is useless.
  const title = query?.name ? clip(query.name, room) : titleOf(subject);
  const run = query ? describeRun(query) : [];
  const beside = [title, ...run].join(GAP).length <= room ? run.splice(0) : [];
  page.gap();
  page.spread(
    0,
    [[title, page.paint.bold], ...beside.map((part) => GAP + part)],
    unprovenLabel(subject)?.toUpperCase() ?? page.badge(subject.severity, 0),
  );
  page.flow(0, query?.name ? [...run, query.id] : run, GAP, page.paint.dim);
  if (subject.versionNote) page.paragraph(0, subject.versionNote, page.paint.dim);
  writeEvidence(page, facts, 0);
  if (query?.tooSmall) page.paragraph(0, TOO_SMALL, page.paint.dim);
  for (const line of query ? whereTimeWent(query, verbose) : [])
    page.paragraph(0, line, page.paint.dim);
}

function whereTimeWent(query: QueryReport, verbose: boolean): string[] {
  // With only a map and a reduce side, the critical path is obvious.
  const paths = query.jobs.flatMap(({ criticalPath, stages }) =>
    criticalPath && (verbose || stages.length > 2) ? describePath(criticalPath) : [],
  );
  // No finding explains the duration, so at least show which stages took longest.
  const isUnexplained = !isAtLeast(query.severity, 'moderate') && (query.durationMs ?? 0) >= MINUTE;
  return paths.length === 0 && isUnexplained ? describeLongest(query) : paths;
}

function describePath({ stages, workMs, containersMs, inputMs }: CriticalPathReport): string {
  const waits = Object.entries({ containers: containersMs, input: inputMs })
    .filter(([, ms]) => ms >= SECOND)
    .map(([awaited, ms]) => `, ${formatDuration(ms)} waiting for ${awaited}`);
  return `Critical path ${stages.join(' > ')}: ${formatDuration(workMs)} working${waits.join('')}`;
}

function describeLongest({ jobs }: QueryReport): string[] {
  const timed = jobs.flatMap(({ id, planStage, stages }) =>
    stages.flatMap(({ name, tasks, durationMs }) => {
      const place = describePlace({
        job: jobs.length > 1 ? id : undefined,
        planStage,
        stage: name,
      });
      return durationMs ? { place, tasks, durationMs } : [];
    }),
  );
  const longest = timed
    .sort((a, b) => b.durationMs - a.durationMs)
    .slice(0, MAX_STAGES_LENGTH)
    .map(({ place, tasks, durationMs }) => {
      const size = tasks ? ` (${plural(tasks, 'task')})` : '';
      return `${place} took ${formatDuration(durationMs)}${size}`;
    });
  return longest.length > 1 ? [`Longest stages: ${longest.join(', ')}`] : [];
}
