import { heapBytesOf, MIB, set, USUAL_SERVER_HEAP_MB } from '../../../src/diagnosis/api.js';
import { masterMb, masterOfSize } from './master.js';
import type { Remedy, Scene } from './remedy.js';

const SERVER_HEAP = 'HADOOP_HEAPSIZE';

/** The remedy when the heap that ran out is not a task's. */
export function otherJvmHeap(scene: Scene): Remedy | undefined {
  switch (scene.failure.jvm) {
    case 'am':
      return masterHeap(scene);
    case 'hiveserver2':
      return serverHeap(scene);
    case 'client':
      return {
        summary: 'The Hive client ran out of heap.',
        advice:
          'Container sizes do not help. Start it with a larger -Xmx in HADOOP_CLIENT_OPTS. Beeline holds a whole result in memory unless it is given --incremental=true.',
      };
    default:
      return undefined;
  }
}

function serverHeap({ model, settings, growth }: Scene): Remedy {
  // With its GC log, the rules for JVMs compute the heap from what it really holds.
  const isMeasured = model.jvms.some((jvm) => jvm.role === 'hiveserver2' && heapBytesOf(jvm));
  // Beside this error, a GC log that does not say whose it is can only be the server's.
  const loggedBytes = model.jvms.map((jvm) => (jvm.role ? 0 : (heapBytesOf(jvm) ?? 0)));
  const heapMb = Number(settings.recorded(SERVER_HEAP)) || Math.max(0, ...loggedBytes) / MIB;
  const larger = heapMb
    ? set({ [SERVER_HEAP]: Math.ceil(heapMb * growth) })
    : set({ [SERVER_HEAP]: USUAL_SERVER_HEAP_MB }, 'or twice the present heap, if that is more');
  return {
    summary: 'HiveServer2 ran out of heap.',
    advice:
      'Container sizes do not help. Raise its heap in hive-env.sh and restart it. Queries over very many partitions, and large fetches, take the most. If the query ran in the Hive CLI, that process ran out, and the same variable sizes it.',
    proposals: isMeasured ? [] : [larger],
  };
}

function masterHeap(scene: Scene): Remedy {
  const { text, growth, unknownContainerMb } = scene;
  const recordedMb = masterMb(scene);
  const readsFooters = text.includes('OrcInputFormat');
  return {
    summary: `The application master ran out of heap${readsFooters ? ' while it read ORC footers to compute splits' : ''}.`,
    advice: [
      'Task containers are not involved. Its need grows with the number of files, splits and tasks.',
      readsFooters &&
        'On a table that is not transactional, hive.exec.orc.split.strategy=BI skips the footers.',
      !recordedMb &&
        `The input does not show its size: double it, or try ${unknownContainerMb} MB if that is more, and set its -Xmx to 80% of that.`,
    ]
      .filter(Boolean)
      .join(' '),
    proposals: masterOfSize(scene, recordedMb * growth, 'fit'),
  };
}
