import type { Remedy } from '../../src/diagnosis/api.js';
import {
  defineHeuristic,
  engineOf,
  fact,
  formatBytes,
  formatNumber,
  grade,
  MAX_SORT_BUFFER_MB,
  MERGE_FACTOR,
  MIB,
  mildest,
  ranOutOfMemory,
  SORT_BUFFER,
  SORT_BUFFER_SHARE,
  SPILL_SHARE,
  type Subjects,
  set,
  sortedOutputMb,
  stageFacts,
  steps,
  threshold,
  writesPerRecord,
} from '../../src/diagnosis/api.js';

const WIDE_MERGE = 100;

export const mapperSpill = defineHeuristic({
  id: 'mapper-spill',
  scope: 'stage',
  title: 'Sorted output is written to disk more than once',
  explanation:
    'Output that outgrows the sort buffer is spilled in pieces and written again to merge them. Once is the least possible. Only the sorting side is judged: reducers add to the same counter, so twice is normal for a whole job. On Tez, reducer vertices that sort their output are judged too. One run does not show what spilling costs in time, so severity follows the number of records rewritten, and is at most severe.',
  remedy:
    "A sort buffer that holds the largest task's output, as far as the heap allows; otherwise a wider merge and smaller splits.",
  needs: ['spills'],
  options: {
    writes: steps([1.2, 1.9, 2.5, 4], 'Times that each record is written'),
    rewrittenRecords: steps([1e7, 1e8, 2e9, 5e10], 'Records written beyond the first time'),
    headroom: threshold(1.1, "The buffer is sized for this many times the largest task's output"),
  },
  appliesTo: ({ stage, job, query }) =>
    !ranOutOfMemory(query) &&
    stage.taskCount !== 0 &&
    stage.outputRecords !== 0 &&
    (stage.kind === 'map' || engineOf(job).job === 'dag'),
  judge(subject, options) {
    const { stage, settings } = subject;
    const writes = writesPerRecord(stage);
    if (writes === undefined) return undefined;
    const rewritten = (writes - 1) * (stage.outputRecords ?? 0);
    const outputMb = sortedOutputMb(stage);
    const { advice, proposals = [] } = remedy(subject, outputMb && outputMb * options.headroom);
    const isHopeless = proposals.length === 0 && writes <= 2;
    return {
      cause: 'sort-spill',
      severity: mildest([
        grade(writes, options.writes),
        grade(rewritten, options.rewrittenRecords),
        isHopeless ? 'low' : 'severe',
      ]),
      summary: `Each output record was written to local disk ${formatNumber(writes)} times, where once would do.`,
      evidence: [
        stageFacts.tasks(stage),
        fact('Records rewritten', rewritten),
        fact('Largest output of a task', outputMb && outputMb * MIB, 'bytes'),
        fact(
          'Sort buffer',
          (settings.number(SORT_BUFFER) ?? 0) * MIB,
          'bytes',
          settings.isAssumed(SORT_BUFFER),
        ),
      ],
      advice,
      proposals,
      explains: ['mapper-speed'],
    };
  },
});

function remedy({ stage, settings }: Subjects['stage'], outputMb?: number): Remedy {
  const bufferMb = settings.number(SORT_BUFFER) ?? 0;
  const roomMb = Math.min(
    MAX_SORT_BUFFER_MB,
    Math.floor(stage.container.heapMb * SORT_BUFFER_SHARE),
  );
  const neededMb = outputMb && Math.ceil(outputMb / SPILL_SHARE);
  if (neededMb && neededMb <= bufferMb) {
    return {
      advice:
        'The buffer on record would hold the output, so the tasks ran with less: the query set it lower, or Tez scaled it down to fit the heap.',
    };
  }
  if (neededMb && neededMb <= roomMb) {
    return {
      advice: `A sort buffer of ${formatBytes(neededMb * MIB)} holds the output in one piece.`,
      proposals: [{ kind: 'sort-buffer', mb: neededMb }],
    };
  }
  if (!neededMb && bufferMb < roomMb) {
    return {
      advice: 'Give the sort buffer as much as the heap can spare.',
      proposals: [{ kind: 'sort-buffer', mb: roomMb }],
    };
  }
  // With more spills than are merged at once, the merge itself takes several passes.
  const takesPasses =
    (writesPerRecord(stage) ?? 0) > 2 && (settings.number(MERGE_FACTOR) ?? 0) < WIDE_MERGE;
  return {
    advice: `No buffer that fits the heap holds the output. Smaller splits avoid the spills${takesPasses ? ', and a wider merge writes each record only twice' : ''}.`,
    proposals: takesPasses
      ? [
          { kind: 'sort-buffer', mb: Math.max(bufferMb, roomMb) },
          { ...set({ [MERGE_FACTOR]: WIDE_MERGE }), dependsOn: [MERGE_FACTOR] },
        ]
      : [],
  };
}
