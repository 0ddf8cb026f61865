import type { RankedQuery, Ranking } from '../../diagnosis/report.js';
import { formatNumber } from '../../model/index.js';
import {
  breakdowns,
  describeRanking,
  describeTrend,
  TALLY_HEADINGS,
  tallyCells,
  topOf,
} from '../ranking.js';
import { clip } from '../wording.js';
import { BADGE_WIDTH, type Page, type Span } from './page.js';

const COLUMN_WIDTHS = [7, 10, 9, 14];
const FIGURES_WIDTH = COLUMN_WIDTHS.reduce((sum, width) => sum + width);
/** On a narrower page the figures take a line of their own. */
const MIN_NAME_WIDTH = 16;
const BREAKDOWN_ROWS = 5;

export function writeRanking(page: Page, ranking: Ranking, verbose: boolean): void {
  page.flow(0, describeRanking(ranking), '   ', page.paint.bold);
  const { queries, distinctQueries } = ranking;
  writeHeading(page, topOf('Most to gain', queries.length, distinctQueries));
  for (const row of queries) writeQuery(page, row);
  for (const { heading, rows } of breakdowns(ranking, verbose ? Infinity : BREAKDOWN_ROWS)) {
    writeHeading(page, heading);
    for (const row of rows) writeRow(page, [], row.name, tallyCells(row));
  }
}

function writeHeading(page: Page, heading: string): void {
  page.gap();
  page.spread(1, [[heading, page.paint.bold]], [aligned(page, TALLY_HEADINGS), page.paint.dim]);
}

function writeQuery(page: Page, row: RankedQuery): void {
  // Without a successful, measured run, no finding does not mean healthy.
  const isUnknown =
    row.severity === 'none' && (row.trend.length === 0 || row.gbHours === undefined);
  const badge = isUnknown ? '-'.padEnd(BADGE_WIDTH) : page.badge(row.severity);
  writeRow(page, [badge], row.name ?? row.id, tallyCells(row));
  const notes = [
    row.name && row.id,
    row.rule,
    row.failedRuns > 0 && (row.runs > 1 ? `${formatNumber(row.failedRuns)} failed` : 'failed'),
    describeTrend(row),
  ];
  page.flow(1 + BADGE_WIDTH, notes.filter(Boolean).map(String), '   ', page.paint.dim);
}

function writeRow(page: Page, badge: Span[], name: string, cells: string[]): void {
  const free = page.width - 3 - badge.length * BADGE_WIDTH;
  const room = free - FIGURES_WIDTH >= MIN_NAME_WIDTH ? free - FIGURES_WIDTH : free;
  page.spread(1, [...badge, clip(name, room)], aligned(page, cells));
}

function aligned(page: Page, cells: string[]): string {
  const line = cells.map((cell, index) => ` ${cell}`.padStart(COLUMN_WIDTHS[index] ?? 0)).join('');
  return line.length > page.width ? line.trimStart() : line;
}
