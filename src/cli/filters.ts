import { type Command, InvalidArgumentError } from 'commander';
import type { QueryFilter } from '../diagnosis/query-filter.js';
import { HOUR, MINUTE } from '../model/index.js';
import { collect } from './inputs.js';

const DAY = 24 * HOUR;
const AGE_UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const DATE_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export interface FilterFlags {
  since?: number;
  until?: number;
  user?: string[];
  queue?: string[];
  query?: string[];
  top?: number;
}

export function addFilterOptions(command: Command): Command {
  return command
    .option(
      '--since <time>',
      'only queries started since: 2024-05-01, 2024-05-01T06:00 (UTC), 12h or 7d',
      (text) => parseTime(text, 0),
    )
    .option('--until <time>', 'only queries started until; a date includes that day', (text) =>
      parseTime(text, DAY - 1),
    )
    .option('--user <name>', "only this user's queries", collect)
    .option('--queue <name>', 'only queries in this queue or below it', collect)
    .option('--query <id>', 'only this query, by its id or that of one of its jobs', collect)
    .option('--top <count>', 'rows in the ranking (default: 10)', parseCount);
}

export function selectionOf({ since, until, user, queue, query, top }: FilterFlags): QueryFilter {
  return { sinceMs: since, untilMs: until, users: user, queues: queue, ids: query, top };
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

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}
