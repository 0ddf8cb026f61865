import { digitsOf } from '../retyped.js';
import { SCHEMA } from './schema.js';

const NUMBER = { test: (cell: string): boolean => digitsOf(cell) !== undefined };
const TIME = /^\d{4}-\d\d-\d\d[ T][\d:.]+(?:Z| UTC)?$/;
const WORD = /^[^\s,]*$/;
const QUERY_ID = /^\S+_\d{14}_[\w-]+$/;

/** These can hold the separator or a line break, so each is known by how it starts. */
const TEXTS = new Map([
  ['sql', /^/],
  ['failure_reason', /^/],
  ['plan', /^(?:\{|[A-Z ]{8,20}:|Plan )/],
  ['exec_summary', /^(?:Query Execution Summary|Status: )/],
  ['used_tables', /^\w+\.[\w.]+(?:,\w+\.[\w.]+)*$/],
  ['configuration_options_changed', /^[\w.:-]+=/],
]);
const LISTS = ['used_tables', 'configuration_options_changed'];

export interface Column {
  name: string;
  isText: boolean;
  isList: boolean;
  fits(cell: string): boolean;
}

/** Beeline puts the table's name before a column's. */
export function nameOf(header: string): string {
  return header.replace(/^.*\./, '').toLowerCase().replaceAll(' ', '_');
}

export function isNull(cell: string): boolean {
  return cell === '' || cell === 'NULL';
}

export function columnOf(header: string): Column {
  const name = nameOf(header);
  const pattern = TEXTS.get(name) ?? patternOf(name);
  return {
    name,
    isText: TEXTS.has(name),
    isList: LISTS.includes(name),
    fits: (cell) => isNull(cell) || pattern.test(cell),
  };
}

export function holdsNumbers(name: string): boolean {
  return !!SCHEMA.get(name)?.endsWith('int');
}

function patternOf(name: string): Pick<RegExp, 'test'> {
  const type = SCHEMA.get(name);
  if (name === 'query_id') return QUERY_ID;
  if (type === 'timestamp') return TIME;
  if (holdsNumbers(name)) return NUMBER;
  return type && /_(?:id|state|type|engine|mode|version)$/.test(name) ? WORD : /^.*$/;
}
