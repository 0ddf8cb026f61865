import { KIB } from '../model/units.js';
import { allowanceOf } from './allowance.js';
import { type Peeked, peek } from './peek.js';
import type { Source } from './source.js';

const HEAD_BYTES = 256 * KIB;

/** Opens a source, through gzip if it is compressed, and as UTF-8 if it is UTF-16. */
export async function unpack(source: Source): Promise<Peeked> {
  let opened = await peek(source.archive ? source.open() : counted(source), HEAD_BYTES);
  if (opened.head[0] === 0x1f && opened.head[1] === 0x8b) {
    const { gunzip } = await import('./gunzip.js');
    opened = await through(opened, gunzip(opened.chunks, allowanceOf(source)));
  }
  // No UTF-8 text has these bytes, so only then is the library loaded.
  if ((opened.head[0] ?? 0) >= 0xfe) {
    const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
    const encoding = getBOMEncoding(opened.head);
    if (encoding) opened = await through(opened, toUtf8(opened.chunks, encoding));
  }
  return opened;
}

async function* counted(source: Source): AsyncGenerator<Buffer> {
  const allowance = allowanceOf(source);
  for await (const chunk of source.open()) {
    allowance.packedBytes += chunk.length;
    yield chunk;
  }
}

async function through(outer: Peeked, chunks: AsyncIterable<Buffer>): Promise<Peeked> {
  try {
    const inner = await peek(chunks, HEAD_BYTES);
    return { ...inner, close: () => inner.close().finally(outer.close) };
  } catch (error) {
    await outer.close();
    throw error;
  }
}

async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
