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
    'Tables that are bucketed on the join key, in counts that divide one another, can be joined bucket by bucket without a shuffle; if they are sorted too, without a hash table. Hive trusts the metadata and gives wrong rows if it is false, so settings are offered only for managed tables with one file for each bucket.',
  remedy:
    'Switch the join on with the settings of the engine; a bucket map join on MapReduce also needs a MAPJOIN hint. Compare results once.',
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
        const advice = `Nothing shows that Hive wrote ${unproven.name} into its buckets, and the join would give wrong rows if not. It must be a managed table with one file for each bucket.`;
        return [{ ...problem, severity: mildest([worth.severity, 'low']), advice }];
      }
      const hint = missingHint ? ` It also needs the hint ${missingHint} right after SELECT.` : '';
      const note = missingHint
        ? `needs ${missingHint} in the query, and compare results once`
        : 'compare results once';
      return [
        {
          ...problem,
          advice: `Switch the ${name} on.${hint} Compare results once, since Hive trusts the buckets.`,
          proposals: [set(values, note)],
          // Without the hint the shuffle stays, and so do its troubles.
          explains: missingHint ? [] : worth.explains,
        },
      ];
    }),
});
