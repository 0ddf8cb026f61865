import {
  type ContainerKill,
  containerKillOf,
  fact,
  formatPercent,
  grantedMb,
  HEAP_SHARE,
  MIB,
  type Problem,
  type Proposal,
  type SeenContainer,
  set,
} from '../../../src/diagnosis/api.js';
import type { FailureContext } from './entry.js';
import { masterMb, masterOfSize, statedForMaster } from './master-memory.js';
import { statedForTask, taskContainer, tasksOfSize } from './task-memory.js';

/** YARN kills at the first measurement above the limit, so the real need may be higher. */
const HEADROOM = 1.5;

export function afterPhysicalKill(context: FailureContext): Partial<Problem> {
  const kill = containerKillOf(context.text);
  const { containerMb = 0, heapMb = 0 } = statedSizes(context, kill);
  const hasNoRoom = containerMb > 0 && heapMb >= containerMb;
  return {
    ...(hasNoRoom && {
      advice: `The heap (-Xmx) is ${heapMb > containerMb ? 'larger than' : 'as large as'} the container, so YARN kills the JVM before its heap is full. Make the container large enough for the heap, or lower -Xmx to ${formatPercent(HEAP_SHARE)} of the container.`,
    }),
    evidence: [
      fact('Used', kill && kill.usedMb * MIB, 'bytes'),
      fact('Container', containerMb * MIB || undefined, 'bytes'),
      fact('Heap', heapMb * MIB || undefined, 'bytes'),
    ],
    proposals: largerContainer(context, kill),
  };
}

/** By the error itself, or else by the run's settings. A default is no evidence. */
function statedSizes(context: FailureContext, kill?: ContainerKill): SeenContainer {
  const { containerMb, heapMb } =
    context.jvm === 'am' ? statedForMaster(context) : statedForTask(context);
  return { containerMb: kill?.containerMb ?? containerMb, heapMb: kill?.heapMb ?? heapMb };
}

export function afterVirtualKill(context: FailureContext): Partial<Problem> {
  const kill = containerKillOf(context.text);
  const excess = kill ? kill.virtualUsedMb / kill.virtualLimitMb : 1;
  return {
    evidence: [
      fact('Virtual memory', kill && kill.virtualUsedMb * MIB, 'bytes'),
      fact('Limit', kill && kill.virtualLimitMb * MIB, 'bytes'),
      fact('Really used', kill && kill.usedMb * MIB, 'bytes'),
    ],
    proposals: [
      set({ 'yarn.nodemanager.vmem-check-enabled': false }),
      ...largerContainer(context, kill, excess * HEADROOM),
    ],
  };
}

/** The heap keeps its size, so all the added memory is outside the heap. */
export function largerContainer(
  context: FailureContext,
  kill?: ContainerKill,
  factor = HEADROOM,
): Proposal[] {
  const grown = (mb?: number): number =>
    mb ? Math.max(mb * factor, (kill?.usedMb ?? 0) / HEAP_SHARE) : 0;
  const statedMb = statedSizes(context, kill).heapMb;
  if (context.jvm === 'am') {
    const grownMb = grown(kill?.containerMb ?? masterMb(context));
    const forHeapMb = (statedMb ?? 0) / HEAP_SHARE;
    return masterOfSize(context, grownMb && Math.max(grownMb, forHeapMb), 'keep');
  }
  const container = taskContainer(context);
  const known = container.isHeapKnown ? container : undefined;
  const heapMb = statedMb ?? known?.heapMb ?? (kill && guessHeapMb(kill, factor, context));
  const knownMb = container.isAssumed ? heapMb && heapMb / HEAP_SHARE : container.mb;
  const containerMb = Math.max(grown(kill?.containerMb ?? knownMb), (heapMb ?? 0) / HEAP_SHARE);
  return tasksOfSize(context, containerMb, { heapMb, currentMb: kill?.containerMb });
}

/** A tiny container says little about its heap, and YARN rounds the new one up by far. */
function guessHeapMb(
  { containerMb }: ContainerKill,
  factor: number,
  { settings }: FailureContext,
): number {
  const roomMb = grantedMb(containerMb * factor, settings) / factor;
  return Math.floor((roomMb > 2 * containerMb ? roomMb : containerMb) * HEAP_SHARE);
}
