import { expect, test } from 'vitest';
import { analyze, memorySource } from '../../src/index.js';
import { join } from '../../src/join/join.js';
import { TaskStore } from '../../src/join/task-store.js';
import { modelOf, runOf } from '../cli/support.js';
import { job, stage } from '../support/builders.js';

test('jobs whose tasks were stored join up as others do', () => {
  const maps = (count, fields) => stage('map', count, { task: { id: String }, ...fields });
  const parts = [
    { origin: 'log', path: 'a', query: { id: 'q', jobs: [job([maps(3, { runtimeMs: 5 })])] } },
    { origin: 'history', path: 'b', job: job([maps(2), stage('reduce', 1)]) },
    { origin: 'summary', path: 'c', job: job([], { settings: { 'dfs.blocksize': '1' } }) },
    {
      origin: 'log',
      path: 'd',
      query: { id: 'q', jobs: [job([maps(0, { inputFiles: 7 })], { id: undefined })] },
    },
    { origin: 'history', path: 'e', query: runOf(2) },
  ];
  const store = new TaskStore();
  const { queries } = join(parts.map((part) => store.put(part)));
  expect(queries[1].jobs[0].stages[0].tasks).toEqual([]);
  expect(queries.map((query) => store.withTasks(query))).toEqual(join(parts).queries);
});

test('a query gets the same diagnosis in a large batch as alone', async () => {
  const stages = [stage('map', 450, { runtimeMs: 2000 })];
  const queries = Array.from({ length: 150 }, (_, at) => runOf(at, { stages, table: `t${at}` }));
  const judged = async (some) => (await analyze([memorySource('m', modelOf(some))])).queries;
  const [first, last] = [queries[0], queries.at(-1)];
  const batch = await judged(queries);
  expect(batch[0].findings).not.toEqual([]);
  expect([batch[0], batch.at(-1)]).toEqual(await judged([first, last]));
});
