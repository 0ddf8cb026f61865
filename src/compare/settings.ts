import type { JobMetrics, QueryMetrics } from '../metrics/index.js';
import { compareText, groupBy } from '../model/index.js';
import { findKey, isSameValue, type Key, Settings } from '../tuning/index.js';
import type { SettingChange, Sides } from './comparison.js';
import { isWhole, mapSides, type Pair } from './pairs.js';

export function jobName({ recorded }: JobMetrics): string {
  return recorded.planStage ?? recorded.id ?? 'job';
}

/**
 * A history records every setting and a console only those that were typed, so the two cannot be
 * set side by side.
 */
export function recordsAllSettings({ jobs, recorded }: QueryMetrics): boolean {
  const sources = [recorded.sessionSettings, ...jobs.map((job) => job.recorded.settings)];
  return sources.some((values) => Object.keys(values ?? {}).length > 0);
}

/** Job by job, since Hive gives each its own number of reducers and its own split sizes. */
export function changedSettings(
  queries: Sides<QueryMetrics>,
  jobs: Pair<JobMetrics>[],
): SettingChange[] {
  const matched = jobs.filter(isWhole);
  if (matched.length === 0)
    return differences(mapSides(queries, (query) => Settings.ofQuery(query, {})));
  const all = matched.flatMap((pair) =>
    differences(mapSides(pair, (job) => Settings.ofJob(job, {}))).map((change) => ({
      ...change,
      jobs: [jobName(pair.after)],
    })),
  );
  const alike = groupBy(all, ({ name, before, after }) => JSON.stringify([name, before, after]));
  return [...alike.values()]
    .flatMap(([first, ...others]) => {
      const names = [first, ...others].flatMap((change) => change?.jobs ?? []);
      return first ? { ...first, jobs: names.length < matched.length ? names : [] } : [];
    })
    .sort((a, b) => compareText(a.name, b.name));
}

/** A key that one side does not record has its default there. */
function differences(sides: Sides<Settings>): SettingChange[] {
  const names = mapSides(sides, ({ values }) => Object.keys(values));
  return [...new Set([...names.before, ...names.after])].sort().flatMap((name) => {
    const key = findKey(name);
    if (!key || !isTelling(key, sides)) return [];
    const { before, after } = mapSides(sides, (side) => side.values[name] || side.text(name));
    const isSame = after === undefined ? before === undefined : isSameValue(key, before, after);
    return isSame ? [] : { name, before, after, jobs: [] };
  });
}

/** Leaves out what only records an outcome, and what one of the two engines never reads. */
function isTelling({ name, engine }: Key, { before, after }: Sides<Settings>): boolean {
  if (name === 'mapreduce.job.maps') return false;
  if (before.engine !== after.engine) return !engine && name.startsWith('hive.');
  return !engine || !after.engine || engine === after.engine;
}
