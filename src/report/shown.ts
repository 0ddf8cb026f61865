import { type FailOn, subjectFails } from '../diagnosis/gate.js';
import type { QueryReport, Ranking, Report } from '../diagnosis/report.js';
import { rankOf } from '../diagnosis/severity.js';
import type { RenderOptions } from './options.js';
import { type Subject, subjectsOf } from './subjects.js';

/** Fewer queries than this are easy to read without a ranking. */
const RANKED_FROM = 3;
/** Up to this many are all shown in full. */
const FEW = 10;
const TOP_IN_FULL = 5;

/** The ranking, unless there are only a few queries and no figure to rank them by. */
export function rankingToShow({ queries, ranking }: Report): Ranking | undefined {
  if (!ranking || queries.length < RANKED_FROM) return undefined;
  const hasFigures = ranking.gbHours !== undefined || ranking.gain.ms !== undefined;
  return hasFigures || queries.length > FEW || isCut(ranking) ? ranking : undefined;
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

/** The queries that fail the gate and are not among those `shown`. */
export function otherFailures(report: Report, shown: QueryReport[], failOn: FailOn): QueryReport[] {
  const seen = new Set(shown);
  return report.queries.filter((query) => !seen.has(query) && subjectFails(query, failOn));
}

/** For formats with more room than text: also the top `ranked` queries, and all that fail the gate. */
export function subjectsInFull(
  report: Report,
  { failOn, verbose }: RenderOptions,
  ranked = 0,
): Subject[] {
  const top = rankedRuns(report).slice(0, ranked);
  const shown = [...new Set([...top, ...queriesInFull(report, verbose)])];
  return worstFirst(report, [...shown, ...otherFailures(report, shown, failOn)], failOn);
}

/** These queries and every JVM, host and table: by the gate, then severity, then the ranking. */
export function worstFirst(report: Report, queries: QueryReport[], failOn: FailOn): Subject[] {
  const places = new Map(report.ranking?.queries.map(({ id }, place) => [id, place]));
  const placeOf = ({ query }: Subject): number => places.get(query?.id ?? '') ?? places.size;
  return subjectsOf(report, queries).sort(
    (a, b) =>
      Number(fails(b, failOn)) - Number(fails(a, failOn)) ||
      rankOf(b.severity) - rankOf(a.severity) ||
      (a.findings.length > 0 ? placeOf(a) - placeOf(b) : 0),
  );
}

/** JVMs, hosts and tables without findings, if they are too many to read, as in a whole warehouse. */
export function manyQuiet(subjects: Subject[]): Subject[] {
  const quiet = subjects.filter(({ query, findings }) => !query && findings.length === 0);
  return quiet.length > FEW ? quiet : [];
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

function fails(subject: Subject, failOn: FailOn): boolean {
  return subjectFails(subject.query ?? subject, failOn);
}
