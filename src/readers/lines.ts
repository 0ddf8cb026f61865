import { checkHeap } from '../model/heap.js';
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
    checkHeap(bytes.length);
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

  for await (const piece of wholeLines(chunks, () => number + 1)) emit(piece);
}

/** The same bytes in pieces that each end with a line. The last piece is the rest, or empty. */
export async function* wholeLines(
  chunks: AsyncIterable<Buffer>,
  lineNumber?: () => number,
): AsyncGenerator<Buffer> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for await (const whole of chunks) {
    for (let at = 0; at < whole.length; at += PIECE_BYTES) {
      const chunk = whole.subarray(at, at + PIECE_BYTES);
      const afterFirst = chunk.indexOf(NEWLINE) + 1;
      const afterLast = afterFirst && chunk.lastIndexOf(NEWLINE) + 1;
      if (afterFirst > 0) {
        yield Buffer.concat([...pending, chunk.subarray(0, afterFirst)]);
        if (afterLast > afterFirst) yield chunk.subarray(afterFirst, afterLast);
        pending = [];
        pendingBytes = 0;
      }
      // A copy, so that the chunk's memory can be used again.
      pending.push(Buffer.from(chunk.subarray(afterLast)));
      pendingBytes += chunk.length - afterLast;
      if (pendingBytes > MAX_LINE_BYTES) {
        const line = lineNumber ? `line ${lineNumber()}` : 'a line';
        throw new UserError(`${line} is longer than ${MAX_LINE_BYTES / MIB} MiB`);
      }
    }
  }
  yield Buffer.concat(pending);
}

/** V8 copies a shorter piece of a text anyway. */
const SHORTEST_SLICE = 13;

/** A copy that does not keep the text it was cut from in memory. */
export function detach(text: string): string {
  return text.length < SHORTEST_SLICE ? text : ` ${text}`.slice(1);
}
