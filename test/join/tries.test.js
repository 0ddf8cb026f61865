import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze, MINUTE, memorySource } from '../../src/index.js';
import { job, START } from '../support/builders.js';
import { corpus, describeCorpus } from '../support/corpus.js';

async function expectRecovered(...inputs) {
  const { queries } = await analyze(inputs);
  expect(queries).toMatchObject([{ status: 'succeeded' }]);
  const [{ findings, settings, durationMs }] = queries;
  const failure = findings.find(({ rule }) => rule === 'failure');
  expect(failure.severity).toBe('moderate');
  expect(failure.summary).toMatch(/^The first try failed and wasted \d/);
  expect(failure.gain.ms).toBeLessThan(durationMs);
  expect(settings.map(({ name }) => name)).not.toContain('hive.auto.convert.join');
  return queries[0];
}

test("the last end in Hive's own history decides", async () => {
  expect((await expectRecovered('fixtures/re-executed/query_data')).durationMs).toBe(5 * MINUTE);
});

test('a later DAG stands in for one that failed', () =>
  expectRecovered('fixtures/re-executed/dags.json'));

test("Hive 4's caller id names the query, with its user added", async () => {
  const history = readFileSync('fixtures/tez/history.txt', 'utf8');
  const [{ id }] = (await analyze([memorySource('hive3', history)])).queries;
  const hive4 = history.replaceAll(`"callerId":"${id}"`, `"callerId":"${id}_User:etl"`);
  expect(hive4).not.toBe(history);
  expect((await analyze([memorySource('hive4', hive4)])).queries).toMatchObject([{ id }]);
});

test.each([
  ['failed', 'Stage-1', 'succeeded', 'Stage-1', 'succeeded'],
  ['failed', 'Stage-1', 'failed', 'Stage-1', 'failed'],
  ['failed', 'Stage-1', 'incomplete', 'Stage-1', 'incomplete'],
  ['failed', 'Stage-1', 'succeeded', 'Stage-2', 'failed'],
  ['succeeded', 'Stage-1', 'failed', 'Stage-1', 'failed'],
])('a %s %s, then a %s %s: the query is %s', async (first, a, second, b, expected) => {
  const at = (minute, status, planStage) => {
    const startMs = START + minute * MINUTE;
    const times = { submitMs: startMs, startMs, finishMs: startMs + MINUTE };
    return job([], { id: `dag_1_1_${minute}`, engine: 'tez', status, planStage, ...times });
  };
  const queries = [{ id: 'q', jobs: [at(0, first, a), at(2, second, b)] }];
  const input = memorySource('model', JSON.stringify({ modelVersion: 1, queries }));
  expect((await analyze([input])).queries[0].status).toBe(expected);
});

describeCorpus('a query that real Hive ran again', () => {
  const common = ['', 'console.txt.gz', 'hiveserver2.log.gz', 'application_*.log.gz', 'history'];
  test.each([
    ...[...common, 'history/dags.json', 'history/queries.json.gz'].map((path) => ['hive3', path]),
    ...[...common, 'history/dag_data', 'history/query_data'].map((path) => ['hive4', path]),
  ])('succeeded on %s, by /%s', async (version, path) => {
    await expectRecovered(corpus('cluster-lab', version, 're-executed/before', path));
  });

  test("the second try's overlay does not hide the value that made the first fail", async () => {
    const { queries } = await analyze([corpus('cluster-lab/hive3/re-executed/before')], {
      small: true,
    });
    expect(queries[0].settings).toMatchObject([
      { name: 'tez.runtime.io.sort.mb', current: '1500', value: '291' },
    ]);
  });
});
