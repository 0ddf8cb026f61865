import assert from 'node:assert/strict';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { getJson, RESOURCE_MANAGER } from '../cluster-lab/lib/cluster.mjs';

export const CASES = ['finished', 'ids', 'live', 'table', 'urls', 'safety', 'many'];
/** It stays, so that a later run on the same cluster needs no new queries. */
export const OUT = process.env.COLLECT_LAB_OUT ?? join(tmpdir(), 'collect-lab');
const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
const LAB = fileURLToPath(new URL('../cluster-lab/cluster-lab', import.meta.url));

/** Starts the script again in the lab's network, unless it is there. */
export function insideLab(script) {
  mkdirSync(OUT, { recursive: true });
  if (hostname() === 'lab') return;
  spawnSync(LAB, ['start', '3', '4'], { stdio: 'inherit' });
  const words = ['exec', process.execPath, fileURLToPath(script), ...process.argv.slice(2)];
  process.exit(spawnSync(LAB, words, { stdio: 'inherit' }).status ?? 1);
}

let failures = 0;
export async function check(name, work) {
  const startMs = Date.now();
  try {
    await work();
    console.log(`ok    ${name} (${Math.round((Date.now() - startMs) / 1000)}s)`);
  } catch (error) {
    failures++;
    console.log(`FAIL  ${name}: ${error.message.slice(0, 2000)}`);
  }
}

export const finish = () => process.exit(failures > 0 ? 1 : 0);

export async function until(find) {
  for (let tries = 0; tries < 240; tries++) {
    const found = await find();
    if (found) return found;
    await sleep(500);
  }
  throw new Error('the query did not get that far');
}

export function exec(program, args, options) {
  return new Promise((resolve) =>
    execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

export const doctor = (args, options) => exec(process.execPath, [CLI, ...args], options);
export const connect = (version) => `beeline -u jdbc:hive2://lab:1000${version}/default -n etl`;

/** Starts a script. `output()` is its console so far. */
export function startBeeline(version, name, script, options = []) {
  const file = join(OUT, `${name}${version}.hql`);
  writeFileSync(file, script);
  const args = [...connect(version).split(' ').slice(1), '--force=true', ...options, '-f', file];
  const child = spawn('beeline', args, { detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      output += text;
    });
  return {
    output: () => output,
    ended: new Promise((resolve) => child.on('close', () => resolve(output))),
    stop: () => child.exitCode === null && process.kill(-child.pid, 'SIGTERM'),
  };
}

/** The id of the statement that has this word, and all that the console says of it. */
export function statementIn(output, word) {
  const [, id] = new RegExp(`Executing command\\(queryId=(\\S+)\\): .*${word}`).exec(output) ?? [];
  const text = output.slice(output.indexOf(id), output.lastIndexOf(id));
  const [application] = text.match(/application_\d+_\d+/) ?? [];
  return { id, application, jobs: [...new Set(text.match(/job_\d+_\d+/g))] };
}

const QUERIES = `create database if not exists collect_lab;
use collect_lab;
create table if not exists items (id int, k int, s string) stored as orc;
create table if not exists totals (k int, n bigint) stored as orc;
insert overwrite table items select pos, pos % 50, concat('item ', pos) from (select posexplode(split(space(20000), ' '))) p;
insert overwrite table totals select k, count(distinct s) as on_tez from items where s != '; DROP TABLE collect_lab.totals; ' group by k;
set hive.query.reexecution.enabled=false;
set tez.am.task.max.failed.attempts=1;
select k, count(*) as failing from items where assert_true(id <> 7000) is null group by k;
`;
/** In a connection of its own, since an idle Tez session would hold the cores that it needs. */
const ON_MAPREDUCE = `use collect_lab;
set hive.execution.engine=mr;
select k, count(*) as on_mr from items group by k order by on_mr, k limit 3;
`;

/** Three finished queries in a database of their own. Those on Tez reuse a session. */
export async function finishedRuns(version) {
  // The servers forget their runs at a restart.
  const { clusterInfo } = await getJson(`${RESOURCE_MANAGER}/info`);
  const file = join(OUT, `console${version}-${clusterInfo.id}.txt`);
  if (!existsSync(file)) {
    const onTez = await startBeeline(version, 'finished', QUERIES).ended;
    writeFileSync(file, onTez + (await startBeeline(version, 'on-mr', ON_MAPREDUCE).ended));
  }
  const output = readFileSync(file, 'utf8');
  const [tez, failed, mr] = ['on_tez', 'failing', 'on_mr'].map((word) => statementIn(output, word));
  return { tez, failed, mr, output };
}

/** What no cluster's files hold: the load of the hosts, earlier runs, and the totals of work that has not finished. */
const NOT_ON_THE_CLUSTER = /nmon|runs of this query|a stage has no finished task|has not ended yet/;

export async function collectWhole(version, name, id) {
  const folder = join(OUT, `${name}${version}`);
  const options = ['--beeline', connect(version), '-o', folder, '--format', 'json'];
  const { stdout, stderr } = await doctor(['collect', id, ...options]);
  writeFileSync(`${folder}.err`, stderr);
  writeFileSync(`${folder}.json`, stdout);
  assert.ok(stdout, stderr);
  const report = JSON.parse(stdout);
  assert.doesNotMatch(stderr, /FAILED/);
  assert.equal(report.queries.length, 1, 'the report has one query');
  const lacking = [...report.queries, ...report.tables, ...report.sites].flatMap(
    ({ checks }) => checks.missing,
  );
  assert.deepEqual(
    lacking.filter(({ lacks }) => !NOT_ON_THE_CLUSTER.test(lacks)),
    [],
  );
  assert.ok(
    report.tables.some((table) => table.name === 'collect_lab.items'),
    'it has the table',
  );
  const [query] = JSON.parse((await doctor(['inspect', folder])).stdout).queries;
  assert.ok(query.plan, 'it has the plan');
  assert.ok(report.queries[0].hiveVersion?.startsWith(version), 'it has the version');
  return report.queries[0];
}
