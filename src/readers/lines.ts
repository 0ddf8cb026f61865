import { KIB, MIB } from '../model/units.js';
import { UserError } from '../model/user-error.js';
import { CARRIAGE_RETURN, NEWLINE } from './ascii.js';

const MAX_LINE_BYTES = 128 * MIB;
/** Larger strings go to a part of the heap that only a full collection frees. */
const PIECE_BYTES = 64 * KIB;

/**
 * Calls back with each line, without its LF or CRLF. A line is a slice of a large string and
 * keeps it alive: `detach` whatever is stored. `rewrite` gets many whole lines at a time.
 */
export async function forEachLine(
  chunks: AsyncIterable<Buffer>,
  onLine: (text: string, number: number) => void,
  encoding: BufferEncoding = 'utf8',
  rewrite?: (lines: string) => string,
): Promise<void> {
  let number = 0;
  const emit = (bytes: Buffer): void => {
    let text = bytes.toString(encoding);
    if (rewrite) text = rewrite(text);
    let start = 0;
    while (start < text.length) {
      let end = text.indexOf('\n', start);
      if (end < 0) end = text.length;
      onLine(
        text.slice(start, text.charCodeAt(end - 1) === CARRIAGE_RETURN ? end - 1 : end),
        ++number,
      );
      start = end + 1;
    }
  };

  let pending: Buffer[] = [];
  let pendingBytes = 0;
  const take = (chunk: Buffer): void => {
    const afterFirst = chunk.indexOf(NEWLINE) + 1;
    const afterLast = afterFirst && chunk.lastIndexOf(NEWLINE) + 1;
    if (afterFirst > 0) {
      emit(Buffer.concat([...pending, chunk.subarray(0, afterFirst)]));
      emit(chunk.subarray(afterFirst, afterLast));
      pending = [];
      pendingBytes = 0;
    }
    pending.push(chunk.subarray(afterLast));
    pendingBytes += chunk.length - afterLast;
    if (pendingBytes > MAX_LINE_BYTES) {
      throw new UserError(`line ${number + 1} is longer than ${MAX_LINE_BYTES / MIB} MiB`);
    }
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES)
      take(chunk.subarray(at, at + PIECE_BYTES));
  }
  emit(Buffer.concat(pending));
}

/** A copy that does not keep the text it was cut from in memory. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}
