import { expect, test } from 'vitest';
import { runKey } from '../../src/diagnosis/api.js';
import { analyze } from '../../src/index.js';
import { runKeys } from '../../src/metrics/identity.js';
import { corpus, describeCorpus } from '../support/corpus.js';

const named = (name) => runKey({ id: 'q', jobs: [{ name, stages: [] }] });
const written = (text) => runKey({ id: 'q', text, jobs: [] });

test.each([
  ['load_2024-05-01', 'load_2024-12-31'],
  ['load 2024-05-01T06:00:00Z (Stage-1)', 'load 2025-01-02T18:30:59Z (Stage-2)'],
  ['load/2024/05/01/06', 'load/2024/06/02/23'],
  ['load 5/1/2024 6:00', 'load 12/31/2024 23:15'],
  ['oozie:ID=0000012-240501060000123-oozie-W', 'oozie:ID=0000345-240601070000456-oozie-W'],
  ['load 3f240311-0912-4b1c-9d0e-aabbccddeeff', 'load 00000000-1111-4222-8333-444444444444'],
  ['load_20240311_09', 'load_20240312_23'],
  ['load_2024_03_11_9', 'load_2024_03_11_10'],
  ['load_2024031109', 'load_2024031110'],
  ['load_20240311_h09', 'load_20240311_h10'],
  ['load_hr09', 'load_hr10'],
  ['run 9f86d081', 'run 12345678'],
])('%s and %s are one job', (a, b) => {
  expect(named(a)).toBeDefined();
  expect(named(a)).toBe(named(b));
});

test.each([
  ['q21', 'q50'],
  ['load_sales', 'load_returns'],
])('%s and %s are two', (a, b) => expect(named(a)).not.toBe(named(b)));

test('literals and dated table names do not make another query', () => {
  expect(written("select a from tmp_20240501 where b = 'x'")).toBe(
    written("SELECT a\nFROM tmp_20240502 WHERE b = 'y';"),
  );
  expect(written('select a from t')).not.toBe(written('select b from t'));
});

test.each([
  undefined,
  'HIVE-3f2a9c1e-77aa-4b1c-9d0e-aabbccddeeff',
  'etl_20240311020004_0c9f4b1e-52aa-4e0b-8d57-61c3f0a20212:1',
  'streamjob4821937465.jar',
])('the name %s is no evidence', (name) => expect(named(name)).toBeUndefined());

function dagOf(table, text) {
  const stages = [
    { name: 'Map 1', tables: table && [table] },
    { name: 'Reducer 2', edges: [{ from: 'Map 1' }] },
  ];
  return { id: 'q', text, jobs: [{ engine: 'tez', stages }] };
}

test('a DAG without text is known by its shape and tables, and not by its shape alone', () => {
  expect(runKey(dagOf('sales_20240311_09'))).toBeDefined();
  expect(runKey(dagOf('sales_20240311_09'))).toBe(runKey(dagOf('sales_20240311_10')));
  expect(runKey(dagOf('sales'))).not.toBe(runKey(dagOf('returns')));
  expect(runKey(dagOf())).toBeUndefined();
});

test('a run without text joins a query with its shape only if there is no other', () => {
  const [bare, sums, counts] = [undefined, 'select sum(a) from t', 'select count(a) from t'].map(
    (text) => dagOf('t', text),
  );
  expect(new Set(runKeys([bare, sums]).values()).size).toBe(1);
  expect(new Set(runKeys([bare, sums, counts]).values()).size).toBe(3);
});

describeCorpus("application masters' logs without SQL", () => {
  test('of two queries of one user are two queries', async () => {
    const { ranking } = await analyze([corpus('tez/am-log/*/syslog_dag*1.gz')]);
    expect(ranking.distinctQueries).toBe(2);
  });
});
