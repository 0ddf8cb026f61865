import {
  defineHeuristic,
  fact,
  mildest,
  type Problem,
  set,
  shuffleJoinsOf,
} from '../../src/diagnosis/api.js';
import { bucketPlanFor } from './lib/bucket-plan.js';
import { JOIN_OPTIONS, withoutShuffle } from './lib/shuffle-join.js';

export const bucketJoin = defineHeuristic({
  id: 'bucket-join',
  scope: 'query',
  title: "A shuffle join that the tables' buckets could replace",
  explanation:
    'Tables that are bucketed on the join key can be joined bucket by bucket, without a shuffle, if one bucket count is a multiple of the other. If they are also sorted, the join needs no hash table. Hive trusts the bucket metadata and returns wrong rows if the metadata is wrong, so settings are offered only for managed tables with one file for each bucket.',
  remedy:
    'Use the suggested settings, which switch on the bucket join for your engine. On MapReduce, a bucket map join also needs a MAPJOIN hint. Check once that the query returns the same rows.',
  needs: ['join-sizes', 'tables'],
  options: JOIN_OPTIONS,
  appliesTo: ({ query, model }) =>
    model.tables.some(({ bucketCount }) => bucketCount) && shuffleJoinsOf(query, model).length > 0,
  judge: ({ query, model, settings }, options) =>
    shuffleJoinsOf(query, model).flatMap((join): Problem[] => {
      const plan = bucketPlanFor(join, query, settings, options);
      if (!plan) return [];
      const { name, values, missingHint, unproven } = plan;
      const worth = withoutShuffle(join, options);
      const [large] = join.inputs;
      const problem: Problem = {
        ...worth,
        cause: 'missed-bucket-join',
        summary: `The join shuffles all of ${large?.name}, though its buckets on ${large?.keys?.join(', ')} allow a ${name}.`,
        evidence: [
          ...(worth.evidence ?? []),
          ...join.inputs.map((input) =>
            fact(`Buckets of ${input.name}`, input.described?.bucketCount || undefined),
          ),
        ],
      };
      if (unproven) {
        const advice = `The input does not show that Hive wrote the buckets of ${unproven.name}. If another program wrote them, the join could return wrong rows. The table must be a managed table with one file for each bucket.`;
        return [{ ...problem, severity: mildest([worth.severity, 'low']), advice }];
      }
      const hint = missingHint ? ` It also needs the hint ${missingHint} right after SELECT.` : '';
      const note = missingHint
        ? `needs ${missingHint} in the query; check once that the results are the same`
        : 'compare results once';
      return [
        {
          ...problem,
          advice: `Switch the ${name} on.${hint} Check once that the results are the same, because Hive does not verify the buckets.`,
          proposals: [set(values, note)],
          // Without the hint the shuffle remains, and so do the problems that it causes.
          explains: missingHint ? [] : worth.explains,
        },
      ];
    }),
});
