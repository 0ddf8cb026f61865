import { textToSearch } from '../../model/error-text.js';

/**
 * The patterns of the failures in heuristics/failures/known/memory.ts, in the same order. They
 * stand here because the metrics and the safety checks must know of them, whichever rules run.
 */
export const MEMORY_ERRORS = {
  physical:
    /beyond (?:the ')?physical'? memory limit|exit ?code:? ?=? ?-104\b(?![\s\S]{0,1000}beyond)/i,
  virtual:
    /beyond (?:the ')?virtual'? memory limit|exit ?code:? ?=? ?-103\b(?![\s\S]{0,1000}beyond)/i,
  hashTableLimit:
    /MapJoinMemoryExhaustion|Hash table loading exceeded memory limits|Execution failed with exit status: 3\b|return code 3 from \S{0,60}MapredLocalTask|Hashtable size:.{0,80}(?:percentage|rate):\s+(?:0\.9|1\b)/,
  hashTableOverflow:
    /(?:NegativeArraySizeException|Requested array size exceeds VM limit).{0,20}\s{1,20}at \S{0,100}(?:BytesBytesMultiHashMap|VectorMapJoinFast)/,
  writerBuffers: /New Memory allocation \d+ bytes is smaller than the minimum allocation size/,
  sparkExecutor: /Container killed by YARN for exceeding (?:physical )?memory limits/,
  sortBufferRefused:
    /io\.sort\.mb"?:? (?<bufferMb>\d+)(?: should be larger than 0 and should be less than the available task memory \(MB\): ?(?<availableMb>\d+)|(?<=Invalid "[\w.]{10,30}": \d{1,9})\b)/,
  threads: /unable to create (?:new )?native thread|Too many open files/,
  classSpace: /Error: (?:Metaspace|PermGen space|Compressed class space)/,
  directMemory: /Error: (?:Direct buffer memory|Cannot reserve \d+ bytes of direct buffer)/,
  hugeValue: /Requested array size exceeds VM limit/,
  /** The class name is required, since `-XX:+HeapDumpOnOutOfMemoryError` is only a flag. */
  heap: /java\.lang\.OutOfMemoryError|Java heap space|GC overhead limit exceeded|Halting due to Out Of Memory Error/,
  aggregationHint: /Out of memory due to hash maps used in map-side aggregation/,
  sigkill: /exit ?code(?: is|:)? ?=? ?137\b/i,
};

/** The JVM reports these as an OutOfMemoryError too, but a larger heap does not help. */
const OTHER_LIMITS = ['threads', 'classSpace', 'directMemory', 'hugeValue'];

/** The process ran out of heap, or was killed for the memory that it used. */
export function isMemoryError(error: string): boolean {
  const text = textToSearch(error);
  const [name] = Object.entries(MEMORY_ERRORS).find(([, pattern]) => pattern.test(text)) ?? [];
  return name !== undefined && !OTHER_LIMITS.includes(name);
}
