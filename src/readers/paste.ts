import { MIB } from '../model/units.js';
import { peek } from '../sources/peek.js';
import type { Input, LineFormat, Sink } from './format.js';
import { forEachLine, wholeLines } from './lines.js';
import { type Restore, restorerFor } from './restore.js';
import { brokenLines } from './wrappers/broken-lines.js';
import { gluedErrors } from './wrappers/glued-errors.js';
import { joinedLines } from './wrappers/joined-lines.js';
import { wrapperOf } from './wrappers/wrapper.js';

/** How far signs are looked for; further in a file that the user named, if none is found. */
const SEARCHED_BYTES = MIB;
const MAX_SEARCHED_BYTES = 32 * MIB;

const BROKEN =
  'its long lines were broken, as by a mail program or a terminal. Some may have been joined wrongly: give the original text';

export interface Paste {
  name: string;
  read(sink: Sink): Promise<void>;
}

/** The text without its outermost wrapper. It can be in any format. */
export interface Unwrapped {
  inner: AsyncIterable<Buffer>;
  /** Why it may not be what was first written. */
  damage?: string;
}

interface Leeway {
  mayUnwrap: boolean;
  /** The weaker signs of a format count, if no format is sure. */
  mayGuess: boolean;
}

/** Finds the formats that share a text. Each of them gets every line. */
export async function recognisePaste(
  input: Input,
  formats: LineFormat[],
  leeway: Leeway,
  searchedBytes = SEARCHED_BYTES,
): Promise<Paste | Unwrapped | undefined> {
  const { mayUnwrap, mayGuess } = leeway;
  const { head: bytes, chunks } = await peek(input.chunks, searchedBytes);
  const restore = restorerFor(input.head.text);
  const head = { bytes, json: '', text: restore(bytes.toString()) };
  const join = mayUnwrap && brokenLines(head.text);
  const unwrap =
    mayUnwrap && (gluedErrors(head.text) ?? wrapperOf(head.text) ?? join ?? joinedLines(head.text));
  if (unwrap) {
    const inner = rewritten(chunks, (text) => unwrap(restore(text)));
    return { inner, damage: join ? BROKEN : undefined };
  }
  const sure = formats.filter((format) => format.recognises(head));
  const found =
    sure.length > 0 || !mayGuess ? sure : formats.filter((format) => format.mayBe?.(head));
  if (found.length > 0) {
    return {
      name: found.map(({ name }) => name).join('+'),
      read: (sink) => readLines(found, recycled(chunks, input.source), restore, sink),
    };
  }
  const mayComeLater =
    input.source.named && bytes.length === SEARCHED_BYTES && searchedBytes < MAX_SEARCHED_BYTES;
  return mayComeLater
    ? recognisePaste({ ...input, chunks }, formats, leeway, MAX_SEARCHED_BYTES)
    : undefined;
}

/** Lines are made into text at once, so a chunk is free when the next is asked for. */
async function* recycled(chunks: Input['chunks'], source: Input['source']): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    yield chunk;
    source.recycle?.(chunk);
  }
}

async function* rewritten(chunks: Input['chunks'], rewrite: Restore): AsyncGenerator<Buffer> {
  for await (const piece of wholeLines(chunks)) yield Buffer.from(rewrite(piece.toString()));
}

async function readLines(
  formats: LineFormat[],
  chunks: Input['chunks'],
  restore: Restore,
  sink: Sink,
): Promise<void> {
  const readers = await Promise.all(
    formats.map(async (format) => (await format.loadLines()).open(sink, formats.length === 1)),
  );
  const onLine = (text: string, number: number): void => {
    for (const reader of readers) reader.line(text, number);
  };
  try {
    await forEachLine(chunks, onLine, 'utf8', restore);
  } finally {
    for (const reader of readers) reader.end();
  }
}
