import {
  broadcastInto,
  engineOf,
  fact,
  formatPercent,
  MAP_JOIN_LIMIT,
  MAX_SORT_BUFFER_MB,
  MIB,
  type Problem,
  SORT_BUFFER,
  SORT_BUFFER_SHARE,
  set,
} from '../../../src/diagnosis/api.js';
import type { FailureContext } from './entry.js';
import { sortedPartitions, writesDynamicPartitions } from './partitions.js';
import { heapFacts, moreTaskHeap, sideOf, taskContainer, WORKING_HEAP_MB } from './task-memory.js';

// What a task keeps in its heap. Several errors point to each, so their entries share these fields.

export const MAP_JOIN = {
  cause: 'map-join-oom',
  summary: 'The hash table of a map join did not fit in the heap of a task.',
  advice:
    'The table is larger than Hive estimated. Use a shuffle join for now. Then compute the statistics of the joined tables (ANALYZE TABLE ... COMPUTE STATISTICS FOR COLUMNS).',
  set: { 'hive.auto.convert.join': false },
  compute(context: FailureContext): Partial<Problem> {
    if (context.query.recorded.warnings?.some((text) => /Map Join .* cross product/.test(text))) {
      const more = moreTaskHeap(context);
      const advice = `The join is a cross product, so a shuffle join would send all its rows to one reducer. Add a join key if you can. ${more.advice}`;
      return { ...more, advice };
    }
    const { heapMb, isHeapKnown } = taskContainer(context);
    const roomBytes = Math.floor((heapMb * MIB) / 3);
    const tableBytes = (context.stage && broadcastInto(context.stage)?.memoryBytes) ?? 0;
    const largerMb = Math.max(context.growth * heapMb, WORKING_HEAP_MB);
    // A table that should have fitted is larger than it seems, so no heap can be computed for it.
    if (isHeapKnown && tableBytes > roomBytes && 3 * tableBytes <= largerMb * MIB)
      return {
        advice:
          'Give the tasks a heap of at least three times the hash table. That keeps the map join, which is faster than a shuffle join.',
        evidence: [fact('Hash table, estimated', tableBytes, 'bytes'), ...heapFacts(context)],
        proposals: [{ kind: 'memory', side: sideOf(context), heapMb: largerMb }],
      };
    const limitBytes = Number(context.settings.recorded(MAP_JOIN_LIMIT));
    if (!(isHeapKnown && limitBytes > roomBytes)) return {};
    return {
      advice: `Hive may broadcast more than the heap can hold. Lower ${MAP_JOIN_LIMIT} to a third of the heap.`,
      evidence: [fact('Map-join limit', limitBytes, 'bytes'), ...heapFacts(context)],
      proposals: [set({ [MAP_JOIN_LIMIT]: roomBytes })],
    };
  },
};

const WIDE_TABLE =
  'A writer has buffers for every column. For a wide table, also lower parquet.block.size or set parquet.enable.dictionary to false; for ORC, lower orc.compress.size.';

const OPENS_PARTITION = /getDynOutPaths|createNewPaths|DynamicPartition/;

export const FILE_WRITERS = {
  cause: 'partition-writer-memory',
  summary: 'Open ORC or Parquet writers filled the heap of a task.',
  advice:
    'Each task keeps one writer, with its buffers, open for every partition that it writes to. Sort the rows by partition, so that only one writer is open at a time.',
  compute(context: FailureContext): Partial<Problem> {
    const more = moreTaskHeap(context);
    if (context.query.text && !writesDynamicPartitions(context.query)) {
      const summary = 'The buffers of an ORC or Parquet writer filled the heap of a task.';
      return { ...more, cause: 'task-heap', summary, advice: `${more.advice} ${WIDE_TABLE}` };
    }
    const { proposal, isEnough } = sortedPartitions(context.settings);
    const isKnown = !!context.query.text || OPENS_PARTITION.test(context.text);
    if (isEnough && isKnown) return { proposals: [proposal] };
    const advice = isKnown
      ? `${FILE_WRITERS.advice} ${more.advice} ${WIDE_TABLE}`
      : `${more.advice} ${WIDE_TABLE} The rest applies only to an insert with dynamic partitions. ${FILE_WRITERS.advice}`;
    return { advice, proposals: [proposal, ...more.proposals] };
  },
};

const HASH_SHARE = 'hive.map.aggr.hash.percentmemory';
const MIN_HASH_SHARE = 0.1;

export const AGGREGATION = {
  cause: 'map-aggregation-oom',
  summary: 'The hash table of a map-side GROUP BY filled the heap of a task.',
  advice: `Hive only estimates the size of that table. To make Hive empty it sooner, lower ${HASH_SHARE} or, in a vectorised query, hive.vectorized.groupby.maxentries.`,
  compute(context: FailureContext): Partial<Problem> {
    const { settings, text } = context;
    const isVectorised = text.includes('VectorGroupBy');
    const key = isVectorised ? 'hive.vectorized.groupby.maxentries' : HASH_SHARE;
    const half = (settings.number(key) ?? 0) / 2;
    // Only a reducer in a DAG can feed another, and so aggregate in a hash table.
    const hasNoTable = sideOf(context) === 'reduce' && engineOf(settings).job === 'map-reduce';
    if (half < MIN_HASH_SHARE || hasNoTable) return moreTaskHeap(context);
    const lower = set({ [key]: isVectorised ? Math.ceil(half / 2) : half });
    return { proposals: [{ ...lower, dependsOn: [key] }] };
  },
};

const EITHER_KEY = `${SORT_BUFFER} (on Tez, tez.runtime.io.sort.mb)`;

/** Without a run, or if its engine is not known, the advice names the keys of both engines. */
export function sortBufferAdvice(context?: FailureContext): string {
  const key = context?.settings.engine ? context.settings.key(SORT_BUFFER).name : EITHER_KEY;
  return `A task allocates the whole buffer when it starts. Keep ${key} at ${formatPercent(SORT_BUFFER_SHARE)} of the heap of a task or less. It can never be above ${MAX_SORT_BUFFER_MB}.`;
}

export function smallerSortBuffer(context: FailureContext): Partial<Problem> {
  const { heapMb } = taskContainer(context);
  const bufferMb = Number(context.settings.recorded(SORT_BUFFER));
  const roomMb = Math.floor(heapMb * SORT_BUFFER_SHARE);
  if (!(bufferMb > roomMb)) return moreTaskHeap(context);
  return {
    advice: sortBufferAdvice(context),
    evidence: [fact('Sort buffer', bufferMb * MIB, 'bytes'), ...heapFacts(context)],
    proposals: [{ kind: 'sort-buffer', mb: roomMb }],
  };
}
