import { FEW } from '../diagnosis/diagnose-table.js';
import { type FailOn, subjectFails } from '../diagnosis/gate.js';
import type { QueryReport, Ranking, Report } from '../diagnosis/report.js';
import { rankOf, worst } from '../diagnosis/severity.js';
import { groupBy } from '../model/index.js';
import type { RenderOptions } from './options.js';
import { type Subject, subjectsOf } from './subjects.js';

/** Fewer queries than this are easy to read without a ranking. */
const RANKED_FROM = 3;
const TOP_IN_FULL = 5;
const OTHERS_IN_FULL = 2;

/** The ranking, unless there are only a few queries, with no failure and no figure to rank them by. */
export function rankingToShow({ queries, ranking }: Report): Ranking | undefined {
  const hasTrend = ranking?.queries.some(({ trend }) => trend.length >= RANKED_FROM);
  if (!ranking || (queries.length < RANKED_FROM && !hasTrend)) return undefined;
  // A script's statements have nothing to be ranked by, and each finding is a line to change.
  if (queries.every(hasNotRun) && queries.some(isReviewed) && !isCut(ranking)) return undefined;
  const hasFigures = ranking.gbHours !== undefined || ranking.gain.ms !== undefined;
  const isTelling =
    hasFigures || hasTrend || ranking.failures.length > 0 || ranking.sort !== 'gain';
  return isTelling || queries.length > FEW || isCut(ranking) ? ranking : undefined;
}

/** The queries that a report for people shows in full: a few, or the top of the ranking. */
export function queriesInFull(report: Report, verbose: boolean): QueryReport[] {
  const { queries } = report;
  if (verbose || queries.length < RANKED_FROM) return queries;
  const ranking = rankingToShow(report);
  const telling = queries.filter(hasNews);
  if (!ranking) return telling.length > 0 ? telling : queries;
  if (telling.length <= FEW && !isCut(ranking)) return telling;
  return rankedRuns(report).filter(hasNews).slice(0, TOP_IN_FULL);
}

/** A statement of a script that has not run. Its low findings are low only for lack of sizes. */
export function isReviewed(query?: QueryReport): boolean {
  return !!query && hasNotRun(query) && query.findings.some(({ file }) => file);
}

/** Somebody who asks about one thing wants its best lead, however small, and what it does now. */
export function showsLowFindings(
  report: Report,
  { query, severity }: Subject,
  all: Subject[],
): boolean {
  const isAskedAbout = all.length === 1 || (!!query && report.queries.length === 1);
  const isLive = !!query?.findings.some(({ rule }) => rule === 'live-application');
  return isReviewed(query) || isLive || (isAskedAbout && severity === 'low');
}

/** `run`, or `statement` in the review of a script. */
export function nounOfRuns({ queries }: Report): string {
  return queries.every(hasNotRun) ? 'statement' : 'run';
}

export function hasNotRun({ status, durationMs, jobs }: QueryReport): boolean {
  return status === undefined && durationMs === undefined && jobs.length === 0;
}

/** The queries that fail the gate and are not among those `shown`. */
export function otherFailures(report: Report, shown: QueryReport[], failOn: FailOn): QueryReport[] {
  const seen = new Set(shown);
  return report.queries.filter((query) => !seen.has(query) && subjectFails(query, failOn));
}

/** For formats with more room than text: also all queries that fail the gate. */
export function subjectsInFull(report: Report, { failOn, verbose }: RenderOptions): Subject[] {
  const shown = queriesInFull(report, verbose);
  return worstFirst(report, [...shown, ...otherFailures(report, shown, failOn)], failOn);
}

/** These queries and every JVM, host and table: by the gate, then severity, then the ranking. */
export function worstFirst(report: Report, queries: QueryReport[], failOn: FailOn): Subject[] {
  const places = new Map(report.ranking?.queries.map(({ id }, place) => [id, place]));
  const placeOf = ({ query }: Subject): number => places.get(query?.id ?? '') ?? places.size;
  // The only query is what the user asked about, so it comes before any minor finding.
  const rank = ({ query, severity }: Subject): number =>
    rankOf(query && report.queries.length === 1 ? worst([severity, 'low']) : severity);
  return subjectsOf(report, queries).sort(
    (a, b) =>
      Number(fails(b, failOn)) - Number(fails(a, failOn)) ||
      rank(b) - rank(a) ||
      (a.findings.length > 0 ? placeOf(a) - placeOf(b) : 0),
  );
}

/** JVMs, hosts and tables without findings, if they are too many to read, or would bury a query. */
export function manyQuiet(subjects: Subject[]): Subject[] {
  const quiet = subjects.filter(({ query, findings }) => !query && findings.length === 0);
  return quiet.length > (subjects.some(({ query }) => query) ? OTHERS_IN_FULL : FEW) ? quiet : [];
}

/** JVMs, hosts and tables with findings, beyond the worst few, where they or the runs are many. */
export function beyondTheWorst(report: Report, subjects: Subject[]): Subject[] {
  const hasManyRuns = report.queries.length > FEW;
  const others = subjects.filter(({ query, findings }) => !query && findings.length > 0);
  return [...groupBy(others, ({ kind }) => kind).values()].flatMap((all) =>
    hasManyRuns ? all.slice(OTHERS_IN_FULL) : all.length > FEW ? all.slice(TOP_IN_FULL) : [],
  );
}

function rankedRuns({ queries, ranking }: Report): QueryReport[] {
  const byId = new Map(queries.map((query) => [query.id, query]));
  return ranking?.queries.flatMap(({ id }) => byId.get(id) ?? []) ?? [];
}

/** The user asked for fewer rows than would be shown anyway. */
function isCut({ queries, distinctQueries }: Ranking): boolean {
  return queries.length < Math.min(distinctQueries, FEW);
}

/** A statement that ran no job and has no finding, such as DDL, has nothing to show. */
function hasNews({ jobs, findings, status = 'succeeded' }: QueryReport): boolean {
  return jobs.length > 0 || findings.length > 0 || status !== 'succeeded';
}

export function fails(subject: Subject, failOn: FailOn): boolean {
  return subjectFails(subject.query ?? subject, failOn);
}
