import type { Proposal } from '../../src/diagnosis/api.js';
import {
  defineHeuristic,
  engineOf,
  fact,
  formatBytes,
  MIB,
  mildest,
  type Problem,
  type SetProposal,
  type Settings,
  type ShuffleJoin,
  type SizedInput,
  set,
  shuffleJoinsOf,
  sumOf,
} from '../../src/diagnosis/api.js';
import { analyze } from '../tables/table-statistics.js';
import { bucketPlanFor } from './lib/bucket-plan.js';
import {
  comparedBytes,
  hashTableBytes,
  limitFor,
  limitInForce,
  mapperHeap,
} from './lib/hash-table.js';
import { JOIN_OPTIONS, type JoinOptions, roomFor, withoutShuffle } from './lib/shuffle-join.js';

/** A third of the smallest default heap, which is Hadoop 2's. */
const FITS_ANY_HEAP = 64 * MIB;
export const mapJoin = defineHeuristic({
  id: 'map-join',
  scope: 'query',
  title: 'A shuffle join with a side small enough for a map join',
  explanation:
    "A shuffle join sorts and moves every row of both sides, and sends each key to one reducer. When the other sides fit in a mapper's heap, a map join needs no shuffle and a frequent key causes no skew. The preserved side of an outer join cannot be the small one.",
  remedy:
    "Set hive.auto.convert.join=true, and raise the map-join size limit above the size of the small table. MapReduce compares the limit with the size of the table's files. Tez compares it with the table's estimated size in memory.",
  needs: ['join-sizes'],
  options: JOIN_OPTIONS,
  appliesTo: ({ query, model }) =>
    query.status !== 'failed' && shuffleJoinsOf(query, model).length > 0,
  judge: ({ query, model, settings }, options) =>
    shuffleJoinsOf(query, model).flatMap((join) => {
      // A bucket join that needs only settings stays within the current map-join limit.
      const bucketPlan = bucketPlanFor(join, query, settings, options);
      return bucketPlan?.isReady ? [] : (judgeJoin(join, settings, options) ?? []);
    }),
});

function judgeJoin(
  join: ShuffleJoin,
  settings: Settings,
  options: JoinOptions,
): Problem | undefined {
  const [large, ...small] = join.inputs;
  const memory = total(small, (input) => hashTableBytes(input, settings));
  const compared = total(small, (input) => comparedBytes(input, settings));
  const heap = mapperHeap(settings);
  const room = roomFor(settings, options);
  if (!large || !memory || !compared || memory > room) return undefined;
  if (!small.every(({ canBeHeld }) => canBeHeld)) return undefined;

  const names = small.map(({ name }) => name).join(' and ');
  const worth = withoutShuffle(join, options);
  const problem: Problem = {
    ...worth,
    cause: 'missed-map-join',
    summary: `The join shuffles all of ${large.name}, though ${names} would fit in each mapper's memory.`,
    evidence: [
      ...(worth.evidence ?? []),
      fact('Hash table, estimated', memory, 'bytes'),
      fact('Mapper heap', heap.bytes, 'bytes', heap.isAssumed),
    ],
  };
  const isEstimated = engineOf(settings).plansFrom === 'statistics';
  // On Tez the limit is itself a size in memory, so a limit above the heap's room needs a larger heap.
  const growth = isEstimated && compared > room && join.stage && !heap.isAssumed ? 2 : 1;
  const highest = isEstimated
    ? Math.min(growth * room, options.largestHashTableBytes)
    : Number.POSITIVE_INFINITY;
  // Tez uses its own size estimate. If no plan shows it, the limit is all the room in the heap.
  const isSure = !isEstimated || small.every(({ plannedBytes }) => plannedBytes);
  const heapKeys =
    heap.isAssumed && memory > FITS_ANY_HEAP ? [engineOf(settings).taskKeys('map').container] : [];
  const proposal =
    compared <= highest
      ? proposalFor(
          join,
          compared,
          limitFor(isSure ? compared : highest, highest),
          heapKeys,
          settings,
        )
      : undefined;
  if (proposal) {
    const larger: Proposal = { kind: 'memory', side: 'map', heapMb: (growth * heap.bytes) / MIB };
    const check = isSure
      ? ''
      : ' Check with EXPLAIN that Hive chooses a map join, because the planner may estimate a larger size.';
    return {
      ...problem,
      advice: `Let Hive run it as a map join, with a size limit above ${formatBytes(compared)}.${check}`,
      proposals: [proposal, ...(growth > 1 ? [larger] : [])],
      explains: [...((isSure && worth.explains) || []), 'bucket-join'],
    };
  }
  if (!join.stage || !isEstimated) return undefined;
  return {
    ...problem,
    severity: mildest([problem.severity, 'moderate']),
    advice: `The planner overestimates the size of ${names}. Compute statistics, so that the planner chooses a map join.`,
    statements: small.flatMap(({ described, table }) =>
      table ? analyze(described ?? { name: table }) : [],
    ),
    explains: [],
  };
}

/** Nothing when the settings in force already allow the map join. */
function proposalFor(
  { isCertain }: ShuffleJoin,
  compared: number,
  limit: number,
  heapKeys: string[],
  settings: Settings,
): SetProposal | undefined {
  const values = { 'hive.auto.convert.join': true };
  const { mapJoinLimitKeys, plansFrom } = engineOf(settings);
  if (compared > limitInForce(settings)) {
    const limits = mapJoinLimitKeys.map((key) => [key, limit]);
    // On MapReduce, a shuffle that ran shows that the limits are lower than these.
    const isRise = isCertain && plansFrom === 'files';
    const dependsOn = [...(isRise ? [] : mapJoinLimitKeys), ...heapKeys];
    return { ...set({ ...Object.fromEntries(limits), ...values }), dependsOn };
  }
  if (!settings.flag('hive.auto.convert.join')) return set(values);
  const isOffUnseen =
    isCertain && plansFrom === 'files' && settings.isAssumed('hive.auto.convert.join');
  return isOffUnseen ? { ...set(values), overridesDefault: true } : undefined;
}

/** Unknown unless it is known for each input. */
function total(
  inputs: SizedInput[],
  sizeOf: (input: SizedInput) => number | undefined,
): number | undefined {
  const sizes = inputs.map(sizeOf);
  return sizes.includes(undefined) ? undefined : sumOf(sizes);
}
