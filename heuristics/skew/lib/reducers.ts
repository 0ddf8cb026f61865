import {
  countDistinctRewrite,
  engineOf,
  hotKeyStatements,
  type Operation,
  operationOf,
  type Subjects,
  set,
  shufflesOf,
} from '../../../src/diagnosis/api.js';
import type { CausedRemedy } from './seen.js';

type Subject = Subjects['stage'];

export function remedyForReducers(subject: Subject): CausedRemedy {
  const { stage } = subject;
  const operation = operationOf(stage);
  // MapReduce's progress shows a tail only when a few of many reducers are left.
  const mayBeAlone = stage.taskCount === undefined && engineOf(stage.job).job !== 'map-reduce';
  if (mayBeAlone && !stage.recorded.observed?.hotJoinKey) {
    return {
      cause: 'single-reducer-plan',
      advice:
        "Either the plan has one reducer here (ORDER BY, a global aggregate, the column statistics of an INSERT) or one key is hot. The progress table's TOTAL column tells which.",
    };
  }
  if (operation.kind === 'join' || stage.recorded.observed?.hotJoinKey)
    return forJoin(subject, operation);
  if (operation.kind === 'group-by') return forGroupBy(subject, operation);
  if (operation.clause === 'PARTITION') {
    return {
      cause: 'partition-write-skew',
      advice:
        'Each output partition is written by one reducer, and a few partitions hold most rows. Add a bucket of a well-spread column to DISTRIBUTE BY, so that several reducers share a large partition.',
    };
  }
  return {
    cause: 'key-skew',
    advice: `${hotKey(operation, 'shuffle')} is hot, and more reducers never split a key. Spread it over several values or handle it apart.${operation.kind === 'unknown' && stage.job.isHive ? " With the query's EXPLAIN output, the remedy for a join or a GROUP BY can be named." : ''}`,
    statements: hotKeyStatements(stage),
  };
}

function hotKey({ keys }: Operation, kind: string): string {
  return keys?.length ? `One value of the ${kind} key ${keys.join(', ')}` : `One ${kind} key`;
}

function forJoin({ stage, query, settings }: Subject, operation: Operation): CausedRemedy {
  const statements = hotKeyStatements(stage);
  if (stage.recorded.observed?.hotJoinKey?.isNull) {
    return {
      cause: 'null-key-skew',
      advice:
        'The hot join key is NULL, which never matches. Join only the rows that have a key, and for an outer join add the others back with UNION ALL.',
      statements,
    };
  }
  const found = { cause: 'join-skew' as const, statements };
  const hot = `${hotKey(operation, 'join')} is hot, and more reducers never split a key.`;
  const rewrite = 'join it apart from the rest, or use a map join if one side is small';
  if (
    !settings.hasEffect('hive.optimize.skewjoin') ||
    !settings.isHive ||
    operation.isOuter !== false
  ) {
    return { ...found, advice: `${hot} No setting does either here: ${rewrite}.` };
  }
  if (settings.flag('hive.optimize.skewjoin')) {
    const isAtWork = stage.job.counters.SKEWJOINFOLLOWUPJOBS;
    const state = isAtWork
      ? 'Skew join is at work, but the hot rows still pass through one reducer'
      : 'Skew join is on, but it overlooks a hot key in the last table of the join. Put that table first';
    return { ...found, advice: `${hot} ${state}. Otherwise ${rewrite}.` };
  }
  // Before 4.0, skew join can crash beside map joins (HIVE-14557), which other joins may need.
  const clashes = settings.flag('hive.auto.convert.join') && settings.mayBe({ before: '4.0' });
  if (clashes && shufflesOf(query).filter(({ kind }) => kind === 'join').length > 1) {
    return {
      ...found,
      advice: `${hot} Skew join can crash beside the map joins that the rest of this query may need, so ${rewrite}.`,
    };
  }
  const note = 'skew join sees a hot key only if its table is not the last of the join';
  return {
    ...found,
    advice: `${hot} Skew join gives it an extra stage; better, ${rewrite}.`,
    proposals: [
      set(
        { ...(clashes && { 'hive.auto.convert.join': false }), 'hive.optimize.skewjoin': true },
        note,
      ),
    ],
  };
}

function forGroupBy({ stage, query, settings }: Subject, operation: Operation): CausedRemedy {
  const hot = `${hotKey(operation, 'group')} is hot, and more reducers never split a key.`;
  const cause = 'groupby-skew';
  if (operation.hasDistinct) {
    const rewrite = countDistinctRewrite(stage);
    return {
      cause,
      advice: `${hot} With DISTINCT, hive.groupby.skewindata does not help either. Aggregate in two steps, first by the key and the distinct value together${rewrite.length > 0 ? ':' : '.'}`,
      statements: rewrite.length > 0 ? rewrite : hotKeyStatements(stage),
    };
  }
  // It applies to every GROUP BY of the query, and with DISTINCT it can fail or give wrong counts.
  const isSafe =
    operation.hasDistinct === false && !shufflesOf(query).some(({ hasDistinct }) => hasDistinct);
  const remedy = isSafe
    ? 'Skewed aggregation spreads the rows at random first, at the price of a second shuffle.'
    : 'Aggregate in two steps, first by the key and a well-spread column. hive.groupby.skewindata does that, but is safe only in a query with no DISTINCT aggregate.';
  return {
    cause,
    advice: `${hot} ${remedy}`,
    statements: hotKeyStatements(stage),
    proposals: isSafe && settings.isHive ? [set({ 'hive.groupby.skewindata': true })] : [],
  };
}
