import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KIB } from '../model/units.js';
import type { Source } from './source.js';

const CHUNK_BYTES = 256 * KIB;
const SMALL_BYTES = 32 * KIB;

/** The memory behind each chunk. A part of a chunk, such as a member of a tar file, is not here. */
const lent = new WeakMap<Buffer, Buffer>();
let spare: Buffer | undefined;

/** A reader that is done with a chunk may give it back: fresh memory costs more than the read. */
export function recycle(chunk: Buffer): void {
  spare = lent.get(chunk) ?? spare;
  lent.delete(chunk);
}

function readChunk(file: number, left: number): Buffer {
  const isSmall = left < SMALL_BYTES;
  const memory = isSmall ? Buffer.allocUnsafe(left) : (spare ?? Buffer.allocUnsafe(CHUNK_BYTES));
  const chunk = memory.subarray(0, readSync(file, memory));
  if (isSmall) return chunk;
  spare = undefined;
  lent.set(chunk, memory);
  return chunk;
}

export function fileSource(path: string, named: boolean): Source {
  return {
    path,
    named,
    isLocal: true,
    open: () => readChunks(path),
    sibling(name) {
      const sibling = join(dirname(path), name);
      return isRegularFile(sibling) ? fileSource(sibling, false) : undefined;
    },
  };
}

/** False for a pipe or a device, which could block for ever, and for a link that leads nowhere. */
export function isRegularFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** The same for every name of one file. Absent for all but a regular file, by path or descriptor. */
export function identityOf(file: string | number): string | undefined {
  try {
    const options = { bigint: true } as const;
    const stats = typeof file === 'number' ? fstatSync(file, options) : statSync(file, options);
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    // A URL, an entry of an archive, or a file that is yet to be written.
    return undefined;
  }
}

/** Blocking reads cost a fraction of the CPU time of a stream, and there is nothing else to do. */
function* readChunks(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    let left = stats.isFile() ? stats.size : Number.POSITIVE_INFINITY;
    while (left > 0) {
      const chunk = readChunk(file, left);
      if (chunk.length === 0) return;
      left -= chunk.length;
      yield chunk;
    }
  } finally {
    closeSync(file);
  }
}
