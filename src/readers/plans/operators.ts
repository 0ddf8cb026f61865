import type { Operator } from '../../model/plan.js';
import { PIB } from '../../model/units.js';
import { attribute, child, type Item } from './outline.js';

/** Estimates multiply from join to join, up to the largest Java long. One this large says nothing. */
const ABSURD_BYTES = 8 * PIB;

const KINDS: [RegExp, Operator['kind']][] = [
  [/^TableScan\b/, 'scan'],
  [/^Sorted Merge Bucket Map Join Operator/, 'sort-merge-join'],
  [/^Map Join Operator/, 'map-join'],
  [/^(?:Merge )?Join Operator/, 'shuffle-join'],
  [/^Group By Operator/, 'group-by'],
  [/^PTF Operator/, 'window'],
  [/^Limit(?: \[|$)/, 'limit'],
  [/^(?:Reduce Output|HashTable Sink) Operator|^[A-Z_]+ \[RS_/, 'send'],
  [/^File Output Operator/, 'write'],
];

/**
 * Reads an operator from any form of plan: each prints the same facts under its own names. One
 * that only passes rows on may have no estimate but that of its `input`.
 */
export function operatorOf(item: Item, input?: Item): Operator | undefined {
  const kind = KINDS.find((each) => each[0].test(item.text))?.[1];
  if (!kind) return undefined;
  const own = estimateOf(item);
  const estimate = own ?? (kind === 'send' && input ? estimateOf(input) : undefined);
  const sound = estimate && estimate.bytes < ABSURD_BYTES ? estimate : undefined;
  return withDetails({ kind, rows: sound?.rows, bytes: sound?.bytes }, item);
}

/** Each is one literal: an object that gets its fields later takes more time and memory. */
function withDetails(operator: Operator, item: Item): Operator {
  const { kind, rows, bytes } = operator;
  if (kind === 'scan') return scanOf(operator, item);
  if (kind.endsWith('join')) return joinOf(operator, item);
  if (kind === 'group-by') {
    const keys = attribute(item, 'keys:') ?? /,keys:(.*)/.exec(summaryOf(item))?.[1];
    return {
      kind,
      rows,
      bytes,
      keys: expressions(keys),
      mode: attribute(item, 'mode:'),
      hasDistinct: `${attribute(item, 'aggregations:')}${summaryOf(item)}`.includes('(DISTINCT '),
    };
  }
  if (kind !== 'send') return operator;
  const keys =
    attribute(item, 'Map-reduce partition columns:') ?? attribute(item, 'PartitionCols:');
  const order = attribute(item, 'sort order:');
  return {
    kind,
    rows,
    bytes,
    keys: expressions(keys),
    isSorted: order === undefined ? order : order !== '',
  };
}

/** From Hive 2, a user-level plan puts an operator's attributes on one line. */
function summaryOf(item: Item): string {
  return item.children[0]?.text.includes('Output:[') ? item.children[0].text : '';
}

function estimateOf(item: Item): { rows: number; bytes: number } | undefined {
  const statistics = child(item, 'Statistics:')?.text ?? '';
  if (/Basic stats: NONE/.test(statistics)) return undefined;
  const sized = /Num rows: (\d+)(?:\/\d+)? Data size: (\d+)/.exec(statistics);
  if (sized) return { rows: Number(sized[1]), bytes: Number(sized[2]) };
  const [, count, width] = /\(rows=(\d+)(?:\/\d+)? width=(\d+)/.exec(item.text) ?? [];
  return count ? { rows: Number(count), bytes: Number(count) * Number(width) } : undefined;
}

function scanOf({ kind, rows, bytes }: Operator, item: Item): Operator {
  const named = /^(\w+)@(\w+),([^,]*),/.exec(item.children[0]?.text ?? '');
  const database = named?.[1] ?? attribute(item, 'database:');
  const table = database && (named?.[2] ?? attribute(item, 'table:'));
  return {
    kind,
    rows,
    bytes,
    alias: (named?.[3] ?? attribute(item, 'alias:'))?.toLowerCase(),
    table: table && `${database}.${table}`,
    filtersByClock: filtersByClock(item),
  };
}

function filtersByClock(scan: Item): true | undefined {
  const predicate = attribute(child(scan, 'Filter Operator'), 'predicate:');
  const filters = [attribute(scan, 'filterExpr:'), predicate];
  return filters.some((filter) => filter && /\bunix_timestamp\(\)/.test(filter)) || undefined;
}

function joinOf({ kind, rows, bytes }: Operator, item: Item): Operator {
  const map = child(item, 'condition map:');
  const conditions = item.children.find(({ text }) => text.includes('Conds:'))?.text;
  const words =
    conditions?.split('Output:')[0] ??
    [map, ...(map?.children ?? [])].map((each) => each?.text).join();
  const isBucketed = item.children.some(({ text }) => /BucketMapJoin: ?true/.test(text));
  return {
    kind: isBucketed ? 'bucket-map-join' : kind,
    rows,
    bytes,
    joinType: joinTypeOf(words),
    keys: conditions ? keysOfConditions(conditions) : keysOfSides(child(item, 'keys:')),
    handlesSkew: attribute(item, 'handleSkewJoin:') === 'true' || undefined,
  };
}

function joinTypeOf(words: string): Operator['joinType'] {
  const isLeft = words.includes('Left Outer');
  const isRight = words.includes('Right Outer');
  if ((isLeft && isRight) || /(?<!Left |Right )Outer/.test(words)) return 'full';
  if (isLeft || isRight) return isLeft ? 'left' : 'right';
  return /Semi|Anti/.test(words) ? 'semi' : 'inner';
}

/** `Conds:RS_20._col2=RS_23._col2(Inner)`, or `Conds:(Inner)` without a key. */
function keysOfConditions(text: string): string[] {
  return expressions(/Conds:[A-Z_]+\d+\.([^=]*)=/.exec(text)?.[1]);
}

/** The first side's keys: on a line of their own, or in JSON on the same line. */
function keysOfSides(keys: Item | undefined): string[] | undefined {
  if (!keys) return undefined;
  const inline = /":"([^"]*)"/.exec(keys.text)?.[1];
  return expressions(inline ?? keys.children[0]?.text.replace(/^\d+ ?/, ''));
}

/** `a (type: int), f(b, c) (type: decimal(7,2))` is `a` and `f(b, c)`. */
export function expressions(list = ''): string[] {
  const separator = list.includes(' (type: ') ? / \(type: [^ ]*\)(?:, |$)/ : ', ';
  return list.split(separator).filter(Boolean);
}
