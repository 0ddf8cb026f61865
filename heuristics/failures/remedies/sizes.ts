import {
  type Container,
  containerOf,
  fact,
  grantedMb,
  heapFlagMb,
  type MemoryProposal,
  MIB,
  type Proposal,
  type StageKind,
  set,
} from '../../../src/diagnosis/api.js';
import type { Remedy, Scene } from './remedy.js';

export function sideOf({ stage, text }: Scene): StageKind {
  return stage?.kind ?? (/_r_\d|Reduce(?:r|Task)|\bREDUCE /.test(text) ? 'reduce' : 'map');
}

export function taskContainer(scene: Scene): Container & { isHeapKnown: boolean } {
  const { stage, settings } = scene;
  const container =
    stage?.container ?? containerOf(settings.values, settings.engine, sideOf(scene));
  if (!container.isAssumed) return { ...container, isHeapKnown: true };
  // Tez's flags count only beside its container size, but whoever set them has one in a site file.
  const tezFlags = settings.engine === 'tez' ? settings.recorded('hive.tez.java.opts') : undefined;
  const heapMb = stage?.recorded.heapMb ?? heapFlagMb(tezFlags ?? container.flags);
  return { ...container, heapMb: heapMb ?? container.heapMb, isHeapKnown: heapMb !== undefined };
}

/** `currentMb` is the size that the error shows. Without any, the resolver takes this for a guess. */
export function tasksOfSize(
  scene: Scene,
  wantedMb: number,
  sizes: Pick<MemoryProposal, 'heapMb' | 'currentMb'> = {},
): Proposal[] {
  const containerMb = wantedMb || scene.unknownContainerMb;
  const memory: Proposal = { kind: 'memory', side: sideOf(scene), containerMb, ...sizes };
  if (scene.settings.engine || scene.failure.jvm !== 'task' || !sizes.currentMb) return [memory];
  // A lone error may name no engine. Tez's key is given then, which MapReduce ignores.
  return [
    memory,
    set({ 'hive.tez.container.size': grantedMb(containerMb, scene.settings) }, 'on Tez'),
  ];
}

/** A larger heap for the tasks, to be spread into a remedy. */
export function moreTaskHeap(
  scene: Scene,
): Required<Pick<Remedy, 'advice' | 'evidence' | 'proposals'>> {
  const container = taskContainer(scene);
  const side = sideOf(scene);
  if (scene.stage?.recorded.llap || scene.text.includes('.llap.daemon.')) {
    return {
      advice:
        'On LLAP the tasks share the heap of a daemon, so container sizes do not help: give the daemons more heap or fewer executors, or give this stage more tasks.',
      evidence: [],
      proposals: [],
    };
  }
  if (/SparkTask|org\.apache\.spark\./.test(scene.text))
    return { advice: 'Raise spark.executor.memory.', evidence: [], proposals: [] };
  if (container.isHeapKnown) {
    return {
      advice: 'Give the tasks a larger heap.',
      evidence: [fact('Heap', container.heapMb * MIB, 'bytes')],
      proposals: [{ kind: 'memory', side, heapMb: container.heapMb * scene.growth }],
    };
  }
  return {
    advice: `Give the tasks a larger heap. The input does not show the container size: double it, or try ${scene.unknownContainerMb} MB if that is more, and set -Xmx to 80% of it.`,
    evidence: [],
    proposals: tasksOfSize(scene, 0),
  };
}
