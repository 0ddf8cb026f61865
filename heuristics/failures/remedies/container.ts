import {
  type ContainerKill,
  containerKillOf,
  fact,
  HEAP_SHARE,
  MIB,
  type Proposal,
  set,
} from '../../../src/diagnosis/api.js';
import { masterMb, masterOfSize } from './master.js';
import { inWords, type Remedies, type Remedy, type Scene } from './remedy.js';
import { taskContainer, tasksOfSize } from './sizes.js';

/** YARN kills at the first sample above the limit, so the usage that it prints is only a floor. */
const HEADROOM = 1.5;

export const CONTAINER_REMEDIES = {
  'physical-memory': (scene) => {
    const kill = containerKillOf(scene.text);
    return {
      summary: `YARN killed ${victim(scene)} for using more memory than its container has.`,
      advice:
        'The JVM needs room beside its heap, for buffers, threads and native codecs. Raise the container, not the heap.',
      evidence: [
        fact('Used', kill && kill.usedMb * MIB, 'bytes'),
        fact('Container', kill && kill.containerMb * MIB, 'bytes'),
        fact('Heap', kill?.heapMb && kill.heapMb * MIB, 'bytes'),
      ],
      proposals: largerContainer(scene, kill, HEADROOM),
    };
  },
  'virtual-memory': virtualMemory,
  'host-memory': (scene) => ({
    summary:
      'A container got SIGKILL (exit code 137), most often because it or its host ran out of memory.',
    advice:
      "Look for the kernel's OOM killer in `dmesg` on that host. If the host was full, YARN hands out more memory than it has.",
    proposals: largerContainer(scene, undefined, HEADROOM),
  }),
  'spark-executor': inWords(
    'YARN killed a Spark executor for using more memory than its container has.',
    'Raise spark.executor.memoryOverhead (spark.yarn.executor.memoryOverhead before Spark 2.3).',
  ),
  threads: inWords(
    'A process ran into a limit of its host on threads or open files.',
    'More heap does not help. Raise `ulimit -u` or `ulimit -n` for that account, or find what leaks them.',
  ),
  'class-space': inWords(
    'A JVM ran out of space for classes.',
    "More heap does not help. Raise -XX:MaxMetaspaceSize (-XX:MaxPermSize on Java 7) in that JVM's flags. In HiveServer2, ADD JAR in many sessions is the usual reason.",
  ),
  'direct-memory': inWords(
    'A JVM ran out of direct buffer memory.',
    "Raise -XX:MaxDirectMemorySize in that JVM's flags, and its container by as much.",
  ),
} satisfies Remedies;

function virtualMemory(scene: Scene): Remedy {
  const kill = containerKillOf(scene.text);
  const excess = kill ? kill.virtualUsedMb / kill.virtualLimitMb : 1;
  return {
    summary: `YARN killed ${victim(scene)} for its virtual memory, which is address space and not memory in use.`,
    advice:
      'The lasting fix is to switch that check off in yarn-site.xml and restart the NodeManagers. Until then, a larger container raises the limit.',
    evidence: [
      fact('Virtual memory', kill && kill.virtualUsedMb * MIB, 'bytes'),
      fact('Limit', kill && kill.virtualLimitMb * MIB, 'bytes'),
      fact('Really used', kill && kill.usedMb * MIB, 'bytes'),
    ],
    proposals: [
      set({ 'yarn.nodemanager.vmem-check-enabled': false }),
      ...largerContainer(scene, kill, excess * HEADROOM),
    ],
  };
}

function victim({ failure }: Scene): string {
  return failure.jvm === 'am' ? 'the application master' : 'a task';
}

/** The heap stays, so that all of the growth is room beside it. */
function largerContainer(
  scene: Scene,
  kill: ContainerKill | undefined,
  factor: number,
): Proposal[] {
  const grown = (mb?: number): number =>
    mb ? Math.max(mb * factor, (kill?.usedMb ?? 0) / HEAP_SHARE) : 0;
  if (scene.failure.jvm === 'am') {
    return masterOfSize(scene, grown(kill?.containerMb ?? masterMb(scene)), 'keep');
  }
  const container = taskContainer(scene);
  const known = container.isHeapKnown ? container : undefined;
  const heapMb =
    kill?.heapMb ?? known?.heapMb ?? (kill && Math.floor(kill.containerMb * HEAP_SHARE));
  const knownMb = container.isAssumed ? heapMb && heapMb / HEAP_SHARE : container.mb;
  const containerMb = Math.max(grown(kill?.containerMb ?? knownMb), (heapMb ?? 0) / HEAP_SHARE);
  return tasksOfSize(scene, containerMb, { heapMb, currentMb: kill?.containerMb });
}
