import {
  findTable,
  operationOf,
  outlineOf,
  type QueryMetrics,
  shufflesOf,
  stagesOf,
} from '../../metrics/index.js';
import type { Model } from '../../model/index.js';
import type { Settings } from '../settings.js';

/**
 * With a fixed number of reducers, Hive 3.1 hashes each side of a shuffle join by the
 * `bucketing_version` of its table (SetReducerParallelism, ReduceSinkOperator). If the versions
 * differ, equal keys go to different reducers, and their rows are lost without an error.
 */
export function fixedCountMayLoseRows(
  query: QueryMetrics | undefined,
  settings: Settings,
  model?: Model,
): boolean {
  if (!settings.isHive || !settings.mayBe({ since: '3.1', before: '4.0' })) return false;
  return !query || (mayShuffleJoin(query) && !(model && sharesBucketingVersion(query, model)));
}

/** A view can hide a join, so the stages count as well as the text. */
function mayShuffleJoin(query: QueryMetrics): boolean {
  const reducers = stagesOf(query).filter(
    ({ kind, taskCount }) => kind === 'reduce' && taskCount !== 0,
  );
  return (
    !query.text ||
    !!outlineOf(query).setOperation ||
    [...shufflesOf(query), ...reducers.map(operationOf)].some(
      ({ kind }) => kind === 'join' || kind === 'unknown',
    )
  );
}

function sharesBucketingVersion(query: QueryMetrics, model: Model): boolean {
  const versions = new Set(
    outlineOf(query).tables.map((name) => findTable(model, name)?.bucketingVersion),
  );
  return versions.size === 1 && !versions.has(undefined);
}
