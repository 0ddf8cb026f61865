import { packColumns, type TablePart } from '../../join/packed-columns.js';
import type { Column } from '../../model/table.js';
import {
  after,
  inside,
  is,
  isName,
  type Node,
  nameAt,
  split,
  textOf,
  treeOf,
} from '../../sql/tree.js';
import type { LineReader, Sink } from '../format.js';
import { partitionColumn } from '../iceberg/properties.js';
import { detach } from '../lines.js';
import { afterPrompt, MAX_STATEMENT_LENGTH, unframed } from '../transcript.js';
import { fromProperties } from './properties.js';

const CREATE = /^\s*create +(?:(?:external|transactional|managed) +)?table\b/i;
/** SHOW CREATE TABLE prints no semicolon, so a statement ends at the first line of other text. */
const OTHER_TEXT =
  /^(?:P(?:RE|OST)HOOK|OK\b|INFO\b|Time taken|\+--|>>>|(?:\d+|No) rows? (?:selected|affected))/;

const REFUSED = /^[^'"]{0,300}(?:FAILED: (?:Parse|Semantic)|Error while compiling|\.DDLTask)/;
/** What a client prints between a statement and its result. */
const BEFORE_RESULT = /^\s*(?:$|INFO\b|WARN|NoViableAlt|Mismatched|at )/;

/** Reads CREATE TABLE, as typed or as SHOW CREATE TABLE prints it. */
export function open(sink: Sink): LineReader {
  const tables: TablePart[] = [];
  let sql = '';
  let isFramed = false;
  /** No result has followed the last table yet. */
  let isUnanswered = false;
  const close = (): void => {
    const table = sql && tableOf(sql.slice(0, MAX_STATEMENT_LENGTH));
    if (table) tables.push(table);
    // What SHOW CREATE TABLE prints does exist.
    if (sql) isUnanswered = !!table && !sql.includes('transient_lastDdlTime');
    sql = '';
  };
  return {
    line(raw) {
      const typed = afterPrompt(raw);
      const text = typed ?? unframed(raw);
      const starts = CREATE.test(text);
      const isRefusal = REFUSED.test(raw);
      if (starts || isRefusal || OTHER_TEXT.test(raw) || sql.length > MAX_STATEMENT_LENGTH) close();
      if (isRefusal && isUnanswered) tables.pop();
      if (isRefusal || !BEFORE_RESULT.test(text)) isUnanswered = false;
      if (!starts && !sql) return;
      if (starts) isFramed = typed === undefined && text !== raw;
      sql += `${isFramed ? text : (typed ?? raw)}\n`;
      if (text.trimEnd().endsWith(';')) close();
    },
    end() {
      close();
      for (const table of tables.reverse()) sink.add('summary', { table });
    },
  };
}

function tableOf(sql: string): TablePart | undefined {
  const [nodes = []] = split(treeOf(sql), ';');
  const named = nameAt(nodes, Math.max(after(nodes, 'table'), after(nodes, 'not', 'exists')));
  // A table made by SELECT or LIKE takes its shape from elsewhere.
  if (!named || nodes[named.next]?.kind !== 'group') return undefined;
  const clauses = nodes.slice(named.next + 1);
  const following = (...words: string[]): Node | undefined => clauses[after(clauses, ...words)];
  const properties = new Map(
    split(inside(following('tblproperties')), ',').map(([key, , value]) => [
      unquoted(key) ?? '',
      unquoted(value) ?? '',
    ]),
  );
  const storedAs = unquoted(following('inputformat')) ?? following('stored', 'as')?.text;
  const handler = following('stored', 'by') ?? following('using');
  if (handler) properties.set('storage_handler', handler.text);
  // Only SHOW CREATE TABLE prints this parameter.
  const facts = fromProperties(properties, storedAs, properties.has('transient_lastDdlTime'));
  const count = clauses[after(clauses, 'buckets') - 2];
  const columns = columnsOf(nodes[named.next], sql);
  const spec = following('partitioned', 'by', 'spec');
  return {
    name: named.name,
    ...facts,
    location: unquoted(following('location')),
    isExternal: is(nodes[1], 'external'),
    columns: packColumns(columns),
    partitionColumns: spec
      ? transformsOf(spec, columns)
      : (facts.partitionColumns ?? columnsOf(following('partitioned', 'by'), sql)),
    bucketCount: count ? Number.parseInt(count.text, 10) || undefined : 0,
    bucketColumns: columnsOf(following('clustered', 'by'), sql).map(({ name }) => name),
    sortColumns: columnsOf(following('sorted', 'by'), sql).map(({ name, type }) =>
      type === 'desc' ? `${name} desc` : name,
    ),
  };
}

/** From Iceberg's `SPEC (day(sold), bucket(8, id), region)`. */
function transformsOf(spec: Node, columns: Column[]): Column[] {
  return split(inside(spec), ',').map(([first, call]) => {
    const [column = first, , size] = inside(call).toReversed();
    const transform = call && `${first?.text}${size ? `[${size.text}]` : ''}`;
    return partitionColumn(column?.text ?? '', transform, columns);
  });
}

const CONSTRAINTS = ['constraint', 'primary', 'foreign', 'unique', 'check'];

function columnsOf(group: Node | undefined, sql: string): Column[] {
  const definitions: Node[][] = [[]];
  let depth = 0;
  for (const node of inside(group)) {
    depth += Number(is(node, '<')) - Number(is(node, '>'));
    if (is(node, ',') && depth <= 0) {
      definitions.push([]);
      depth = 0;
    } else definitions.at(-1)?.push(node);
  }
  const keys = definitions.filter((each) => after(each, 'primary', 'key') >= 0);
  const primary = keys.flatMap((each) => inside(each[after(each, 'primary', 'key')]));
  const columns: Column[] = [];
  for (const definition of definitions) {
    const [name] = definition;
    if (!isName(name) || is(name, ...CONSTRAINTS)) continue;
    const rest = definition.slice(1);
    const end = is(rest[1], '<') ? rest.findLastIndex((node) => is(node, '>')) : 0;
    const type = rest.slice(0, rest[1]?.kind === 'group' ? 2 : end + 1);
    const isKey = keys.includes(definition) || primary.some(({ text }) => text === name.text);
    const isNotNull = isKey || after(rest, 'not', 'null') >= 0 || undefined;
    columns.push({
      name: detach(name.text.toLowerCase()),
      type: detach(textOf(type, sql).toLowerCase()) || undefined,
      isNotNull,
    });
  }
  return columns;
}

function unquoted(node: Node | undefined): string | undefined {
  return node?.kind === 'string' ? node.text.slice(1, -1) : undefined;
}
