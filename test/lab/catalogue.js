// Compares the settings catalogue with HiveConf in each release: whether `set` accepts a key, its
// default, and whether the whitelist, the restricted list or the locked list stops it. It also
// compares the names that `script-key` knows, which `--write` brings up to date.
// Needs Maven, and JDK 21 or newer in JAVA_HOME or on the PATH.
// Usage: node test/lab/catalogue.js [--write]
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { importSource } from '../../scripts/lib/import-source.js';
import { factsOf, javaVersion } from './catalogue/facts.js';

const api = fileURLToPath(new URL('../../src/diagnosis/api.ts', import.meta.url));
const { CATALOGUE, HIVE_RELEASES, isIn, isSameValue, Settings } = await importSource(api);

const BUILDS = { 2.3: '2.3.10', 3.1: '3.1.3', '4.0': '4.0.1', 4.1: '4.1.0', 4.2: '4.2.1' };
const RELEASES = HIVE_RELEASES.filter((release) => isIn({ since: '2.3' }, release));
const KEYS_FILE = new URL('../../heuristics/scripts/lib/hive-keys.json', import.meta.url);

function* differences(key, release, facts) {
  const { name, versions = {}, whitelisted = {}, whitelistedAlias } = key;
  const exists = isIn(versions, release);
  // ORC's keys have left HiveConf, but ORC still reads them.
  const isReal = facts.default.has(name) || (facts.tolerated.has(name) && name.includes('.orc.'));
  if (name.startsWith('hive.') && exists !== isReal) yield isReal ? 'exists' : 'does not exist';
  if (!exists) return;

  const settings = new Settings({ hiveVersion: release, cluster: {} });
  const [ours, real] = [settings.text(name) ?? '', facts.default.get(name)];
  if (real !== undefined && ours !== real && !isSameValue(key, ours, real))
    yield `has the default "${real}", not "${ours}"`;

  // No `set` line is printed for these.
  if (['cluster', 'never'].includes(settings.scope(name))) return;
  if (facts.open.get(name) !== 'set') yield `is ${facts.open.get(name)}`;
  const isAllowed = (each) => facts.guarded.get(each) === 'set';
  if (isIn(whitelisted, release) !== isAllowed(name))
    yield isAllowed(name) ? 'is whitelisted' : 'is not whitelisted';
  if (whitelistedAlias && !isAllowed(whitelistedAlias))
    yield `is not whitelisted as ${whitelistedAlias}`;
}

/** The `hive.*` names that `set` accepts, each written once, under the releases that accept it. */
function keysFile(factsByRelease) {
  const releasesByName = new Map();
  for (const [release, facts] of factsByRelease)
    for (const name of new Set([...facts.default.keys(), ...facts.tolerated.keys()]))
      if (name.startsWith('hive.'))
        releasesByName.set(name, [...(releasesByName.get(name) ?? []), release]);
  const groups = {};
  for (const name of [...releasesByName.keys()].sort()) {
    const releases = releasesByName.get(name).join(' ');
    groups[releases] = `${groups[releases] ?? ''} ${name.slice('hive.'.length)}`.trim();
  }
  return `${JSON.stringify(groups, null, 2)}\n`;
}

function stop(message) {
  console.error(message);
  process.exit(2);
}

if (javaVersion() < 21) stop('Hive 4.2 needs JDK 21 or newer: set JAVA_HOME.');
const names = CATALOGUE.flatMap(({ name, whitelistedAlias = [] }) =>
  [name, whitelistedAlias].flat(),
);
const factsByRelease = RELEASES.map((release) => [
  release,
  factsOf(BUILDS[release] ?? stop(`Add a build of Hive ${release} to BUILDS.`), names),
]);

for (const [release, facts] of factsByRelease) {
  const found = CATALOGUE.flatMap((key) =>
    [...differences(key, release, facts)].map((difference) => `  ${key.name} ${difference}`),
  );
  const defaults = CATALOGUE.filter(({ name }) => facts.default.has(name)).length;
  console.log(
    `Hive ${BUILDS[release]}: ${CATALOGUE.length} keys, ${defaults} in HiveConf, ${found.length} differences`,
  );
  for (const line of found) console.log(line);
  if (found.length > 0) process.exitCode = 1;
}

const keys = keysFile(factsByRelease);
if (process.argv.includes('--write')) writeFileSync(KEYS_FILE, keys);
else if (keys !== readFileSync(KEYS_FILE, 'utf8')) {
  console.log('hive-keys.json is out of date: run this again with --write');
  process.exitCode = 1;
}
