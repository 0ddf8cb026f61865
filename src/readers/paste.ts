import { MIB } from '../model/units.js';
import { peek } from '../sources/peek.js';
import type { Input, LineFormat, Sink } from './format.js';
import { forEachLine } from './lines.js';
import { type Restore, restorerFor } from './restore.js';

/** How far signs are looked for; further in a file that the user named, if none is found. */
const SEARCHED_BYTES = MIB;
const MAX_SEARCHED_BYTES = 32 * MIB;

export interface Paste {
  name: string;
  read(sink: Sink): Promise<void>;
}

/** Finds the formats that share a text. Each of them gets every line. */
export async function recognisePaste(
  input: Input,
  formats: LineFormat[],
  searchedBytes = SEARCHED_BYTES,
): Promise<Paste | undefined> {
  const { head: bytes, chunks } = await peek(input.chunks, searchedBytes);
  const restore = restorerFor(input.head.text);
  const head = { bytes, json: '', text: restore(bytes.toString()) };
  const found = formats.filter((format) => format.recognises(head));
  if (found.length > 0) {
    return {
      name: found.map(({ name }) => name).join('+'),
      read: (sink) => readLines(found, chunks, restore, sink),
    };
  }
  const mayComeLater =
    input.source.named && bytes.length === SEARCHED_BYTES && searchedBytes < MAX_SEARCHED_BYTES;
  return mayComeLater
    ? recognisePaste({ ...input, chunks }, formats, MAX_SEARCHED_BYTES)
    : undefined;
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
