import {
  branchesInto,
  defineHeuristic,
  fact,
  findTable,
  GIB,
  grade,
  isSortedSource,
  knownShufflesOf,
  MIB,
  type Model,
  mildest,
  outlineOf,
  type Problem,
  type QueryMetrics,
  type Settings,
  type Shuffle,
  singleReducerRewrite,
  sizeOfTable,
  steps,
  sumOf,
  TIB,
} from '../../src/diagnosis/api.js';

const DROPS_SORT = 'hive.remove.orderby.in.subquery';

export const planSingleReducer = defineHeuristic({
  id: 'plan-single-reducer',
  scope: 'query',
  title: 'A query that will need one reducer for all its rows',
  explanation:
    'ORDER BY without LIMIT, and COUNT(DISTINCT) without GROUP BY, send everything to one reducer regardless of the settings. This rule judges a plan or script; once the query has run, reducer-time measures it.',
  remedy: 'Add a LIMIT or sort within each reducer; count distinct values in two steps.',
  needs: ['statement'],
  options: {
    bytes: steps([256 * MIB, GIB, 50 * GIB, TIB], 'Estimated bytes for the one reducer'),
  },
  appliesTo: ({ query }) => query.jobs.length === 0 && knownShufflesOf(query).length > 0,
  judge: ({ query, model, settings }, options) =>
    knownShufflesOf(query)
      .filter((shuffle) => isForced(shuffle, query, settings))
      .map((shuffle): Problem => {
        const isSort = shuffle.operation.kind === 'order-by';
        const bytes = bytesOf(shuffle, query, model);
        const severity = bytes === undefined ? 'low' : grade(bytes, options.bytes);
        return {
          cause: 'single-reducer-plan',
          // A table's size says nothing of what the filters leave.
          severity: shuffle.planned ? severity : mildest([severity, 'moderate']),
          summary: isSort
            ? 'ORDER BY without LIMIT sends every row to one reducer.'
            : 'DISTINCT in an aggregate without GROUP BY sends every value to one reducer.',
          evidence: [fact('Input, estimated', bytes, 'bytes')],
          advice: isSort
            ? 'Add a LIMIT or drop the ORDER BY. If each file only needs to be sorted separately, use DISTRIBUTE BY with SORT BY.'
            : 'Remove the duplicates in a subquery, which can use many reducers. Then count the rows of the subquery.',
          statements: singleReducerRewrite(shuffle.operation, query),
        };
      }),
});

function isForced(
  { operation, planned }: Shuffle,
  query: QueryMetrics,
  settings: Settings,
): boolean {
  const { kind, hasDistinct, select } = operation;
  if (kind === 'global-aggregate') {
    const mayBeRewritten =
      !planned &&
      settings.hasEffect('hive.optimize.countdistinct') &&
      settings.mustBe({ since: '3.1' });
    return !!hasDistinct && !mayBeRewritten;
  }
  if (kind !== 'order-by' || select?.limit) return false;
  if (planned) return !planned.operators.some(({ kind }) => kind === 'limit');
  // SemanticAnalyzer.removeOBInSubQuery looks only one level down.
  const isDropped =
    settings.exists(DROPS_SORT) &&
    settings.flag(DROPS_SORT) &&
    !!select &&
    isSortedSource(select, outlineOf(query));
  // Without a plan, the sorted groups of an aggregate are taken to be few.
  return !isDropped && !select?.group;
}

function bytesOf(
  { operation, planned }: Shuffle,
  query: QueryMetrics,
  model: Model,
): number | undefined {
  if (planned) return sumOf(branchesInto(planned, query).map(({ send }) => send.bytes));
  const table = findTable(model, operation.table);
  return table && sizeOfTable(table).bytes;
}
