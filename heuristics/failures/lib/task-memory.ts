import {
  type Container,
  containerOf,
  type Evidence,
  engineOf,
  fact,
  grantedMb,
  heapFlagMb,
  type MemoryProposal,
  MIB,
  type Problem,
  type Proposal,
  type SeenContainer,
  SORT_BUFFER,
  type StageKind,
  set,
  stageFacts,
  USUAL_SORT_BUFFER_MB,
} from '../../../src/diagnosis/api.js';
import type { FailureContext } from './entry.js';

/** The heap of Hadoop's default container. */
export const WORKING_HEAP_MB = 819;

export function sideOf({ stage, text }: FailureContext): StageKind {
  return stage?.kind ?? (/_r_\d|Reduce(?:r|Task)|\bREDUCE /.test(text) ? 'reduce' : 'map');
}

export function taskContainer(context: FailureContext): Container & { isHeapKnown: boolean } {
  const { stage, settings } = context;
  const container =
    stage?.container ?? containerOf(settings.values, settings.engine, sideOf(context));
  if (!container.isAssumed) return { ...container, isHeapKnown: true };
  // On Tez, Hive uses these flags only with a container size, which a site file most likely sets.
  const flags = settings.recorded(engineOf(settings).taskKeys(sideOf(context)).flags);
  const heapMb = stage?.recorded.heapMb ?? heapFlagMb(flags ?? container.flags);
  return { ...container, heapMb: heapMb ?? container.heapMb, isHeapKnown: heapMb !== undefined };
}

/** The container and the `-Xmx` that the run states. */
export function statedForTask(context: FailureContext): SeenContainer {
  const { settings } = context;
  const { isAssumed, mb, flags } = taskContainer(context);
  const keys = engineOf(settings).taskKeys(sideOf(context));
  // As above, a container size that the input does not show is most likely set.
  const ownFlags = settings.recorded(keys.container) ? undefined : settings.recorded(keys.flags);
  return {
    containerMb: isAssumed ? undefined : mb,
    heapMb: heapFlagMb(ownFlags ?? flags),
  };
}

/** A task's log gives the heap that it can use, which is a little less than `-Xmx`. */
export function heapFacts(context: FailureContext): (Evidence | undefined)[] {
  const { heapMb, isHeapKnown } = taskContainer(context);
  if (!context.stage?.recorded.heapMb) return [fact('Heap', heapMb * MIB, 'bytes', !isHeapKnown)];
  const flagMb = statedForTask(context).heapMb;
  if (flagMb === heapMb) return [fact('Heap', heapMb * MIB, 'bytes')];
  return [fact('Heap (-Xmx)', flagMb && flagMb * MIB, 'bytes'), stageFacts.heap(context.stage)];
}

/** `currentMb` is the size that the error shows. With no size known, the proposal is a guess. */
export function tasksOfSize(
  context: FailureContext,
  wantedMb: number,
  sizes: Pick<MemoryProposal, 'heapMb' | 'currentMb'> = {},
): Proposal[] {
  const containerMb = wantedMb || context.unknownContainerMb;
  const memory: Proposal = { kind: 'memory', side: sideOf(context), containerMb, ...sizes };
  if (context.settings.engine || context.jvm !== 'task' || !sizes.currentMb) return [memory];
  // The error does not show the engine. Tez's key is safe to propose, because MapReduce ignores it.
  return [
    memory,
    set({ 'hive.tez.container.size': grantedMb(containerMb, context.settings) }, 'on Tez'),
  ];
}

/** The advice, evidence and proposals that give the tasks a larger heap. */
export function moreTaskHeap(
  context: FailureContext,
): Required<Pick<Problem, 'advice' | 'evidence' | 'proposals'>> {
  const container = taskContainer(context);
  const side = sideOf(context);
  if (context.stage?.recorded.llap || context.text.includes('.llap.daemon.')) {
    return {
      advice:
        'On LLAP the tasks share the heap of a daemon, so a larger container does not help. Give the daemons more heap or fewer executors, or give this stage more tasks.',
      evidence: [],
      proposals: [],
    };
  }
  if (/SparkTask|org\.apache\.spark\./.test(context.text))
    return { advice: 'Raise spark.executor.memory.', evidence: [], proposals: [] };
  if (container.isHeapKnown) {
    return {
      advice: 'Give the tasks a larger heap.',
      evidence: heapFacts(context),
      proposals: [{ kind: 'memory', side, heapMb: container.heapMb * context.growth }],
    };
  }
  return {
    advice: `Give the tasks a larger heap. The input does not show the size of their container. Double that size, or use ${context.unknownContainerMb} MB if that is more. Set -Xmx to 80% of the new size.`,
    evidence: [],
    proposals: tasksOfSize(context, 0),
  };
}

/** Whatever else cures a lack of heap, the plan that follows needs a heap and a buffer that it can work with. */
export function workingHeap(context: FailureContext): Proposal[] {
  const { heapMb, isHeapKnown } = taskContainer(context);
  if (!isHeapKnown || heapMb >= WORKING_HEAP_MB / 2) return [];
  const { settings } = context;
  const heap = { [engineOf(settings).taskKeys(sideOf(context)).flags]: `-Xmx${WORKING_HEAP_MB}m` };
  const isCramped = Number(settings.recorded(SORT_BUFFER)) < USUAL_SORT_BUFFER_MB;
  return [set({ ...heap, ...(isCramped && { [SORT_BUFFER]: USUAL_SORT_BUFFER_MB }) })];
}
