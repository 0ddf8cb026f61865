import { HIVE_RELEASES, type HiveRelease, type Versions } from '../../../src/diagnosis/api.js';
import namesByReleases from './hive-keys.json' with { type: 'json' };

/** The releases that hive-keys.json covers. `test/lab/catalogue.js` writes it from their jars. */
export const LISTED: Versions = { since: '2.3' };

/** The names stay in a few long strings, so a run without a script builds no list from them. */
function groups(): { releases: HiveRelease[]; keys: string[] }[] {
  return Object.entries(namesByReleases).map(([releases, names]) => ({
    releases: HIVE_RELEASES.filter((release) => releases.includes(release)),
    keys: names.split(' ').map((name) => `hive.${name}`),
  }));
}

/** Every `hive.*` key that `set` accepts in some release. */
export function realKeys(): string[] {
  return groups().flatMap(({ keys }) => keys);
}

/** The releases in which `set` accepts a key, oldest first. Some accept a key that does nothing. */
export function releasesAccepting(name: string): HiveRelease[] {
  return groups().find(({ keys }) => keys.includes(name))?.releases ?? [];
}
