// The whole loop on the cluster lab: run a badly tuned query, diagnose it, apply the advice, run it
// again, and compare the rows and the fault's own measure with those of an expert's fix.
// Usage: npm run lab:cluster -- [SCENARIO...] [--hive 3|4] [--out DIR] [--keep-running]
// With --out, the runs are kept, and a run whose script has not changed is not made again.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { analyze, isAtLeast, settingsScript } from '../../dist/index.js';
import { lab } from './cluster.js';
import { CASES, MEASURES } from './cluster-cases.js';

/** A cure gains this share of what the expert's fix gains, and takes less than this many times as long. */
const MIN_SHARE = 0.6;
const MAX_SLOWDOWN = 2;
/** Two runs of one script differ by up to this factor. */
const NOISE = 1.3;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    hive: { type: 'string' },
    out: { type: 'string' },
    'keep-running': { type: 'boolean' },
  },
});
const out = resolve(values.out ?? mkdtempSync(join(tmpdir(), 'hive-doctor-loop-')));

/** `change` is nothing, `fix` for the expert's, or the text of a script. */
async function run(version, name, change) {
  const label = change === 'fix' ? change : change ? `advice-${hash(change)}` : 'before';
  const folder = join(out, `hive${version}`, name, label);
  if (!existsSync(`${folder}.json`)) {
    mkdirSync(folder, { recursive: true });
    const script = `${folder}.hql`;
    if (label.startsWith('advice')) writeFileSync(script, change);
    const how = { before: [], fix: ['--fix'] }[label] ?? ['--advice', script];
    const { stdout, output } = lab([
      'scenario',
      name,
      '--hive',
      version,
      '--out',
      folder,
      '--timeout',
      '240',
      ...how,
    ]);
    const summary = stdout.trim().split('\n').at(-1);
    if (!summary.startsWith('{')) throw new Error(`${name} did not run:\n${output.slice(-2000)}`);
    writeFileSync(`${folder}.json`, summary);
  }
  return { ...JSON.parse(readFileSync(`${folder}.json`)), folder, query: await diagnose(folder) };
}

function hash(text) {
  return createHash('sha1').update(text).digest('hex').slice(0, 8);
}

/** The query that failed, or else the longest one. */
async function diagnose(input) {
  const { queries } = await analyze([input], { small: true });
  const longest = queries.toSorted((a, b) => (b.durationMs ?? 0) - (a.durationMs ?? 0));
  return longest.find(({ status }) => status === 'failed') ?? longest[0];
}

const scriptOf = (query) => settingsScript(query, { comments: false });

async function check(version, name) {
  const { cause, measure, losesRows } = CASES[name];
  const before = await run(version, name);
  const causes = before.query.findings
    .filter(({ severity }) => isAtLeast(severity, 'moderate'))
    .map((each) => each.cause);
  const faults = [];
  if (cause && !causes.includes(cause)) faults.push(`${cause} is not named`);
  if (!cause && causes.length > 0) faults.push(`a sound run is told ${causes}`);
  const script = scriptOf(before.query);
  if (!measure) return { faults: script ? [...faults, 'it gets a script'] : faults };

  const fix = await run(version, name, 'fix');
  const after = script ? await run(version, name, script) : before;
  const [was, best, now] = [before, fix, after].map(({ query }) => MEASURES[measure](query));
  if (after.checksum?.slice(0, 8) !== fix.checksum?.slice(0, 8)) faults.push('the rows differ');
  if (!((was - now) / (was - best) >= MIN_SHARE)) faults.push('it is not cured');
  if (after.seconds > MAX_SLOWDOWN * fix.seconds) faults.push('the cure is slow');

  // The console alone may say less, but its advice must do no harm.
  const consoleScript = scriptOf(await diagnose(join(before.folder, 'console.txt')));
  const alone = consoleScript ? await run(version, name, consoleScript) : before;
  const isSlower = alone.seconds > NOISE * Math.max(before.seconds, fix.seconds);
  const keepsRows =
    alone.checksum?.slice(0, 8) === fix.checksum?.slice(0, 8) || (losesRows && alone === before);
  if (before.status === 0 && (!keepsRows || isSlower))
    faults.push("the console's advice does harm");
  const seconds = [before, fix, after, alone].map((each) =>
    each.status === 0 ? Math.round(each.seconds) : 'failed',
  );
  const figures = `${measure} ${[was, best, now].map(Math.round).join(' / ')}`;
  return {
    faults,
    figures: `${figures}; seconds ${seconds.join(' / ')}${consoleScript ? '' : ' (no script)'}`,
  };
}

console.log(
  "Each line: before / expert's fix / advice, and for seconds also the console's advice.",
);
try {
  for (const version of values.hive ? [values.hive] : ['4', '3'])
    for (const name of positionals.length > 0 ? positionals : Object.keys(CASES)) {
      if (CASES[name].versions?.includes(version) === false) continue;
      const { faults, figures = '' } = await check(version, name);
      console.log(`Hive ${version}  ${name.padEnd(28)} ${faults.join(', ') || 'ok'}  ${figures}`);
      if (faults.length > 0) process.exitCode = 1;
    }
} finally {
  if (!values['keep-running']) lab(['stop']);
  if (!values.out) rmSync(out, { recursive: true, force: true });
}
