import { readSync } from 'node:fs';
import { KIB } from '../model/units.js';

const CHUNK_BYTES = 256 * KIB;
const SMALL_BYTES = 32 * KIB;

/** Reads files into memory that readers have given back: fresh memory costs more than the read. */
export class ChunkPool {
  /** The memory behind each chunk. A part of a chunk, such as a member of a tar file, is not here. */
  private readonly lent = new WeakMap<Buffer, Buffer>();
  private spare?: Buffer;

  read(file: number, bytesLeft: number): Buffer {
    const isSmall = bytesLeft < SMALL_BYTES;
    const memory = isSmall
      ? Buffer.allocUnsafe(bytesLeft)
      : (this.spare ?? Buffer.allocUnsafe(CHUNK_BYTES));
    const chunk = memory.subarray(0, readSync(file, memory));
    if (isSmall) return chunk;
    this.spare = undefined;
    this.lent.set(chunk, memory);
    return chunk;
  }

  recycle(chunk: Buffer): void {
    this.spare = this.lent.get(chunk) ?? this.spare;
    this.lent.delete(chunk);
  }
}
