import { MIB } from '../../../model/units.js';
import { UserError } from '../../../model/user-error.js';
import type { Input, Sink } from '../../format.js';

const MAX_EVENT_BYTES = 128 * MIB;

/** Takes the whole events at the start of `bytes`, and gives how many bytes they were. */
export type Consume = (bytes: Buffer, offset: number, isLast: boolean) => number;

/** Kept for the next history, since fresh memory costs more than filling it. */
class Spare {
  window?: Buffer;
}

/** Slides a window over the chunks, so that an event is never split between two of them. */
export async function slide(
  { source, chunks }: Input,
  sink: Sink,
  consume: Consume,
): Promise<void> {
  const spare = sink.gather(Spare);
  let window = spare.window ?? Buffer.alloc(0);
  spare.window = undefined;
  let length = 0;
  let offset = 0;
  let leftOver = 0;
  const advance = (isLast: boolean): void => {
    const used = consume(window.subarray(0, length), offset, isLast);
    window.copyWithin(0, used, length);
    offset += used;
    length -= used;
    leftOver = length;
    if (leftOver > MAX_EVENT_BYTES)
      throw new UserError(
        `the event at byte ${offset} is larger than ${MAX_EVENT_BYTES / MIB} MiB`,
      );
  };
  for await (const chunk of chunks) {
    const needed = length + chunk.length;
    if (needed > window.length) {
      const larger = Buffer.allocUnsafe(needed + length);
      window.copy(larger, 0, 0, length);
      window = larger;
    }
    length += chunk.copy(window, length);
    source.recycle?.(chunk);
    // Trying a long event again for each small chunk would take quadratic time.
    if (length >= 2 * leftOver) advance(false);
  }
  advance(true);
  if (window.length < MIB) spare.window = window;
}
