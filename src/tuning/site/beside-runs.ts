import { fill } from '../../join/merge.js';
import type { Batch } from '../../join/parts.js';
import type { Query, SettingValues } from '../../model/index.js';
import { CATALOGUE, findKey } from '../catalogue/index.js';
import { SiteConfig } from './config.js';
import { homeOf, isOfHive, showsUnset, WHOLE_FROM } from './keys.js';
import { refutedKeys } from './refuted.js';

/** Gives each query what the site says of the keys that its own inputs do not show. */
export function withSiteSettings<Whole extends Batch>(batch: Whole): Whole {
  const { sites, queries } = batch.model;
  if (sites.length === 0) return batch;
  const config = new SiteConfig(sites);
  const forHive = { values: config.values, unset: unsetKeys(config) };
  const { values } = new SiteConfig(sites.filter(({ kind }) => !isOfHive(kind)));
  const complete = (query: Query): Query => {
    const isHive = query.jobs.every(({ hive }) => hive !== false);
    const site = isHive ? forHive : { values, unset: [] };
    const isUnseen = unseenIn(query);
    const refuted = refutedKeys(only(site.values, isUnseen), () => batch.withTasks(query));
    const holds = (name: string): boolean => isUnseen(name) && !refuted.includes(name);
    const [set, unset] = [only(site.values, holds), site.unset.filter(holds)];
    return fill(query, {
      ...query,
      hiveVersion: isHive ? config.hiveVersion : undefined,
      siteSettings: Object.keys(set).length > 0 ? set : undefined,
      unsetInSite: unset.length > 0 ? unset : undefined,
    });
  };
  return { ...batch, model: { ...batch.model, queries: queries.map(complete) } };
}

function only(values: SettingValues, isKept: (name: string) => boolean): SettingValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)));
}

/** hive-site.xml can set any key, so without it or a session's listing none is known to be unset. */
function unsetKeys(config: SiteConfig): string[] {
  const hasHiveSite = config.sites.some(({ kind, partial }) => kind === 'hive-site' && !partial);
  const listed = config.sites
    .filter(({ kind }) => kind === 'session')
    .flatMap(({ properties }) => properties.map(({ name }) => name));
  const distinct = [...new Set(listed)];
  return CATALOGUE.map(({ name }) => name).filter(
    (name) =>
      (hasHiveSite && config.leavesUnset(name)) ||
      (showsUnset(distinct, name) && !config.get(name)),
  );
}

/** Where a run has a whole configuration, a key that is not in it was not set, whatever the site says today. */
function unseenIn({ settings, sessionSettings, jobs }: Query): (name: string) => boolean {
  const own = [settings, sessionSettings, ...jobs.map((job) => job.settings)].map((values) =>
    Object.keys(values ?? {}),
  );
  const wholeFiles = new Set(
    own
      .filter(({ length }) => length >= WHOLE_FROM)
      .flat()
      .map(homeOf),
  );
  // Hive's own configuration does not include tez-site.xml. That of a Tez session does.
  if (!sessionSettings) wholeFiles.delete('tez-site');
  const shown = new Set(own.flat());
  return (name) =>
    !shown.has(name) && (findKey(name)?.scope === 'cluster' || !wholeFiles.has(homeOf(name)));
}
