import { defineHeuristic, findTable, outlineOf, set } from '../../src/diagnosis/api.js';
import { isHive1 } from './lib/statements.js';

export const enforceBucketing = defineHeuristic({
  id: 'enforce-bucketing',
  scope: 'query',
  title: 'An insert into a bucketed table that writes no buckets',
  explanation:
    'Hive 1 ignores the buckets of a table that it inserts into, unless hive.enforce.bucketing is on. Later bucket joins and samples then give wrong rows. From Hive 2 it is always on.',
  remedy: 'Set hive.enforce.bucketing, and hive.enforce.sorting for a sorted table.',
  needs: ['statement', 'tables'],
  options: {},
  appliesTo: ({ query, model, settings }) =>
    isHive1(settings) && !!findTable(model, outlineOf(query).target?.table)?.bucketCount,
  judge({ query, model, settings }) {
    const { target, selects } = outlineOf(query);
    const table = findTable(model, target?.table);
    const keys = [
      'hive.enforce.bucketing',
      ...(table?.sortColumns?.length ? ['hive.enforce.sorting'] : []),
    ];
    const off = keys.filter((key) => !settings.flag(key));
    // With DISTRIBUTE BY or CLUSTER BY, the query assigns the rows to buckets itself.
    if (off.length === 0 || selects.some(({ cluster, distribute }) => cluster ?? distribute))
      return undefined;
    return {
      cause: 'unbucketed-files',
      // The site's configuration may have it on.
      severity: off.every((key) => settings.isAssumed(key)) ? 'moderate' : 'severe',
      summary: `The query inserts into ${table?.name}, which is bucketed, without ${off.join(' and ')}.`,
      advice:
        'Use the suggested settings before every insert into this table. Rewrite the data that was inserted without them.',
      proposals: [set(Object.fromEntries(off.map((key) => [key, true])))],
    };
  },
});
