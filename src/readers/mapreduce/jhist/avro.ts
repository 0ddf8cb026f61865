import { UserError } from '../../../model/user-error.js';
import { type Fields, fieldsOf, listOf } from '../../values.js';
import { historyCounters } from '../counters.js';
import { COUNTERS_LAYOUT, CountersReader } from './binary-counters.js';
import type { Cursor } from './cursor.js';
import { blankEvent, isUsed } from './event.js';

export type Decode = (cursor: Cursor) => unknown;

/** Reads a value of one type, or passes it without making anything. */
interface Codec {
  read: Decode;
  skip: Decode;
}

const NUMBER = cheap((cursor) => cursor.long());
const PRIMITIVES: [string, Codec][] = [
  ['null', cheap(() => undefined)],
  ['boolean', cheap((cursor) => cursor.byte() === 1)],
  ['int', NUMBER],
  ['long', NUMBER],
  ['string', { read: (cursor) => cursor.string(), skip: (cursor) => cursor.skipString() }],
];
const NUMBERS: Codec = { read: (cursor) => cursor.longs([]), skip: (cursor) => cursor.longs() };

/** A decoder for the schema that a history carries. Its events hold only the fields in use. */
export function compile(schema: unknown): Decode {
  return codecOf(schema, new Map(PRIMITIVES)).read;
}

function codecOf(schema: unknown, named: Map<string, Codec>): Codec {
  if (Array.isArray(schema)) return unionOf(schema.map((branch) => codecOf(branch, named)));
  const { type = schema, name, fields, symbols, items, values } = fieldsOf(schema);
  const define = (codec: Codec): Codec => {
    named.set(String(name), codec);
    return codec;
  };
  switch (type) {
    case 'enum':
      return define(cheap((cursor) => pick(Array.isArray(symbols) ? symbols : [], cursor)));
    case 'array':
      return items === 'int' ? NUMBERS : arrayOf(codecOf(items, named));
    case 'map':
      return arrayOf(
        recordOf(
          '',
          [
            { name: 'key', type: 'string' },
            { name: 'value', type: values },
          ],
          named,
        ),
      );
    case 'record': {
      const record = recordOf(String(name), listOf(fields), named);
      if (name !== 'JhCounters') return define(record);
      if (layoutOf(schema) === COUNTERS_LAYOUT) return define(countersCodec());
      return define({ ...record, read: (cursor) => historyCounters(record.read(cursor)) });
    }
  }
  const codec = named.get(String(type).split('.').at(-1) ?? '');
  if (!codec) throw new UserError('it uses a type that it does not define');
  return codec;
}

function countersCodec(): Codec {
  const reader = new CountersReader();
  return {
    read: (cursor) => reader.read(cursor, true),
    skip: (cursor) => reader.read(cursor, false),
  };
}

function cheap(read: Decode): Codec {
  return { read, skip: read };
}

function pick<Choice>(choices: Choice[], cursor: Cursor): Choice {
  const choice = choices[cursor.long()];
  if (choice === undefined) throw new UserError('a value is not in the schema');
  return choice;
}

function unionOf(branches: Codec[]): Codec {
  return {
    read: (cursor) => pick(branches, cursor).read(cursor),
    skip: (cursor) => pick(branches, cursor).skip(cursor),
  };
}

function arrayOf(item: Codec): Codec {
  const walk = (cursor: Cursor, items?: unknown[]): unknown => {
    for (let left = cursor.blockLength(); left > 0; left = left - 1 || cursor.blockLength()) {
      const start = cursor.at;
      if (items) items.push(item.read(cursor));
      else item.skip(cursor);
      if (cursor.at === start) throw new UserError('a list has items of no size');
    }
    return items;
  };
  return { read: (cursor) => walk(cursor, []), skip: (cursor) => walk(cursor) };
}

function recordOf(record: string, fields: Fields[], named: Map<string, Codec>): Codec {
  const keepsAll = record === 'Event' || record.startsWith('JhCounter');
  const members = fields.map(({ name, type }) => {
    const { read, skip } = codecOf(type, named);
    const isKept = keepsAll || isUsed(record, String(name));
    return { key: isKept ? String(name) : undefined, decode: isKept ? read : skip };
  });
  const isEvent = fields.some(({ name }) => name === 'taskid');
  const reused = isEvent ? blankEvent() : undefined;
  return cheap((cursor) => {
    const decoded = reused ?? {};
    const start = cursor.at;
    for (let index = 0; index < members.length; index++) {
      const { key, decode } = members[index] as (typeof members)[number];
      const value = decode(cursor);
      if (key !== undefined) decoded[key] = value;
    }
    if (cursor.at === start) throw new UserError('a record has no size');
    return decoded;
  });
}

/** The names and types of a record's fields, and of the records in its arrays. */
function layoutOf(record: unknown): string {
  const describe = ({ name, type: schema }: Fields): string => {
    const { type = schema, items } = fieldsOf(schema);
    return `${name}:${type}${items ? ` ${layoutOf(items)}` : ''}`;
  };
  return listOf(fieldsOf(record).fields).map(describe).join(' ');
}
