import { engineOf } from '../engines/index.js';
import { wasRunAgain } from '../join/tries.js';
import { groupBy, type Job, type Query, WRITTEN_TABLE } from '../model/index.js';
import { fingerprint } from '../sql/fingerprint.js';
import { memoise } from './memoise.js';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const CHANGING = new RegExp(
  [
    // A UUID or hash, then a date with its time, then any long number.
    UUID,
    String.raw`(?<![a-z\d])(?=[a-f]{0,63}\d)[a-f\d]{8,64}(?![a-z\d])`,
    String.raw`\d{4}[-/_.]\d\d?(?!\d)(?:[-/_.]\d\d?(?!\d)(?:[T _/-]\d\d(?:[:._-]?\d\d){0,2}(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?)?`,
    String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}`,
    String.raw`\d\d?:\d\d(?::\d\d)?`,
    String.raw`\d{4,}`,
  ].join('|'),
  'gi',
);

const HOUR = String.raw`(?:[01]?\d|2[0-4])`;
const DAY = String.raw`(?<!\d)(?:(?:19|20)\d\d[-_]?|\d\d)(?:0[1-9]|1[0-2])[-_]?(?:0[1-9]|[12]\d|3[01])`;
/** The hour that follows a day, as in `tmp_20240311_09`, or a word for it, as in `tmp_hr09`. */
const HOURLY = String.raw`(?:${DAY}(?:[-_ .]{1,2}|[-_]?(?:t|hh?|hr|hour)[-_=]?)${HOUR}(?:[-_:]?[0-5]\d){0,2}h?|(?<![a-z])(?:(?:hh|hr|hour)[-_=]?${HOUR}|h[0-2]\d))(?![a-z\d]|[:.]\d)`;
const IDS = new RegExp(`${UUID}|${HOURLY}|${CHANGING.source}`, 'gi');

/** Names that a tool makes up when the user gives none, once their ids are gone. */
const MADE_UP =
  /^(?:.*_#_#(?::\d+|:#)?|HIVE-#|(?:stream)?job_?#(?:_#)*(?:\.jar)?|PigLatin:DefaultJobName|N\/A|[^\p{L}]*)$/iu;
const SQL = /^\s*(?:select|with|from|insert|create|update|delete|merge|analyze)\s/i;
/** Hive names a job after its text, without the middle (`Utilities.abbreviate`). */
const SHORTENED = /^(.*?)\.{3,}(.*)$/s;

/** Without dates, ids and long numbers. The subjects in version 1 baselines depend on this. */
export function withoutDates(name: string): string {
  return name.replace(CHANGING, '#');
}

/** `load_20240501_09` becomes `load_#`. Short numbers stay: `q21` and `q50` are two queries. */
export function withoutIds(name: string): string {
  return name.replace(IDS, '#');
}

/** Hive ends a job's name with its stage. */
export function withoutStage(name: string): string {
  return name.replace(/ ?\(Stage-\d+\)$/, '');
}

/** Something that stays the same from one run of a query to the next, and differs for others. */
export interface Mark {
  kind: 'text' | 'name' | 'dag';
  value: string;
}

/** The evidence of which query a run is, the strongest first. A run may have none. */
export const marksOf = memoise((query: Query): Mark[] =>
  [textMark(query), ...marksOfJobs(query.jobs)].filter((mark) => mark !== undefined),
);

/** The marks that a run has without its text, as when its configuration is missing. */
export function marksOfJobs(all: readonly Job[]): Mark[] {
  const jobs = all.filter((job) => job.status === 'succeeded' || !wasRunAgain(job, all));
  const name = withoutStage(jobs.find((job) => job.name)?.name ?? '');
  const shape = jobs.map(shapeOf).join('; ');
  const readsKnownTables = jobs.some(
    (job) => engineOf(job).job === 'dag' && job.stages.some(({ tables }) => tables?.length),
  );
  const dag: Mark[] = readsKnownTables ? [{ kind: 'dag', value: shape }] : [];
  const [, start, end = ''] = SHORTENED.exec(name) ?? [];
  // Many queries begin and end alike, so a shortened text counts only with the shape.
  if (start !== undefined)
    return [{ kind: 'name', value: `${fragmentsOf(start, end)} ${shape}` }, ...dag];
  if (SQL.test(name) && !name.includes('--'))
    return [{ kind: 'text', value: keyOfText(name) }, ...dag];
  return isMadeUp(name) ? dag : [{ kind: 'name', value: withoutIds(name) }, ...dag];
}

export function isMadeUp(jobName: string): boolean {
  return MADE_UP.test(withoutDates(withoutStage(jobName)));
}

/** What stays the same from one run of a query to the next. Absent without any evidence. */
export function runKey(query: Query): string | undefined {
  return marksOf(query)[0]?.value;
}

/** As `runKey`, but a run that shows less takes the key of the only query that shares its mark. */
export function runKeys(queries: readonly Query[]): Map<Query, string | undefined> {
  return keysOf(queries, marksOf);
}

/** As `runKeys`, for runs of which only the marks are known. */
export function keysOf<Run>(
  runs: readonly Run[],
  marksIn: (run: Run) => Mark[],
): Map<Run, string | undefined> {
  const marks = runs.map(marksIn);
  const keys = new Map<Run, string | undefined>();
  for (const [at, run] of runs.entries()) keys.set(run, marks[at]?.[0]?.value);
  if (marks.every(([strongest]) => strongest?.kind === 'text')) return keys;
  const all = runs.map((run, at) => {
    const [strongest, ...weaker] = marks[at] ?? [];
    return { run, key: strongest?.value, hasText: strongest?.kind === 'text', weaker };
  });
  const weak = all.flatMap(({ key, weaker }) => weaker.map(({ value }) => ({ value, key })));
  const owners = new Map(
    [...groupBy(weak, ({ value }) => value)].map(([value, ofMark]) => [
      value,
      [...new Set(ofMark.map(({ key }) => key))],
    ]),
  );
  const textKeys = new Set(all.filter(({ hasText }) => hasText).map(({ key }) => key));
  for (const { run, key = '' } of all.filter(({ hasText }) => !hasText)) {
    const candidates = owners.get(key) ?? [];
    const withText = candidates.filter((each) => textKeys.has(each));
    const [only, second] = withText.length > 0 ? withText : candidates;
    if (only && !second) keys.set(run, only);
  }
  return keys;
}

function textMark({ text }: Query): Mark | undefined {
  const value = text && keyOfText(text);
  return value ? { kind: 'text', value } : undefined;
}

function keyOfText(text: string): string {
  return withoutIds(fingerprint(text));
}

/** The cut can fall inside a date or a literal. A name has no line ends to close a comment. */
function fragmentsOf(start: string, end: string): string {
  const before = start.replaceAll('--', '').replace(/\d[\d_-]*$/, '');
  const after = end.replace(/^.*['"]|^[\d_-]+/s, '');
  return `${keyOfText(before)} ... ${keyOfText(after)}`;
}

/** Its stages with the tables and stages that each reads, and the tables that it writes. */
function shapeOf({ engine, stages, counters = {} }: Job): string {
  const parts = (engineOf({ engine }).job === 'dag' ? stages : []).map(
    ({ name, tables = [], edges = [] }) => {
      const inputs = [...tables.map(withoutIds), ...edges.map(({ from }) => from)];
      return `${name}(${inputs.sort().join(', ')})`;
    },
  );
  const written = Object.keys(counters).flatMap((name) => WRITTEN_TABLE.exec(name)?.[1] ?? []);
  return [...parts.sort(), ...written.map((table) => `> ${withoutIds(table)}`).sort()].join(' ');
}
