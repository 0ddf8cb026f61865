import { type Command, InvalidArgumentError, Option } from 'commander';
import { didYouMean } from '../config/suggest.js';
import { allDiagnosed } from '../diagnosis/diagnose.js';
import { isAskedFor, type QueryFilter } from '../diagnosis/query-filter.js';
import { SORT_ORDERS } from '../diagnosis/ranking.js';
import type { Analysis, SortOrder } from '../diagnosis/report.js';
import { measureQuery, withOrigin } from '../metrics/index.js';
import { DAY, HOUR, MINUTE, plural, type Query, type Status } from '../model/index.js';
import { UserError } from '../model/user-error.js';
import { collect, parseCount } from './inputs.js';
import { complain } from './terminal.js';

const STATUSES: Status[] = ['succeeded', 'failed', 'killed', 'incomplete'];
const AGE_UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const DATE_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export interface FilterFlags {
  since?: number;
  until?: number;
  user?: string[];
  queue?: string[];
  query?: string[];
  status?: Status[];
  rule?: string[];
  sort?: SortOrder;
  top?: number;
}

export function addTimeOptions(command: Command): Command {
  return command
    .option(
      '--since <time>',
      'only queries started since: 2024-05-01, 2024-05-01T06:00 (UTC), 12h or 7d',
      (text) => parseTime(text, 0),
    )
    .option('--until <time>', 'only queries started until; a date includes that day', (text) =>
      parseTime(text, DAY - 1),
    );
}

export function addFilterOptions(command: Command): Command {
  return addTimeOptions(command)
    .option('--user <name>', "only this user's queries", collect)
    .option('--queue <name>', 'only queries in this queue or below it', collect)
    .option(
      '--query <id>',
      'only this query, by its name, its id or that of its application, job or DAG',
      collect,
    )
    .option('--status <status>', `only runs that are ${STATUSES.join(', ')}`, collectStatuses)
    .option('--rule <rule>', 'only runs with a finding of this rule or cause', collect)
    .addOption(
      new Option('--sort <order>', 'the largest first (default: gain)').choices(SORT_ORDERS),
    )
    .option('--top <count>', 'rows in the ranking (default: 10)', parseCount);
}

export function selectionOf(flags: FilterFlags): QueryFilter {
  const { since, until, user, queue, query, status, rule, sort, top } = flags;
  return {
    sinceMs: since,
    untilMs: until,
    users: user,
    queues: queue,
    ids: query,
    statuses: status,
    rules: rule,
    sort,
    top,
  };
}

/** Filters that match nothing are a mistake. But it is good news if no run has failed, or has some finding. */
export function checkSelection(
  { report, model }: Analysis,
  ruleIds: string[],
  flags: FilterFlags,
): void {
  const isCause = (name: string): boolean =>
    allDiagnosed(report).some(({ findings }) => findings.some(({ cause }) => cause === name));
  const unknown = flags.rule?.find((name) => !ruleIds.includes(name) && !isCause(name));
  if (unknown)
    throw new UserError(
      `--rule ${unknown}: no such rule, and no finding has this cause${didYouMean(unknown, ruleIds)}`,
    );
  const filter = selectionOf(flags);
  mentionKilled(model.queries, filter);
  if (report.queries.length > 0 || model.queries.length === 0) return;
  const message = `no query matches the filters (${model.queries.length} read)`;
  if (!model.queries.some((query) => isAskedFor(withOrigin(query), filter)))
    throw new UserError(message);
  complain(message);
}

/** Somebody who asks what failed also wants to know of the runs that were killed. */
function mentionKilled(queries: readonly Query[], filter: QueryFilter): void {
  if (!filter.statuses?.includes('failed') || filter.statuses.includes('killed')) return;
  const { length } = queries.filter(
    (query) => isAskedFor(withOrigin(query), filter) && measureQuery(query).status === 'killed',
  );
  if (length > 0)
    complain(
      `${plural(length, 'killed run is', 'killed runs are')} left out: use --status failed,killed`,
    );
}

function collectStatuses(text: string, earlier: Status[] = []): Status[] {
  const named = text.split(',').map((name) => {
    const status = STATUSES.find((each) => each === name.trim().toLowerCase());
    if (!status) throw new InvalidArgumentError(`Expected one of ${STATUSES.join(', ')}.`);
    return status;
  });
  return [...earlier, ...named];
}

/** A date without a time stands for the moment `msIntoDay` after its midnight. */
function parseTime(text: string, msIntoDay: number): number {
  const [, count, unit = ''] = /^(\d+)([mhdw])$/.exec(text) ?? [];
  if (count) return Date.now() - Number(count) * (AGE_UNITS[unit] as number);
  const [, date, time, zone = 'Z'] = DATE_TIME.exec(text) ?? [];
  const ms = Date.parse(`${date}T${time ?? '00:00'}${zone}`);
  // `Date` would take 30 February for a day in March.
  if (!date || Number.isNaN(ms) || !new Date(date).toISOString().startsWith(date))
    throw new InvalidArgumentError('Expected 2024-05-01, 2024-05-01T06:00 or an age such as 7d.');
  return time ? ms : ms + msIntoDay;
}
