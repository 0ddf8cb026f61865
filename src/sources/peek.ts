export interface Peeked {
  head: Buffer;
  /** All the bytes, from the start. Can be read once. */
  chunks: AsyncIterable<Buffer>;
  /** The stream has ended well, and `head` is all of it. */
  isWhole: boolean;
  close(): Promise<void>;
}

/** Looks at the start of a stream that cannot be opened twice. */
export async function peek(
  stream: AsyncIterable<Buffer> | Iterable<Buffer>,
  bytes: number,
): Promise<Peeked> {
  const rest =
    Symbol.asyncIterator in stream ? stream[Symbol.asyncIterator]() : stream[Symbol.iterator]();
  const taken: Buffer[] = [];
  // A stream that breaks early still has a head, and is read as far as it goes.
  let failure: unknown;
  let isWhole = false;
  try {
    for (let length = 0; length < bytes; ) {
      const { done, value } = await rest.next();
      isWhole = !!done;
      if (done) break;
      taken.push(value);
      length += value.length;
    }
  } catch (error) {
    if (taken.length === 0) throw error;
    failure = error;
  }
  const start = taken.length === 1 ? (taken[0] as Buffer) : Buffer.concat(taken);
  const close = async (): Promise<void> => void (await rest.return?.());
  return { head: start.subarray(0, bytes), chunks: again(taken, rest, failure), isWhole, close };
}

/** Not inside `peek`: a generator function that is made for each file keeps its data until a full collection. */
async function* again(
  taken: Buffer[],
  rest: AsyncIterator<Buffer> | Iterator<Buffer>,
  failure: unknown,
): AsyncGenerator<Buffer> {
  yield* taken.splice(0);
  if (failure) throw failure;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}
