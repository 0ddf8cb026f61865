import {
  fact,
  LARGEST_SORT_BUFFER_MB,
  MIB,
  SORT_BUFFER,
  SORT_BUFFER_SHARE,
  set,
} from '../../../src/diagnosis/api.js';
import { mapJoin } from './map-join.js';
import { otherJvmHeap } from './other-jvms.js';
import { sortedPartitions, writesDynamicPartitions } from './partitions.js';
import { inWords, type Remedies, type Remedy, type Scene } from './remedy.js';
import { moreTaskHeap, sideOf, taskContainer } from './sizes.js';
import { suspectOf } from './suspect.js';

const HASH_SHARE = 'hive.map.aggr.hash.percentmemory';
const SMALLEST_HASH_SHARE = 0.1;

const TASK_HEAP = {
  'hash-table': mapJoin,
  'sort-buffer': sortBuffer,
  'file-writers': fileWriters,
  aggregation,
} satisfies Remedies;

export const HEAP_REMEDIES = {
  ...TASK_HEAP,
  'hash-table-limit': mapJoin,
  'hash-table-overflow': mapJoin,
  'writer-buffers': fileWriters,
  'aggregation-hint': aggregation,
  shuffle,
  heap: (scene) =>
    scene.failure.jvm === 'local-task' ? mapJoin(scene) : (otherJvmHeap(scene) ?? taskHeap(scene)),
  'sort-buffer-refused': ({ failure: { figures } }) => ({
    summary: `The sort buffer of ${figures.bufferMb} MB is more than a task can allocate.`,
    advice: 'Keep it below 2048 MB, and well below the heap.',
    proposals: [
      {
        kind: 'sort-buffer',
        mb: Math.floor((figures.availableMb ?? LARGEST_SORT_BUFFER_MB) * SORT_BUFFER_SHARE),
      },
    ],
  }),
  'huge-value': inWords(
    'One value or row is larger than any Java array.',
    'No heap is large enough. Look for a file without line breaks, or a collect_list over a huge group.',
  ),
} satisfies Remedies;

/** The error does not say what filled the heap. The query may, and more heap helps either way. */
function taskHeap(scene: Scene): Remedy {
  const more = moreTaskHeap(scene);
  const suspect = suspectOf(scene);
  if (!suspect) return { ...more, summary: 'A task ran out of heap.' };
  const remedy = TASK_HEAP[suspect.kind](scene);
  const grows = remedy.proposals?.some(({ kind }) => kind === 'memory');
  return {
    ...remedy,
    cause: suspect.cause,
    summary: `A task ran out of heap, probably ${suspect.reason}.`,
    advice: grows ? remedy.advice : `${remedy.advice} ${more.advice}`,
    proposals: [...(remedy.proposals ?? []), ...(grows ? [] : more.proposals)],
  };
}

function sortBuffer(scene: Scene): Remedy {
  const { settings } = scene;
  const summary = 'The sort buffer did not fit in the heap of a task.';
  const container = taskContainer(scene);
  const bufferMb = Number(settings.recorded(SORT_BUFFER));
  const roomMb = Math.floor(container.heapMb * SORT_BUFFER_SHARE);
  if (!(bufferMb > roomMb)) return { ...moreTaskHeap(scene), summary };
  return {
    summary,
    advice:
      'The buffer is allocated whole when the task starts, so it must be well below the heap.',
    evidence: [
      fact('Sort buffer', bufferMb * MIB, 'bytes'),
      fact('Heap', container.heapMb * MIB, 'bytes', !container.isHeapKnown),
    ],
    proposals: [{ kind: 'sort-buffer', mb: roomMb }],
  };
}

/** At half of their defaults the buffers cannot fill a heap, so these are lower than any that did. */
function shuffle({ settings }: Scene): Remedy {
  const halved = (name: string): [string, number] => [name, (settings.number(name) ?? 0) / 2];
  const keys = [
    'mapreduce.reduce.shuffle.input.buffer.percent',
    'mapreduce.reduce.shuffle.memory.limit.percent',
  ];
  return {
    summary: 'Fetched map outputs filled the heap of a reducer.',
    advice: 'Hold less of the shuffle in memory. The rest goes through local disk.',
    proposals: [set(Object.fromEntries(keys.map(halved)))],
  };
}

function fileWriters(scene: Scene): Remedy {
  const more = moreTaskHeap(scene);
  if (scene.query.text && !writesDynamicPartitions(scene.query))
    return {
      ...more,
      cause: 'task-heap',
      summary: 'The buffers of an ORC or Parquet writer filled the heap of a task.',
    };
  const sorted = sortedPartitions(scene.settings);
  const advice =
    'Each task keeps a writer and its buffers open for every partition that it meets. With rows sorted by partition, one is open at a time.';
  return {
    summary: 'Open ORC or Parquet writers filled the heap of a task.',
    advice: sorted.isEnough ? advice : `${advice} ${more.advice}`,
    proposals: [sorted.proposal, ...(sorted.isEnough ? [] : more.proposals)],
  };
}

function aggregation(scene: Scene): Remedy {
  const { settings, text } = scene;
  const summary = 'The hash table of a map-side GROUP BY filled the heap of a task.';
  const isVectorised = text.includes('VectorGroupBy');
  const key = isVectorised ? 'hive.vectorized.groupby.maxentries' : HASH_SHARE;
  const half = (settings.number(key) ?? 0) / 2;
  if (half < SMALLEST_HASH_SHARE || (sideOf(scene) === 'reduce' && settings.engine === 'mr'))
    return { ...moreTaskHeap(scene), summary };
  return {
    summary,
    advice: 'Hive only estimates the size of that table. Make it flush sooner.',
    proposals: [{ ...set({ [key]: isVectorised ? Math.ceil(half / 2) : half }), dependsOn: [key] }],
  };
}
