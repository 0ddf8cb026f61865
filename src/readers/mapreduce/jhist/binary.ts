import { messageOf, UserError } from '../../../model/user-error.js';
import { NEWLINE } from '../../ascii.js';
import type { Input, Sink } from '../../format.js';
import { fieldsOf } from '../../values.js';
import { compile, type Decode } from './avro.js';
import { Cursor, OUT_OF_BYTES } from './cursor.js';
import { Histories } from './histories.js';
import { slide } from './window.js';

const MARKER = 'Avro-Binary';
/** The first byte of the marker, which as an event's type would be negative. */
const MARKER_BYTE = MARKER.charCodeAt(0);

/** The histories of one cluster all carry the same schema. */
class Decoders {
  private latest?: { schema: string; decode: Decode };

  of(schema: string): Decode {
    if (this.latest?.schema !== schema) this.latest = { schema, decode: compile(parse(schema)) };
    return this.latest.decode;
  }
}

export function read(input: Input, sink: Sink): Promise<void> {
  const histories = new Histories(sink);
  const firstByte = input.head.bytes.indexOf(MARKER);
  let decode: Decode | undefined;

  function takeNext(cursor: Cursor): void {
    const { bytes, at } = cursor;
    cursor.at = histories.passConf(bytes, at);
    if (cursor.at < 0) throw OUT_OF_BYTES;
    if (cursor.at > at) return;
    if (!decode || bytes[at] === MARKER_BYTE) {
      decode = sink.gather(Decoders).of(readSchema(cursor));
      histories.begin();
      return;
    }
    const { type, event } = fieldsOf(decode(cursor));
    if (typeof type !== 'string') throw new UserError('it has no type');
    histories.take(type, fieldsOf(event));
  }

  const consume = (bytes: Buffer, offset: number, isLast: boolean): number => {
    const cursor = new Cursor(bytes);
    let start = Math.min(bytes.length, Math.max(0, firstByte - offset));
    try {
      for (cursor.at = start; start < bytes.length; start = cursor.at) takeNext(cursor);
    } catch (error) {
      const place = decode ? `the event at byte ${offset + start}` : 'the schema on line 2';
      if (error !== OUT_OF_BYTES) throw new UserError(`${place} is damaged: ${messageOf(error)}`);
      if (isLast) throw new UserError(`the history is cut off in ${place}`);
    }
    return start;
  };
  return histories.read(input, () => slide(input, sink, consume));
}

function readSchema(cursor: Cursor): string {
  const { bytes, at } = cursor;
  const start = bytes.indexOf(NEWLINE, at) + 1;
  cursor.at = start && bytes.indexOf(NEWLINE, start) + 1;
  if (cursor.at === 0) throw OUT_OF_BYTES;
  if (bytes.toString('latin1', at, start).trim() !== MARKER) throw new UserError('it has no type');
  return bytes.toString('latin1', start, cursor.at);
}

function parse(schema: string): unknown {
  try {
    return JSON.parse(schema);
  } catch {
    throw new UserError('it is not valid JSON');
  }
}
