import { closeSync, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ChunkPool } from './chunk-pool.js';
import type { Source } from './source.js';

/** The steps in which file systems count time. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

export function fileSource(path: string, named: boolean, pool: ChunkPool): Source {
  return {
    path,
    named,
    isLocal: true,
    open: () => readChunks(path, pool),
    recycle: (chunk) => pool.recycle(chunk),
    sibling(name) {
      const sibling = join(dirname(path), name);
      return isRegularFile(sibling) ? fileSource(sibling, false, pool) : undefined;
    },
  };
}

/** False for a pipe or a device, which could block for ever, and for a link that leads nowhere. */
export function isRegularFile(path: string): boolean {
  return !!regularFileAt(path);
}

function regularFileAt(path: string): Stats | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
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

export interface FileState {
  bytes: number;
  /** Changes whenever the file does, provided that it `isSettled`: the clock has moved on since its last change. */
  stamp: string;
  isSettled: boolean;
}

/** Absent for all but a regular file. */
export function stateOf(path: string): FileState | undefined {
  const stats = regularFileAt(path);
  if (!stats) return undefined;
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const tickMs = ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  const isSettled = Date.now() - ctimeMs > tickMs;
  return { bytes: size, stamp: [ino, size, mtimeMs, ctimeMs].join(' '), isSettled };
}

/** Blocking reads cost a fraction of the CPU time of a stream, and there is nothing else to do. */
function* readChunks(path: string, pool: ChunkPool): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    let left = stats.isFile() ? stats.size : Number.POSITIVE_INFINITY;
    while (left > 0) {
      const chunk = pool.read(file, left);
      if (chunk.length === 0) return;
      left -= chunk.length;
      yield chunk;
    }
  } finally {
    closeSync(file);
  }
}
