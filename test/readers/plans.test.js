import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { measureQuery, operationOf } from '../../src/metrics/index.js';
import { job, stage } from '../support/builders.js';
import { loadText } from '../support/tables.js';

const fixture = (name) => readFileSync(`fixtures/plans/${name}`, 'utf8');
const queriesOf = async (files) => (await loadText(files)).model.queries;
const planOf = async (text) => (await queriesOf(text))[0].plan;
const shapeOf = ({ stages }) =>
  Object.fromEntries(
    stages.map(({ name, operators }) => [name, operators.map(({ kind }) => kind).join(' ')]),
  );

const EXPLAINED = fixture('explain.txt');
const BARE = EXPLAINED.slice(EXPLAINED.indexOf('STAGE DEP'), EXPLAINED.indexOf('Time taken'));
const SQL =
  'SELECT o.customer_id\nFROM sales.orders o JOIN sales.customers c ON o.customer_id = c.id';

describe('EXPLAIN', () => {
  test('counts a plan in two files once, but not another with the same estimates', async () => {
    const other = BARE.replace('alias: o', 'alias: other');
    expect(await queriesOf({ a: BARE, b: BARE })).toHaveLength(1);
    expect(await queriesOf({ a: BARE, b: other, c: BARE })).toHaveLength(2);
  });

  test('gives the text, vertices, estimates and real key names', async () => {
    const [{ text, plan }] = await queriesOf(EXPLAINED);
    expect(text).toBe(SQL);
    expect(shapeOf(plan)).toEqual({
      'Map 1': 'scan send',
      'Map 3': 'scan send',
      'Reducer 2': 'shuffle-join write',
    });
    expect(plan.stages[1].operators[1]).toMatchObject({ keys: ['id'], rows: 400_000, bytes: 36e6 });
  });

  const JSON_PLAN = fixture('explain-formatted.json');
  test.each([
    ['JSON', JSON_PLAN],
    ['pretty JSON', JSON.stringify(JSON.parse(JSON_PLAN), null, 2)],
    ['JSON in a frame', `+---+\n| ${JSON_PLAN.trim()} |\n+---+`],
    ["Beeline's table", BARE.replace(/^.*$/gm, (line) => `| ${line.padEnd(50)} |`)],
    ['an indented paste with CRLF', BARE.replace(/^/gm, '    ').replaceAll('\n', '\r\n')],
  ])('%s reads the same', async (_, text) => {
    expect(await planOf(text)).toEqual(await planOf(EXPLAINED));
  });

  test('a user-level plan is turned the right way up', async () => {
    const plan = await planOf(fixture('explain-user-level.txt'));
    expect(shapeOf(plan)).toEqual({
      'Map 3': 'scan send',
      'Map 1': 'scan map-join group-by send',
      'Reducer 2': 'group-by write',
    });
    expect(plan.stages[0].operators).toMatchObject([{ table: 'sales.customers' }, { bytes: 38e6 }]);
  });

  test('CUSTOM_EDGE is a bucket map join, and CUSTOM_SIMPLE_EDGE is not', async () => {
    const joinWith = async (edge) =>
      shapeOf(await planOf(fixture('explain-user-level.txt').replaceAll('BROADCAST_EDGE', edge)))[
        'Map 1'
      ];
    expect(await joinWith('CUSTOM_EDGE')).toContain(' bucket-map-join');
    expect(await joinWith('CUSTOM_SIMPLE_EDGE')).toContain(' map-join');
  });

  test.each([
    ['text', EXPLAINED.slice(0, 1200)],
    ['JSON', JSON_PLAN.slice(0, 900)],
    ['user-level text', fixture('explain-user-level.txt').slice(0, 700)],
  ])('%s that is cut off is damaged', async (_, text) => {
    expect((await loadText(text)).inputs[0].outcome).toBe('damaged');
  });
});

describe('scripts', () => {
  test('each query has the settings and the lines before it', async () => {
    const [first, second] = await queriesOf({
      'a.hql':
        "-- it's; fine\nset mapred.reduce.tasks=3;\nselect ';' from a;\nSET hive.map.aggr = false ;\nset fs.s3a.secret.key=hunter2;\nselect 2 from b",
    });
    expect(first).toMatchObject({
      id: 'a.hql#1',
      text: "select ';' from a",
      setLines: [{ line: 2, value: '3' }],
    });
    expect(second.settings).toEqual({ 'mapreduce.job.reduces': '3', 'hive.map.aggr': 'false' });
    expect(JSON.stringify(second)).not.toContain('hunter2');
  });

  test.each([
    'Set the timer, then select one from the list.',
    'select a from t;\nQuery ID = etl_1\nTotal jobs = 1',
    'hive> set hive.map.aggr=false;',
  ])('%j is not one', async (text) => {
    expect((await loadText(text)).inputs[0].format ?? '').not.toContain('script');
  });
});

describe('a plan or script joins its run', () => {
  const edges = ['Map 1', 'Map 3'].map((from) => ({ from, kind: 'shuffle' }));
  const vertices = [
    stage('map', 1, { name: 'Map 1' }),
    stage('map', 1, { name: 'Map 3' }),
    stage('reduce', 2, { name: 'Reducer 2', edges }),
  ];
  const run = (id, text, stages = vertices) =>
    JSON.stringify({
      modelVersion: 1,
      queries: [{ id, text, jobs: [job(stages, { id: `dag_${id}`, engine: 'tez' })] }],
    });
  const planned = async (files) =>
    (await queriesOf(files)).filter(({ plan }) => plan).map(({ id }) => id);

  test('by its text, wherever it lies', async () => {
    expect(
      await planned({
        'a/run': run('a', SQL.toLowerCase()),
        'b/run': run('b', 'select 1'),
        'b/plan': EXPLAINED,
      }),
    ).toEqual(['a']);
  });

  test('by its folder, when it has no text', async () => {
    expect(await planned({ 'a/run': run('a'), 'b/run': run('b'), 'b/plan': BARE })).toEqual(['b']);
  });

  test.each([
    ['two runs lie beside it', { run: run('a'), other: run('b'), plan: BARE }],
    ['the texts differ', { run: run('a', 'select 1'), plan: EXPLAINED }],
    [
      'the run has other vertices',
      { run: run('a', SQL, [stage('map', 1, { name: 'Map 9' })]), plan: BARE },
    ],
  ])('but not when %s', async (_, files) => {
    expect(await planned(files)).toEqual(['plan']);
  });

  test('a script that never ran takes its plan', async () => {
    expect(await planned({ 'q.hql': `${SQL};`, plan: BARE })).toEqual(['q.hql']);
  });

  test('a script of settings alone is checked, but not taken to have been in force', async () => {
    const [query, other] = await queriesOf({
      run: run('a'),
      'fix.hql': 'set hive.map.aggr=false;',
    });
    expect([query.setLines.length, query.settings, other]).toEqual([1, undefined, undefined]);
  });

  test("and then tells a stage's operation and key", async () => {
    const [query] = await queriesOf({ run: run('a'), plan: EXPLAINED });
    expect(operationOf(measureQuery(query).jobs[0].stages[2])).toMatchObject({
      kind: 'join',
      table: 'sales.orders',
      keys: ['customer_id'],
    });
  });
});
