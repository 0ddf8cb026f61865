import { operationOf } from '../metrics/plans/operation.js';
import { aggregateCalls, outlineOf } from '../metrics/plans/shuffles.js';
import type { QueryMetrics, StageMetrics } from '../metrics/types.js';
import { quoteName, quoteTable } from '../sql/names.js';
import type { Operation } from '../sql/operation.js';
import type { Outline } from '../sql/outline.js';
import { is, isName, type Node, split, textOf } from '../sql/tree.js';
import { setLine } from '../tuning/index.js';

const HOT_KEYS_SHOWN = 10;

/** Statements that count the rows of the stage's most frequent keys: one for each side of a join. */
export function hotKeyStatements(stage: StageMetrics): string[] {
  const { kind, sides, keys = [], select, table } = operationOf(stage);
  const outline = outlineOf(stage.job.query);
  const { sql } = outline;
  const inputs =
    kind === 'join' && sides
      ? sides
          .toSorted((a, b) => Number(b.table === table) - Number(a.table === table))
          .map((side) => ({ keys: side.keys, from: side.table && quoteTable(side.table) }))
      : [
          {
            keys,
            from:
              kind !== 'join' && select?.from ? rowsOf(select, sql) : table && quoteTable(table),
          },
        ];
  const statements = inputs
    .filter(({ keys, from }) => from && keys.length > 0 && keys.every(canBeSelected))
    .map(({ keys, from }) => {
      const list = [...new Set(keys.map(quoteKey))].join(', ');
      const count = /\bn\b/i.test(list) ? 'row_count' : 'n';
      return standalone(
        `SELECT ${list}, COUNT(*) AS ${count} FROM ${from} GROUP BY ${list} ORDER BY ${count} DESC LIMIT ${HOT_KEYS_SHOWN};`,
        outline,
      );
    });
  return [...new Set(statements)];
}

/**
 * The stage's COUNT(DISTINCT) as two steps, the first of which all reducers share. Empty unless
 * it counts one expression.
 */
export function countDistinctRewrite(stage: StageMetrics): string[] {
  return inTwoSteps(operationOf(stage), outlineOf(stage.job.query));
}

/** The clause to put in place of the stage's ORDER BY, when each file need only be sorted itself. */
export function orderByRewrite(stage: StageMetrics): string[] {
  return sortedInParts(operationOf(stage), outlineOf(stage.job.query));
}

/** The same two rewrites, for an operation that has not run. */
export function singleReducerRewrite(operation: Operation, query: QueryMetrics): string[] {
  const rewrite = operation.kind === 'order-by' ? sortedInParts : inTwoSteps;
  return rewrite(operation, outlineOf(query));
}

function inTwoSteps({ select, keys = [] }: Operation, outline: Outline): string[] {
  const { sql } = outline;
  const calls = aggregateCalls(select?.select ?? []);
  const call = calls.find(({ name, args }) => name === 'count' && is(args[0], 'distinct'));
  const [counted, second] = split(call?.args.slice(1) ?? [], ',');
  const hasSubtotals = select?.group?.some((node) => is(node, 'rollup', 'cube', 'grouping'));
  if (!select?.from || !counted || second || hasSubtotals || !keys.every(canBeSelected)) return [];

  const expressions = [...keys, textOf(counted, sql)];
  const names = namesFor(expressions);
  const columns = expressions.map((text, at) =>
    text === names[at] ? text : `${text} AS ${names[at]}`,
  );
  const pairs = `SELECT ${columns.join(', ')} FROM ${rowsOf(select, sql)} GROUP BY ${expressions.join(', ')}`;
  const count = `COUNT(${names.at(-1)})`;
  const caveat =
    calls.length > 1 || select.having
      ? ['-- This gives the distinct count alone: add back the other aggregates and HAVING.']
      : [];
  if (keys.length === 0)
    return [...caveat, standalone(`SELECT ${count} FROM (${pairs}) distinct_values;`, outline)];
  const outer = names.slice(0, -1).join(', ');
  return [
    // Without it, Hive folds the two steps back into one shuffle.
    setLine('hive.optimize.reducededuplication', false),
    ...caveat,
    standalone(`SELECT ${outer}, ${count} FROM (${pairs}) pairs GROUP BY ${outer};`, outline),
  ];
}

function sortedInParts({ select }: Operation, { sql }: Outline): string[] {
  const order = select?.order;
  const [first] = split(order ?? [], ',');
  if (!order || !first || first[0]?.kind === 'number') return [];
  const [key = first] = split(first, 'asc', 'desc', 'nulls');
  return [`DISTRIBUTE BY ${textOf(key, sql)} SORT BY ${textOf(order, sql)}`];
}

/** A plan prints a column without its backticks, and it may be a reserved word. */
function quoteKey(key: string): string {
  return /^(?!(?:null|true|false|current_\w+)$)[a-z_]\w*$/i.test(key) ? quoteName(key) : key;
}

/** Not a position or a star, which mean something only in the SELECT that they come from. */
function canBeSelected(key: string): boolean {
  return !/^\d+$|\*$/.test(key);
}

/** With the query's WITH clause, if the statement reads from it. */
function standalone(statement: string, { definitions = [], sql }: Outline): string {
  const words = statement.toLowerCase().split(/\W+/);
  const isNeeded = definitions.some(
    (node) => isName(node) && !is(node, 'as') && words.includes(node.text.toLowerCase()),
  );
  return isNeeded ? `WITH ${textOf(definitions, sql)} ${statement}` : statement;
}

function rowsOf({ from = [], where }: { from?: Node[]; where?: Node[] }, sql: string): string {
  return textOf(from, sql) + (where ? ` WHERE ${textOf(where, sql)}` : '');
}

/** A plain column keeps its name. */
function namesFor(expressions: string[]): string[] {
  const plain = expressions.map((text) => /^(?:\w+\.)?(\w+|`\w+`)$/.exec(text)?.[1]);
  return plain.map((name, at) => (name && plain.indexOf(name) === at ? name : `column_${at + 1}`));
}
