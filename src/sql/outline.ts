import { type Source, sourcesOf } from './sources.js';
import { after, inside, is, isName, type Node, nameAt, split, treeOf } from './tree.js';

const CLAUSES = ['insert', 'select', 'from', 'where', 'having', 'window', 'limit'] as const;
const BY_CLAUSES = ['group', 'order', 'sort', 'distribute', 'cluster'] as const;
type Clauses = Partial<Record<(typeof CLAUSES | typeof BY_CLAUSES)[number], Node[]>>;

/** One SELECT, by its clauses. */
export interface Select extends Clauses {
  sources: Source[];
  /** It stands in a condition or a column of another SELECT, so Hive turns it into a join. */
  isInExpression: boolean;
  isOutermost: boolean;
}

/** The shape of a statement: enough to reason about, whatever its dialect. */
export interface Outline {
  sql: string;
  /** In the order in which rows flow: a subquery comes before the SELECT that reads it. */
  selects: Select[];
  /** Its WITH clause, without the keyword. */
  definitions?: Node[];
  /** The tables that it reads. */
  tables: string[];
  /** What it writes; absent when it only returns rows. A directory has no table. */
  target?: { table?: string; dynamicPartitions: string[] };
  /** UNION, INTERSECT or EXCEPT: `distinct` when any of them removes duplicates. */
  setOperation?: 'all' | 'distinct';
}

export function outline(sql: string): Outline {
  const [nodes = []] = split(treeOf(sql), ';');
  const found: Outline = { sql, selects: [], tables: [], target: targetOf(nodes) };
  const named = new Set<string>();

  const visitGroups = (within: Node[] = [], isInExpression: boolean): void => {
    for (const [index, node] of within.entries()) {
      if (!isQuery(inside(node))) {
        visitGroups(inside(node), isInExpression);
        continue;
      }
      visit(inside(node), isInExpression);
      const name = within[index - 2];
      if (is(within[index - 1], 'as') && isName(name)) named.add(name.text.toLowerCase());
    }
  };
  const visit = (query: Node[], isInExpression: boolean): void => {
    const branches = split(query, 'union', 'intersect', 'except', 'minus');
    if (branches.slice(1).some(([first]) => !is(first, 'all'))) found.setOperation = 'distinct';
    else if (branches.length > 1) found.setOperation ??= 'all';
    for (const branch of branches) {
      const { preamble, blocks } = clausesOf(branch);
      visitGroups(preamble, isInExpression);
      const start = preamble.findIndex(
        (node, at) => is(node, 'with') && is(preamble[at + 2], 'as'),
      );
      if (query === nodes && start >= 0) found.definitions = preamble.slice(start + 1);
      for (const from of new Set(blocks.map((block) => block.from))) visitGroups(from, false);
      for (const block of blocks) {
        for (const clause of [block.select, block.where, block.having]) visitGroups(clause, true);
        const sources = block.from ? sourcesOf(block.from, named) : [];
        found.selects.push({ ...block, sources, isInExpression, isOutermost: query === nodes });
      }
    }
  };
  visit(nodes, false);
  const tables = found.selects.flatMap(({ sources }) =>
    sources.flatMap(({ table }) => table ?? []),
  );
  return { ...found, tables: [...new Set(tables)] };
}

/** The outermost SELECT has this sorted one in its FROM clause, in brackets or by its WITH name. */
export function isSortedSource({ order }: Select, { selects, definitions = [] }: Outline): boolean {
  const from = selects.flatMap((select) => (select.isOutermost && select.from) || []);
  const named = definitions.filter((_, at) =>
    from.some(
      (node) =>
        isName(node) && node.text.toLowerCase() === definitions[at - 2]?.text?.toLowerCase(),
    ),
  );
  return [...from, ...named].some((node) => inside(node).some((each) => each === order?.[0]));
}

function isQuery(nodes: Node[]): boolean {
  const [first] = nodes;
  return is(first, 'select', 'with', 'from') || (first?.kind === 'group' && isQuery(first.nodes));
}

/** A FROM that comes first is shared by every SELECT after it. */
function clausesOf(branch: Node[]): { preamble: Node[]; blocks: Clauses[] } {
  const preamble: Node[] = [];
  const shared: Clauses = {};
  const blocks: Clauses[] = [];
  let current = preamble;
  for (let index = 0; index < branch.length; index++) {
    const [previous, node] = [branch[index - 1], branch[index] as Node];
    const byClause = is(branch[index + 1], 'by') && BY_CLAUSES.find((word) => is(node, word));
    const clause = byClause || CLAUSES.find((word) => is(node, word));
    if (!clause || is(previous, '.') || (clause === 'from' && is(previous, 'distinct'))) {
      current.push(node);
      continue;
    }
    if (byClause) index++;
    if (clause === 'select') blocks.push({ from: shared.from });
    current = [];
    (blocks.at(-1) ?? shared)[clause] = current;
  }
  return { preamble, blocks };
}

function targetOf(nodes: Node[]): Outline['target'] {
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
  if (start === undefined) return undefined;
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
