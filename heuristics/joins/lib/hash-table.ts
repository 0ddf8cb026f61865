import {
  containerOf,
  engineOf,
  type JoinInput,
  MIB,
  type Settings,
  type SizedInput,
} from '../../../src/diagnosis/api.js';

const USUAL_ROW_BYTES = 100;
/** As Hive 3 assumes for a table that it has no statistics of. */
const DECOMPRESSION = 10;

/** What an input takes in memory, as the hash table of a map join. */
export function hashTableBytes(
  input: JoinInput & Partial<SizedInput>,
  { engine }: Settings,
): number | undefined {
  const { described, fileBytes } = input;
  const isPlainText = described?.format === 'text' && (described.compression ?? 'none') === 'none';
  const bytes =
    input.bytes ??
    described?.rawBytes ??
    (fileBytes && fileBytes * (isPlainText ? 1 : DECOMPRESSION));
  if (bytes === undefined) return undefined;
  const rows = input.rows ?? described?.rows ?? bytes / USUAL_ROW_BYTES;
  return bytes + rows * engineOf({ engine }).hashTableRowBytes;
}

/** The size that the planner compares with the map-join limit. */
export function comparedBytes(input: SizedInput, settings: Settings): number | undefined {
  if (engineOf(settings).plansFrom !== 'statistics') return input.fileBytes;
  return hashTableBytes({ ...input, bytes: input.plannedBytes ?? input.bytes }, settings);
}

export function mapperHeap({ values, engine }: Settings): { bytes: number; isAssumed: boolean } {
  const { heapMb, isAssumed } = containerOf(values, engine, 'map');
  return { bytes: heapMb * MIB, isAssumed };
}

export function limitInForce(settings: Settings): number {
  return Math.max(...engineOf(settings).mapJoinLimitKeys.map((key) => settings.number(key) ?? 0));
}

/** A round limit with room for the table to grow. */
export function limitFor(bytes: number, highest: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(bytes)) - 1);
  return Math.min(Math.ceil((1.5 * bytes) / step) * step, Math.floor(highest));
}
