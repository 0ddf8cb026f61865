import type { Cause } from '../../../src/diagnosis/api.js';
import {
  type Evidence,
  engineOf,
  fact,
  formatBytes,
  grantedMb,
  HEAP_SHARE,
  heapBytesOf,
  type Jvm,
  liveSetOf,
  MIB,
  type Problem,
  type Proposal,
  placementOf,
  type StageKind,
  type Subjects,
  set,
  threshold,
  withHeap,
} from '../../../src/diagnosis/api.js';

export const heapPerLiveSet = threshold(3, 'The heap to advise, in multiples of the live set');

/** The totals of many JVMs say nothing about any one of them. */
export function isOneJvm({ jvm }: Subjects['jvm']): boolean {
  return jvm.jvmCount === undefined;
}

export function hasGcLog(subject: Subjects['jvm']): boolean {
  return isOneJvm(subject) && !subject.jvm.fromMonitor;
}

export function nameOf({ role }: Jvm): string {
  const names = { hiveserver2: 'HiveServer2', am: 'The application master', task: 'The task' };
  return role ? names[role] : 'The JVM';
}

export function shortHeapCause({ role }: Jvm): Cause {
  return role === 'hiveserver2'
    ? 'hiveserver2-heap'
    : role === 'am'
      ? 'am-memory'
      : 'heap-too-small';
}

export function heapEvidence(jvm: Jvm): (Evidence | undefined)[] {
  return [fact('Heap', heapBytesOf(jvm), 'bytes'), fact('Live', liveSetOf(jvm)?.bytes, 'bytes')];
}

/** How to give this heap to the JVM that the log belongs to. */
export function resize(
  subject: Subjects['jvm'],
  heapMb: number,
): Required<Pick<Problem, 'advice' | 'proposals'>> {
  const { jvm, model, settings } = subject;
  const size = formatBytes(heapMb * MIB);
  if (jvm.role === 'hiveserver2') {
    return {
      advice: `Give HiveServer2 a heap of ${size}. Set HADOOP_HEAPSIZE in hive-env.sh, or the heap size in your cluster manager, and restart HiveServer2. No query setting changes this heap.`,
      proposals: [set({ HADOOP_HEAPSIZE: heapMb })],
    };
  }
  if (jvm.role === 'am') {
    const engineHint = settings.engine ? '' : ' Add --engine mr or tez to get the settings.';
    return {
      advice: `Give the application master a heap of ${size}, in a container that is large enough for it.${engineHint}`,
      proposals: resizeMaster(subject, heapMb),
    };
  }
  if (jvm.role === 'task') {
    const side = engineOf(settings).job === 'map-reduce' ? placementOf(jvm, model)?.side : 'map';
    const sides: StageKind[] = side ? [side] : ['map', 'reduce'];
    const sideHint = side
      ? ''
      : ' If this was a mapper, use the two map settings. If it was a reducer, use the two reduce settings.';
    return {
      advice: `Give the task a heap of ${size}, in a container that is large enough for it.${sideHint}`,
      proposals: sides.map((each) => ({ kind: 'memory', side: each, heapMb })),
    };
  }
  return {
    advice: `Start the JVM with -Xmx${heapMb}m. To get the settings for that, say which JVM wrote this log: --jvm hiveserver2, task or am.`,
    proposals: [],
  };
}

function resizeMaster({ settings }: Subjects['jvm'], heapMb: number): Proposal[] {
  const containerMb = grantedMb(heapMb / HEAP_SHARE, settings);
  if (!settings.engine) return [];
  const { container, flags } = engineOf(settings).masterKeys;
  const values = { [container]: containerMb, [flags]: withHeap(settings.recorded(flags), heapMb) };
  return [{ ...set(values), dependsOn: [flags] }];
}
