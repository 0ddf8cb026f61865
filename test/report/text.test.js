import { describe, expect, test } from 'vitest';
import { MINUTE, set } from '../../src/index.js';
import { describeScriptEffect } from '../../src/report/script-effect.js';
import { job, stage } from '../support/builders.js';
import { analysisOf, problem, rendered, ruleSaying } from './support.js';

const query = (id, stages = []) => ({
  id,
  text: `select c from ${id}`,
  jobs: [job(stages, { id: `job_of_${id}` })],
});
const textOf = async (queries, rules, options) =>
  rendered('text', await analysisOf({ queries }, ...rules), options);
const passing = (id) => ruleSaying(id, undefined);
const lacking = (id, lacks) => ruleSaying(id, { lacks });
const bySeverity = (severities) =>
  ruleSaying('graded', ({ query }) => severities[query.id] && problem(severities[query.id]));
const titlesIn = (text) => [...text.matchAll(/^select c from (\w+)/gm)].map(([, id]) => id);

test('many statements without a finding are said to have none', async () => {
  const statements = Array.from({ length: 12 }, (_, at) => ({ ...query(`t${at}`), jobs: [] }));
  expect(await textOf(statements, [passing('quiet')])).toContain('No findings in 12 statements.');
});

describe('the order of queries', () => {
  test('is worst first, also among the top of a ranking', async () => {
    const queries = Array.from('abcdefghijkl', (id) => query(id, [stage('map', 1)]));
    const rule = ruleSaying('graded', ({ query }) =>
      query.id === 'f'
        ? problem('critical')
        : query.id < 'd' && problem('moderate', { gain: { ms: MINUTE } }),
    );
    const text = await textOf(queries, [rule]);
    expect(text).toMatch(/MODERATE +select c from a.*CRITICAL +select c from f/s);
    expect(titlesIn(text).slice(0, 4)).toEqual(['f', 'a', 'b', 'c']);
  });

  test('leaves out statements that ran nothing', async () => {
    const queries = [query('a'), { id: 'ddl', text: 'select c from ddl' }, query('b')];
    expect(titlesIn(await textOf(queries, [bySeverity({ b: 'severe' })]))).toEqual(['b', 'a']);
  });

  test('puts what fails the gate before what the baseline knows, and ends on the gate', async () => {
    const queries = [query('old'), query('young')];
    const analysis = await analysisOf(
      { queries },
      bySeverity({ old: 'critical', young: 'severe' }),
    );
    analysis.report.queries.find(({ id }) => id === 'old').findings[0].baseline = 'known';
    analysis.report.baseline = { path: 'known.json', stale: [], missing: [], regressions: [] };
    const text = await rendered('text', analysis, { failOn: 'severe' });
    expect(titlesIn(text)).toEqual(['young', 'old']);
    expect(text).toMatch(
      /Fails the gate: 1 finding is severe or worse and not in the baseline.\n$/,
    );
    expect(await rendered('text', analysis)).not.toContain('Fails the gate');
  });
});

test('a few queries are ranked only when there are figures to rank by', async () => {
  const measured = [stage('map', 4, { containerMb: 1024 })];
  const ids = ['a', 'b', 'c'];
  expect(
    await textOf(
      ids.map((id) => query(id)),
      [],
    ),
  ).not.toContain('Most to gain');
  expect(
    await textOf(
      ids.map((id) => query(id, measured)),
      [],
    ),
  ).toContain('3 queries   3 succeeded');
});

test.each([
  [
    [passing('a'), passing('b'), lacking('c', 'x: no')],
    /HEALTHY.*2 checks passed. 1 needs more data \(/s,
  ],
  [
    [
      passing('a'),
      lacking('b', 'x: add a log'),
      lacking('c', 'y: add a plan'),
      lacking('d', 'z: add a plan'),
    ],
    /NO FINDINGS.*1 check passed. 3 need more data: add a plan \(/s,
  ],
  [[lacking('a', 'x: add a log')], /NO FINDINGS.*\n 1 check needs more data: add a log/s],
  [[ruleSaying('a', problem('severe'))], /It is severe.\n$/],
])('says how much could be checked: %#', async (rules, expected) => {
  expect(await textOf([query('q')], rules)).toMatch(expected);
});

test('a long query without findings says where its time went', async () => {
  const stages = [
    stage('map', 8, { runtimeMs: 2 * MINUTE }),
    stage('reduce', 2, { startOffsetMs: 2 * MINUTE, runtimeMs: 9 * MINUTE }),
  ];
  expect(await textOf([query('q', stages)], [])).toMatch(
    /Where the time went\n +9m +▇{9} +reduce .*2 tasks.*\n +2m +▇{2} +map .*8 tasks.*\n +Without counters/,
  );
});

test.each([60, 80, 200])('a ranked report fits %i columns', async (width) => {
  const stages = [stage('map', 4, { containerMb: 1024 })];
  const queries = Array.from('abc', (id) => query(id.repeat(58), stages));
  const summary = 'It held 1.5 GiB for 2m 30s. '.repeat(30);
  const text = await textOf(queries, [ruleSaying('wordy', problem('severe', { summary }))], {
    width,
  });
  expect(text.split('\n').filter((line) => line.length > Math.min(width, 100))).toEqual([]);
  expect(text).not.toMatch(/^ *(GiB|30s)/m);
});

describe.each(['text', 'markdown'])('the settings in %s', (format) => {
  test('come with what was assumed and their predicted effect', async () => {
    const rule = ruleSaying(
      'r',
      problem('severe', { proposals: [set({ 'hive.map.aggr': false })] }),
    );
    const analysis = await analysisOf({ queries: [query('q')] }, rule);
    Object.assign(analysis.report.queries[0], {
      durationMs: 10 * MINUTE,
      predicted: { durationMs: 4 * MINUTE, unpredicted: [] },
    });
    const text = await rendered(format, analysis);
    expect(text).toContain('Predicted with these settings: about 4m (now 10m).');
    expect(text).toMatch(/assumed.*hive.map.aggr=true/);
  });
});

test.each([
  [{ durationMs: 5 * MINUTE, gbHours: 4 }, 'about 5m (now 10m) and 4 GB-hours (now 8).'],
  [{ durationMs: 10.2 * MINUTE, gbHours: 4 }, 'about 4 GB-hours (now 8), with the same duration.'],
  [
    { durationMs: 10 * MINUTE, gbHours: 4, unpredicted: ['reducer-skew'] },
    'about 4 GB-hours (now 8). This does not include the gain from fixing reducer-skew.',
  ],
  [{ durationMs: 10 * MINUTE, gbHours: 8.1 }, undefined],
])('a prediction of %j reads %s', (predicted, ending) => {
  const now = { durationMs: 10 * MINUTE, cost: { gbHours: 8 } };
  expect(describeScriptEffect({ ...now, predicted: { unpredicted: [], ...predicted } })).toBe(
    ending && `Predicted with these settings: ${ending}`,
  );
});

test('many tables without findings take one line', async () => {
  const tables = Array.from({ length: 12 }, (_, index) => ({ name: `t${index}` }));
  const rule = ruleSaying('r', ({ table }) => table.name === 't7' && problem('severe'), 'table');
  const analysis = await analysisOf({ tables }, rule);
  expect(await rendered('text', analysis)).toMatch(/^Table t7 .*\n\nNo findings in 11 tables/s);
  expect((await rendered('text', analysis, { verbose: true })).match(/^Table /gm)).toHaveLength(12);
});

test.each([
  ['text', /NO FINDINGS/, /HEALTHY/],
  ['markdown', /### ⚪/, /### 🟢/],
  ['junit', /skipped="1"/, /skipped="0"/],
])('%s calls nothing healthy that no rule judged', async (format, unproven, healthy) => {
  const model = { tables: [{ name: 't' }] };
  const rule = ruleSaying('r', undefined, 'table');
  expect(await rendered(format, await analysisOf(model))).toMatch(unproven);
  expect(await rendered(format, await analysisOf(model, rule))).toMatch(healthy);
});

describe.each(['text', 'markdown'])('%s', (format) => {
  test('shows the worst of many tables, and counts the rest', async () => {
    const tables = Array.from({ length: 400 }, (_, at) => ({ name: `db.t${at}` }));
    const of = (isWorst) =>
      analysisOf(
        { tables },
        ruleSaying(
          'graded',
          ({ table }) => problem(isWorst(table) ? 'critical' : 'moderate'),
          'table',
        ),
      );
    const one = await of(({ name }) => name === 'db.t399');
    const text = await rendered(format, one);
    expect(text.match(/It is \w+/g)).toEqual([
      'It is critical',
      ...Array(4).fill('It is moderate'),
    ]);
    expect(text).toMatch(/395 (?:tables|more)/);
    expect((await rendered(format, one, { verbose: true })).match(/It is/g).length).toBeGreaterThan(
      100,
    );
    const all = await of(() => true);
    if (format === 'text')
      expect(await rendered(format, all)).toContain('395 tables fail the gate: graded (395)');
  });

  test.each([4, 12])('counts the %i statements of a script as statements', async (length) => {
    const queries = Array.from({ length }, (_, at) => ({
      id: `q${at}`,
      text: `select c from t${at}`,
      jobs: [],
    }));
    const rule = ruleSaying('graded', ({ query }) => query.id === 'q1' && problem('severe'));
    const text = await rendered(format, await analysisOf({ queries }, rule));
    expect(text).toContain(`${length} statements`);
    expect(text).not.toMatch(/\d runs/);
  });
});
