import { engineOf, MAP_JOIN_LIMIT } from '../engines/index.js';
import { type Container, clamp, HEAP_SHARE, heapFlagMb } from '../metrics/index.js';
import { MIB, type StageKind } from '../model/index.js';
import { type MemoryProposal, type SetProposal, set } from './proposal.js';
import type { Settings } from './settings.js';
import { grantedMb, largestContainerMb } from './yarn.js';

export const SORT_BUFFER = 'mapreduce.task.io.sort.mb';
export const MERGE_FACTOR = 'mapreduce.task.io.sort.factor';

/** The most of the heap that the sort buffer is given, and the most that it is left with. */
export const SORT_BUFFER_SHARE = 0.4;
/** The sort buffer spills when it is this full. */
export const SPILL_SHARE = 0.8;
export const TOLERATED_SORT_BUFFER_SHARE = 0.7;
/** The default. With 20 MB, Tez's PipelinedSorter was seen to make empty spans until the heap was full. */
export const USUAL_SORT_BUFFER_MB = 100;
export const MAX_SORT_BUFFER_MB = 2047;
/** The heap of a container of 512 MB. Clusters do not run Hive in smaller ones. */
const FITS_ANY_CONTAINER_MB = 409;
const USUAL_LARGEST_CONTAINER_MB = 8192;
/** One run's peak says little about next month's, so a container shrinks no further in one step. */
export const MIN_SHRINK = 0.5;

/** Everything that was asked of the tasks that share one container setting. */
export interface MemoryProposals {
  side: StageKind;
  current: Container;
  sizes: MemoryProposal[];
  sortBufferMb?: number;
}

export interface MemorySize {
  mb: number;
  heapMb: number;
}

/** The container that YARN would grant for a proposal, and a heap that fits in it. */
export function sizeFor(
  { containerMb, heapMb, currentMb }: MemoryProposal,
  current: Container,
  settings: Settings,
): MemorySize {
  const wanted =
    containerMb ??
    Math.max(heapMb && heapMb > current.heapMb ? current.mb : 0, (heapMb ?? 0) / HEAP_SHARE);
  // An error that states the size calls for the change, so it is made in one step.
  const asked = currentMb ? wanted : Math.max(wanted, MIN_SHRINK * current.mb);
  const largest = largestContainerMb(current.mb, settings) ?? Number.POSITIVE_INFINITY;
  const mb = Math.min(asked === current.mb ? asked : grantedMb(asked, settings), largest);
  const fitting = Math.floor(mb * HEAP_SHARE);
  return { mb, heapMb: containerMb && heapMb ? Math.min(Math.ceil(heapMb), fitting) : fitting };
}

/**
 * The changes that keep sort buffer < heap < container. The largest proposal wins. A larger container
 * is safe by itself, so it stands apart where the JVM flags that go with it were not seen.
 */
export function settingsForMemory(proposals: MemoryProposals, settings: Settings): SetProposal[] {
  const { side, current, sizes } = proposals;
  const engine = engineOf(settings);
  const keys = engine.taskKeys(side);
  const size = chooseSize(proposals, settings);
  const buffers = side === 'map' ? buffersFor(size?.heapMb, proposals, settings) : {};
  const unseen = [
    ...(current.isAssumed ? [keys.container] : []),
    ...(settings.isKnown(keys.flags) ? [] : [keys.flags]),
  ];
  const bufferMb = Number(buffers[SORT_BUFFER] ?? 0);
  const usesMore = bufferMb > (settings.number(SORT_BUFFER) ?? 0);
  if (!size) return [{ ...set(buffers), dependsOn: usesMore ? [...unseen, SORT_BUFFER] : [] }];

  const wantedHeapMb = Math.max(...sizes.map(({ heapMb = Infinity }) => heapMb));
  if (
    current.isAssumed &&
    settings.recorded(keys.flags) &&
    wantedHeapMb > current.heapMb &&
    wantedHeapMb <= FITS_ANY_CONTAINER_MB
  )
    return [set({ [keys.flags]: withHeap(current.flags, wantedHeapMb) })];

  const note = sizes.find((each) => each.note)?.note ?? cautionFor(size, current, settings);
  const container = { [keys.container]: size.mb };
  const heap = { [keys.flags]: withHeap(current.flags, size.heapMb) };
  // YARN refuses the current size, so the largest size that it grants is never worse.
  const isRefused = sizes.some(({ currentMb = 0 }) => currentMb > size.mb);
  if (size.mb < current.mb && !isRefused) {
    const inHeap =
      side === 'map' ? [SORT_BUFFER, ...(engine.sharesOutHeap ? [MAP_JOIN_LIMIT] : [])] : [];
    return [
      { ...set({ ...buffers, ...heap, ...container }, note), dependsOn: [...unseen, ...inHeap] },
    ];
  }
  // Tez's own container size also brings its own flags into force, in place of the mappers'.
  const swapsFlags =
    !!current.flags && engine.taskSizing(settings.values, side).keys.flags !== keys.flags;
  const pair = swapsFlags ? { ...heap, ...container } : { ...container, ...heap };
  if (current.isAssumed || swapsFlags || unseen.length === 0)
    return [{ ...set({ ...pair, ...buffers }, note), dependsOn: unseen }];
  return [set(container, note), { ...set({ ...heap, ...buffers }), dependsOn: unseen }];
}

/** The sort buffer and the map-join limit, where they must change to fit the heap. */
function buffersFor(
  newHeapMb: number | undefined,
  { current, sortBufferMb }: MemoryProposals,
  settings: Settings,
): SetProposal['values'] {
  const heapMb = newHeapMb ?? current.heapMb;
  const shrinks = heapMb < current.heapMb;
  const sortMb = settings.number(SORT_BUFFER) ?? 0;
  const isTolerated = sortMb <= heapMb * TOLERATED_SORT_BUFFER_SHARE;
  // A buffer that is asked to grow never ends up smaller than it was, unless the heap shrank.
  const keptMb = !shrinks && isTolerated ? sortMb : 0;
  const roomMb = Math.max(keptMb, Math.floor(heapMb * SORT_BUFFER_SHARE));
  const fittedMb = clamp(
    Math.ceil(sortBufferMb ?? sortMb),
    1,
    Math.min(roomMb, MAX_SORT_BUFFER_MB),
  );
  const mapJoinRoom = Math.floor((heapMb * MIB) / 3);
  const crowdsMapJoin =
    shrinks &&
    engineOf(settings).sharesOutHeap &&
    (settings.number(MAP_JOIN_LIMIT) ?? 0) > mapJoinRoom;
  return {
    ...((sortBufferMb !== undefined || shrinks || !isTolerated) &&
      fittedMb !== sortMb && { [SORT_BUFFER]: fittedMb }),
    ...(crowdsMapJoin && { [MAP_JOIN_LIMIT]: mapJoinRoom }),
  };
}

function chooseSize(
  { sizes, current }: MemoryProposals,
  settings: Settings,
): MemorySize | undefined {
  const fitsAlready = current.heapMb < current.mb;
  const wanted =
    sizes.length > 0 || fitsAlready
      ? sizes
      : [{ kind: 'memory', side: 'map', heapMb: current.heapMb } as const];
  const candidates = wanted.map((proposal) => sizeFor(proposal, current, settings));
  if (candidates.length === 0) return undefined;
  const mb = Math.max(...candidates.map((size) => size.mb));
  const heapMb = Math.max(...candidates.map((size) => size.heapMb));
  return mb === current.mb && heapMb === current.heapMb ? undefined : { mb, heapMb };
}

function cautionFor(
  { mb }: MemorySize,
  current: Container,
  settings: Settings,
): string | undefined {
  const mayBeRefused =
    mb > Math.max(current.mb, USUAL_LARGEST_CONTAINER_MB) &&
    !largestContainerMb(current.mb, settings);
  return mayBeRefused ? `needs yarn.scheduler.maximum-allocation-mb of at least ${mb}` : undefined;
}

/** The user's flags with this heap, and without an `-Xms` or `-Xmn` that no longer fits. */
export function withHeap(flags: string | undefined, heapMb: number): string {
  const capped = (flag: string, name: string, mostMb: number): string =>
    flag.startsWith(name) && (heapFlagMb(flag, name) ?? 0) > mostMb ? `${name}${mostMb}m` : flag;
  const kept = (flags ?? '')
    .split(/\s+/)
    .filter((flag) => flag && !flag.startsWith('-Xmx'))
    .map((flag) => capped(capped(flag, '-Xms', heapMb), '-Xmn', Math.floor(heapMb / 2)));
  return [...kept, `-Xmx${heapMb}m`].join(' ');
}
