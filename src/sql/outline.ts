import { type Source, sourcesOf } from './sources.js';
import type { Token } from './tokens.js';
import {
  after,
  inside,
  is,
  isName,
  isQuery,
  type Node,
  nameAt,
  type Span,
  spanOf,
  split,
  treeOf,
} from './tree.js';

const CLAUSES = [
  'insert',
  'select',
  'from',
  'where',
  'having',
  'window',
  'qualify',
  'limit',
] as const;
const BY_CLAUSES = ['group', 'order', 'sort', 'distribute', 'cluster'] as const;
const SET_OPERATORS = ['union', 'intersect', 'except', 'minus'];
export type Clause = (typeof CLAUSES | typeof BY_CLAUSES)[number];

/** The clauses of a SELECT without their keywords. It spans from its keyword to its last clause. */
interface Clauses extends Partial<Record<Clause, Node[]>>, Span {
  /** Where the keyword of each clause stands. */
  starts: Partial<Record<Clause, number>>;
}

/** One SELECT, by its clauses. */
export interface Select extends Clauses {
  /** The SELECTs of a multi-insert share one list. */
  sources: Source<Block>[];
  /** It stands in a condition or a column of another SELECT, so Hive turns it into a join. */
  isInExpression: boolean;
  isOutermost: boolean;
}

/** The statement, a subquery or a WITH name: one SELECT, or those that set operators combine. */
export interface Block extends Span {
  selects: Select[];
  /** Each set operator, with its ALL or DISTINCT. */
  operators: Node[][];
  /** The name that WITH gave it, and any names that WITH gave its columns. */
  name?: string;
  columnNames?: string[];
}

/** A directory has no table. */
export interface Target {
  table?: string;
  dynamicPartitions: string[];
}

/** The shape of a statement: enough to reason about, whatever its dialect. */
export interface Outline {
  sql: string;
  /** In the order in which rows flow: a subquery comes before the SELECT that reads it. */
  selects: Select[];
  blocks: Block[];
  /** Its WITH clause, without the keyword. */
  definitions?: Node[];
  /** The tables that it reads. */
  tables: string[];
  /** What it writes; absent when it only returns rows. */
  target?: Target;
  /** UNION, INTERSECT or EXCEPT: `distinct` when any of them removes duplicates. */
  setOperation?: 'all' | 'distinct';
}

export function outline(sql: string): Outline {
  const [nodes = []] = split(treeOf(sql), ';');
  const found: Outline = { sql, selects: [], blocks: [], tables: [], target: targetOf(nodes) };
  const named = new Map<string, Block>();
  const inBrackets = new Map<Node, Block>();

  const visitGroups = (within: Node[] = [], isInExpression: boolean): void => {
    for (const node of within) {
      if (isQuery(inside(node))) inBrackets.set(node, visit(inside(node), isInExpression, node));
      else visitGroups(inside(node), isInExpression);
    }
  };
  /** What precedes the first clause: WITH, and a branch in brackets, which it returns. */
  const visitPreamble = (preamble: Node[], isInExpression: boolean): Block[] =>
    preamble.flatMap((node, at) => {
      visitGroups([node], isInExpression);
      const block = inBrackets.get(node);
      const definition = block && definitionBefore(preamble, at);
      if (definition) named.set(definition.name, Object.assign(block, definition));
      return block && !definition ? block : [];
    });
  const visit = (query: Node[], isInExpression: boolean, { offset, end }: Span): Block => {
    const block: Block = { offset, end, selects: [], operators: operatorsOf(query) };
    if (block.operators.some(([, all]) => !is(all, 'all'))) found.setOperation = 'distinct';
    else if (block.operators.length > 0) found.setOperation ??= 'all';
    for (const branch of split(query, ...SET_OPERATORS)) {
      const { preamble, all } = clausesOf(branch);
      for (const inner of visitPreamble(preamble, isInExpression))
        block.selects.push(...inner.selects);
      const start = preamble.findIndex(
        (node, at) => is(node, 'with') && [2, 3].some((gap) => is(preamble[at + gap], 'as')),
      );
      if (query === nodes && start >= 0) found.definitions = preamble.slice(start + 1);
      const lists = new Map<Node[] | undefined, Select['sources']>();
      for (const from of new Set(all.map((clauses) => clauses.from))) {
        visitGroups(from, false);
        lists.set(from, from ? sourcesOf(from, { named, inBrackets }) : []);
      }
      for (const clauses of all) {
        for (const each of [clauses.select, clauses.where, clauses.having]) visitGroups(each, true);
        const sources = lists.get(clauses.from) ?? [];
        const select = { ...clauses, sources, isInExpression, isOutermost: query === nodes };
        found.selects.push(select);
        block.selects.push(select);
      }
    }
    found.blocks.push(block);
    return block;
  };
  visit(nodes, false, { offset: 0, end: sql.length });
  const from = joinOfMerge(nodes);
  if (from)
    found.selects.push({
      ...spanOf(from),
      starts: {},
      sources: sourcesOf(from, { named, inBrackets }),
      isInExpression: false,
      isOutermost: true,
    });
  const tables = found.selects.flatMap(({ sources }) =>
    sources.flatMap(({ table }) => table ?? []),
  );
  return { ...found, tables: [...new Set(tables)] };
}

/** Each place where a FROM clause reads the rows of this SELECT. */
export function readersOf(
  read: Select,
  { selects }: Outline,
): { select: Select; source: Source<Block> }[] {
  return selects.flatMap((select) =>
    select.sources
      .filter(({ block }) => block?.selects.includes(read))
      .map((source) => ({ select, source })),
  );
}

/** The outermost SELECT has this sorted one in its FROM clause, in brackets or by its WITH name. */
export function isSortedSource(sorted: Select, outline: Outline): boolean {
  return readersOf(sorted, outline).some(({ select }) => select.isOutermost);
}

/** Its rows are the groups of an aggregate: its own, or those of the subquery that it starts from. */
export function readsGroups(select: Select, seen = new Set<Select>()): boolean {
  if (select.group || is(select.select?.[0], 'distinct') || seen.has(select)) return true;
  seen.add(select);
  return !!select.sources[0]?.block?.selects.every((inner) => readsGroups(inner, seen));
}

/** The table that an INSERT ... VALUES fills. Only the start is read, as such statements can be huge. */
export function tableOfValues(sql: string): string | undefined {
  const start =
    /^insert\s+into\s+(?:table\s+)?([^\s(]+)\s*(?:(?:partition\s*)?\([^()]*\)\s*){0,2}values\s*\(/i;
  return start.exec(sql)?.[1]?.replaceAll('`', '').toLowerCase();
}

/** What this SELECT writes. Those of a multi-insert each have their own. */
export function targetOfSelect({ insert }: Select): Target | undefined {
  return insert && targetAt(insert, 1);
}

/** MERGE joins its table to all rows of its source. This is that join as a FROM clause. */
function joinOfMerge(nodes: Node[]): Node[] | undefined {
  const [start, using] = [after(nodes, 'merge', 'into'), after(nodes, 'using') - 1];
  const ends = [after(nodes, 'when', 'matched') - 2, after(nodes, 'when', 'not', 'matched') - 3];
  const end = Math.min(...ends.filter((index) => index > using));
  if (start < 0 || using < start) return undefined;
  const words = ['right', 'join'].map((text) => ({ ...(nodes[using] as Token), text }));
  return [...nodes.slice(start, using), ...words, ...nodes.slice(using + 1, end)];
}

function operatorsOf(query: Node[]): Node[][] {
  return query.flatMap((node, at) =>
    is(node, ...SET_OPERATORS)
      ? [query.slice(at, at + (is(query[at + 1], 'all', 'distinct') ? 2 : 1))]
      : [],
  );
}

/** `WITH name AS` or `, name (columns) AS`. */
function definitionBefore(
  nodes: Node[],
  at: number,
): { name: string; columnNames?: string[] } | undefined {
  const columns = nodes[at - 2]?.kind === 'group' ? inside(nodes[at - 2]) : undefined;
  const nameIndex = at - (columns ? 3 : 2);
  const name = nodes[nameIndex];
  if (!is(nodes[at - 1], 'as') || !isName(name) || !is(nodes[nameIndex - 1], 'with', ','))
    return undefined;
  const columnNames = columns?.filter(isName).map(({ text }) => text.toLowerCase());
  return { name: name.text.toLowerCase(), columnNames };
}

/** A FROM that comes first is shared by every SELECT after it. */
function clausesOf(branch: Node[]): { preamble: Node[]; all: Clauses[] } {
  const preamble: Node[] = [];
  const shared: Clauses = { offset: 0, end: 0, starts: {} };
  const all: Clauses[] = [];
  let owner = shared;
  let current = preamble;
  for (let index = 0; index < branch.length; index++) {
    const [previous, node] = [branch[index - 1], branch[index] as Node];
    const isWord = (word: string): boolean => node.text === word && node.kind === 'word';
    const byClause = is(branch[index + 1], 'by') && BY_CLAUSES.find(isWord);
    const clause = byClause || CLAUSES.find(isWord);
    if (!clause || is(previous, '.') || (clause === 'from' && is(previous, 'distinct'))) {
      current.push(node);
      owner.end = node.end;
      continue;
    }
    if (byClause) index++;
    if (clause === 'insert') owner = shared;
    if (clause === 'select') {
      const { from, insert, starts } = shared;
      owner = { from, insert, offset: node.offset, end: node.end, starts: { ...starts } };
      all.push(owner);
    }
    current = [];
    owner[clause] = current;
    owner.starts[clause] = node.offset;
  }
  // DELETE and UPDATE read their table as a SELECT does.
  if (is(branch[0], 'update')) shared.from = preamble.slice(1, after(preamble, 'set') - 1);
  if (is(branch[0], 'update', 'delete') && shared.from) return { preamble: [], all: [shared] };
  // In `INSERT ... (SELECT ...)`, the brackets hold the query.
  if (all.length === 0) preamble.push(...(shared.insert ?? []));
  return { preamble, all };
}

function targetOf(nodes: Node[]): Target | undefined {
  const creates = is(nodes[0], 'create')
    ? Math.max(after(nodes, 'table'), after(nodes, 'view'))
    : -1;
  const start = [
    creates,
    after(nodes, 'insert', 'overwrite'),
    after(nodes, 'insert', 'into'),
    after(nodes, 'merge', 'into'),
    after(nodes, 'delete', 'from'),
    is(nodes[0], 'update') ? 1 : -1,
  ].find((index) => index >= 0);
  return start === undefined ? undefined : targetAt(nodes, start);
}

function targetAt(nodes: Node[], start: number): Target {
  if (is(nodes[start], 'local', 'directory')) return { dynamicPartitions: [] };
  let at = start;
  while (is(nodes[at], 'table', 'if', 'not', 'exists')) at++;
  const { name, next = at } = nameAt(nodes, at) ?? {};
  const partitions = is(nodes[next], 'partition') ? split(inside(nodes[next + 1]), ',') : [];
  return {
    table: name,
    dynamicPartitions: partitions.flatMap(([column, value]) => (value ? [] : (column?.text ?? []))),
  };
}
