import { engineOf, MAP_JOIN_LIMIT } from '../../engines/index.js';
import { heapFlagMb } from '../../metrics/container.js';
import { containerOf } from '../../metrics/index.js';
import type { StageKind } from '../../model/index.js';
import { SORT_BUFFER, USUAL_SORT_BUFFER_MB } from '../memory.js';
import type { Settings } from '../settings.js';

/** A task holds more in its heap when one of these rises or is switched on. */
const HEAP_USERS = [
  SORT_BUFFER,
  MAP_JOIN_LIMIT,
  'hive.auto.convert.join',
  'hive.mapjoin.smalltable.filesize',
  'hive.optimize.bucketmapjoin',
  'hive.convert.join.bucket.mapjoin.tez',
  'hive.map.aggr',
  'hive.map.aggr.hash.min.reduction',
  'hive.map.aggr.hash.percentmemory',
  'hive.map.aggr.hash.force.flush.memory.threshold',
  'hive.vectorized.groupby.maxentries',
  'mapreduce.reduce.shuffle.input.buffer.percent',
  'mapreduce.reduce.shuffle.memory.limit.percent',
  'tez.runtime.unordered.output.buffer.size-mb',
];

/** Whether these lines make a task hold more. A switch that is only assumed to be on may be off. */
export function usesMoreHeap(values: Record<string, unknown>, settings: Settings): boolean {
  return HEAP_USERS.some((listed) => {
    const { name, type } = settings.key(listed);
    const value = String(values[name] ?? values[listed] ?? '').toLowerCase();
    if (type === 'bool') return value === 'true' && settings.recorded(name) !== 'true';
    const added = Number(value) - (settings.number(name) ?? 0);
    // A tiny sort buffer may return to its default size, in a part of the heap that these lines add.
    const restoresBuffer = listed === SORT_BUFFER && Number(value) <= USUAL_SORT_BUFFER_MB;
    return added > (restoresBuffer ? addedHeapMb(values, settings) / 4 : 0);
  });
}

/** The sides whose tasks have a smaller heap or container under `after`. */
export function shrunkSides(before: Settings, after: Settings): StageKind[] {
  return (['map', 'reduce'] as const).filter((side) => {
    const was = containerOf(before.values, before.engine, side);
    const will = containerOf(after.values, after.engine, side);
    return !was.isAssumed && (will.mb < was.mb || will.heapMb < was.heapMb);
  });
}

function addedHeapMb(values: Record<string, unknown>, settings: Settings): number {
  const { heapMb, isAssumed } = containerOf(settings.values, settings.engine, 'map');
  const newMb = heapFlagMb(String(values[engineOf(settings).taskKeys('map').flags] ?? '')) ?? 0;
  return isAssumed ? 0 : Math.max(0, newMb - heapMb);
}
