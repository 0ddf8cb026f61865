import { HIVE_RELEASES, type HiveRelease, type Versions } from '../../../src/diagnosis/api.js';
import namesByReleases from './hive-keys.json' with { type: 'json' };

/** The releases that hive-keys.json covers. `test/lab/catalogue.js` writes it from their jars. */
export const LISTED: Versions = { since: '2.3' };

// The names stay in a few long strings, so a run without a script builds no list from them.
const GROUPS = Object.entries(namesByReleases);
const PREFIX = 'hive.';

/** Every `hive.*` key that `set` accepts in some release. */
export function realKeys(): string[] {
  return GROUPS.flatMap(([, names]) => names.split(' ').map((name) => PREFIX + name));
}

/** The releases in which `set` accepts a key, oldest first. Some accept a key that does nothing. */
export function releasesAccepting(name: string): HiveRelease[] {
  if (!name.startsWith(PREFIX)) return [];
  const rest = name.slice(PREFIX.length);
  const [releases = ''] =
    GROUPS.find(([, names]) => names.includes(rest) && names.split(' ').includes(rest)) ?? [];
  return HIVE_RELEASES.filter((release) => releases.includes(release));
}
