import { inside, is, isName, type Node, nameAt, split } from './tree.js';

export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi';

/** One item of a FROM clause. */
export interface Source {
  /** Absent for a subquery. */
  table?: string;
  alias?: string;
  /** How it is joined to the sources before it; absent for the first. */
  join?: JoinType;
  /** The ON condition, or the columns of USING. */
  on?: Node[];
  using?: Node[];
}

const JOIN_WORDS = ['inner', 'left', 'right', 'full', 'outer', 'cross', 'semi', 'anti', 'natural'];
const NOT_ALIASES = [...JOIN_WORDS, 'on', 'using', 'lateral', 'tablesample'];

/** `named` holds the names that WITH gave to subqueries. */
export function sourcesOf(from: Node[], named: Set<string>): Source[] {
  const pieces: { join?: JoinType; nodes: Node[] }[] = [{ nodes: [] }];
  let inLateralView = false;
  for (const node of from) {
    const nodes = pieces.at(-1)?.nodes ?? [];
    inLateralView ||= is(node, 'lateral');
    if (is(node, 'join') || (is(node, ',') && !inLateralView)) {
      pieces.push({ join: takeJoinType(nodes), nodes: [] });
      inLateralView = false;
    } else nodes.push(node);
  }
  return pieces.map(({ join, nodes }) => ({ ...sourceOf(nodes, named), join }));
}

function takeJoinType(before: Node[]): JoinType {
  const words: string[] = [];
  while (is(before.at(-1), ...JOIN_WORDS)) words.push(before.pop()?.text ?? '');
  if (words.includes('semi') || words.includes('anti')) return 'semi';
  return (['left', 'right', 'full'] as const).find((side) => words.includes(side)) ?? 'inner';
}

function sourceOf(nodes: Node[], named: Set<string>): Source {
  const { name, next = 1 } = nameAt(nodes, 0) ?? {};
  const aliasNode = nodes[is(nodes[next], 'as') ? next + 1 : next];
  const hasAlias = isName(aliasNode) && !is(aliasNode, ...NOT_ALIASES);
  const condition = nodes.findIndex((node) => is(node, 'on', 'using'));
  return {
    table: name && !named.has(name) ? name : undefined,
    alias: hasAlias ? aliasNode.text.toLowerCase() : name?.split('.').at(-1),
    on: is(nodes[condition], 'on') ? nodes.slice(condition + 1) : undefined,
    using: is(nodes[condition], 'using') ? inside(nodes[condition + 1]) : undefined,
  };
}

/** The terms that AND joins, however they are bracketed. */
function conjuncts(condition: Node[]): Node[][] {
  if (condition.some((node) => is(node, 'or'))) return [condition];
  return split(condition, 'and').flatMap((term) =>
    term.length === 1 && term[0]?.kind === 'group' ? conjuncts(term[0].nodes) : [term],
  );
}

/** The two sides of each `a = b` in which neither is a constant. */
export function equalities(condition: Node[]): [Node[], Node[]][] {
  return conjuncts(condition).flatMap((term): [Node[], Node[]][] => {
    const [left, right, more] = split(term, '=');
    const isPlain = !term.some((node) => is(node, '<', '>', '!', 'or'));
    return left && right && !more && isPlain && hasColumn(left) && hasColumn(right)
      ? [[left, right]]
      : [];
  });
}

function hasColumn(nodes: Node[]): boolean {
  return nodes.some((node, index) =>
    isName(node)
      ? nodes[index + 1]?.kind !== 'group' && !node.text.startsWith('${')
      : hasColumn(inside(node)),
  );
}

/** The alias that the expression's first qualified column names. */
export function qualifierOf(nodes: Node[]): string | undefined {
  for (const [index, node] of nodes.entries()) {
    const isQualifier = isName(node) && is(nodes[index + 1], '.');
    const found = isQualifier ? node.text.toLowerCase() : qualifierOf(inside(node));
    if (found) return found;
  }
  return undefined;
}
