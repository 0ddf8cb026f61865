import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isIn } from '../../src/engines/index.js';
import { CATALOGUE } from '../../src/tuning/index.js';
import { findingOf, settingsOf } from '../support/builders.js';
import { reportOfText } from '../support/tables.js';

const TEZ = 'set hive.execution.engine=tez;\n';
const diagnose = async (script, hiveVersion) =>
  (await reportOfText({ 'q.hql': script }, { config: { cluster: { hiveVersion } } })).queries[0];

test.each([
  ['set hive.exec.reducer.max=9;', undefined, 'script-key critical'],
  ['set mapreduce.map.memory.md=2048;', undefined, 'script-key moderate'],
  [
    'set hive.auto.convert.sortmerge.join.noconditionaltask=true;',
    undefined,
    'script-key critical',
  ],
  ['set hive.optimize.sort.dynamic.partition=true;', '4.0', 'script-key critical'],
  ['set hive.optimize.sort.dynamic.partition=true;', undefined, ''],
  ['set hive.concatenate.external.table=true;', '3.1', 'script-key severe'],
  ['set hive.enforce.bucketing=true;', '2.3', 'script-key low'],
  ['set hive.no.such.key=1;', '2.3', 'script-key severe'],
  ['set hive.query.results.cache.enabled=false;', '3.1', ''],
  ['set hive.cli.print.header=true; set mapreduce.job.tags=a; set day=1;', '2.3', ''],
  ['set hive.exec.reducers.bytes.per.reducer=256MB;', undefined, 'script-value critical'],
  ['set hive.exec.reducers.max=3000000000;', undefined, 'script-value critical'],
  ['set hive.map.aggr=yes;', undefined, 'script-value moderate'],
  ['set hive.map.aggr=true\nset hive.exec.parallel=true;', undefined, 'script-value critical'],
  ['set hive.map.aggr.hash.percentmemory=50;', undefined, 'script-value severe'],
  ['set hive.map.aggr.hash.percentmemory=0.5f;', undefined, ''],
  ["set tez.queue.name='etl';", undefined, 'script-value severe'],
  [`${TEZ}set hive.optimize.skewjoin=true;`, undefined, 'script-ignored low'],
  ['set hive.optimize.skewjoin=true;', undefined, ''],
  [`${TEZ}set mapreduce.job.queuename=etl; set tez.queue.name=etl;`, undefined, ''],
  [
    'set mapreduce.map.memory.mb=2048; set mapreduce.map.java.opts=-Xmx3g;',
    undefined,
    'script-heap severe',
  ],
  ['set mapreduce.map.memory.mb=4096; set mapreduce.map.java.opts=-Xmx3g;', undefined, ''],
  [
    `${TEZ}set hive.tez.container.size=2048; set hive.tez.java.opts=-Xmx2g;`,
    undefined,
    'script-heap moderate',
  ],
  [readFileSync('fixtures/plans/script.hql', 'utf8'), '3.1', ''],
])('%j on Hive %s gives %j', async (script, version, expected) => {
  const { findings } = await diagnose(script, version);
  expect(findings.map(({ rule, severity }) => `${rule} ${severity}`).join()).toBe(expected);
});

test('a finding names its line and the value that was meant', async () => {
  const query = await diagnose('-- sizes\nset mapreduce.map.memory.mb=4g;\nselect 1 from t;');
  expect(findingOf(query, 'script-value')).toMatchObject({
    summary: expect.stringMatching(/^q\.hql:2: /),
    advice: 'Write 4096.',
  });
});

test("the other engine's queue key gives this engine's", async () => {
  expect(settingsOf(await diagnose(`${TEZ}set mapred.job.queue.name=etl;`))).toEqual({
    'tez.queue.name': 'etl',
  });
});

test('every catalogue key of Hive 2.3 is one that Hive 2.3 has', () => {
  const real = JSON.parse(readFileSync('heuristics/scripts/lib/hive-2.3-keys.json', 'utf8'));
  const claimed = CATALOGUE.filter(
    ({ name, versions = {} }) => name.startsWith('hive.') && isIn(versions, '2.3'),
  );
  expect(claimed.map(({ name }) => name).filter((name) => !real.includes(name))).toEqual([]);
});
