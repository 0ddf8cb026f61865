import { expect, test } from 'vitest';
import { analyzeWithModel } from '../../src/analyze.js';
import { memorySource } from '../../src/index.js';
import { modelOf, runOf } from '../cli/support.js';
import { rendered } from '../report/support.js';
import { stage } from '../support/builders.js';

const stages = [stage('map', 450, { runtimeMs: 2000 })];
const MANY = memorySource(
  'many',
  modelOf(Array.from({ length: 100 }, (_, at) => runOf(at, { stages, table: `t${at % 7}` }))),
);
const config = { prices: { gbHour: 0.01, vcoreHour: 0.04 } };

test('brief reports give all that full ones do', async () => {
  const inputs = [MANY, 'test/recorded', 'fixtures/demo'];
  const queriesOf = async (showsFew) =>
    (await analyzeWithModel(inputs, { config, showsFew })).report.queries;
  const full = await queriesOf(false);
  expect(full.some(({ predicted }) => predicted?.money)).toBe(true);
  expect(await queriesOf(true)).toEqual(full);
});

test.each([
  ['text', 5],
  ['csv', 0],
])('the %s format has only the runs that it shows judged again', async (format, shown) => {
  let judged = 0;
  const counter = {
    ...{ id: 'counter', title: 'Counts', explanation: 'Counts.', remedy: 'None.' },
    ...{ scope: 'query', needs: [], options: {}, judge: () => void judged++ },
  };
  await rendered(
    format,
    await analyzeWithModel([MANY], { config, plugins: [counter], showsFew: true }),
  );
  expect(judged).toBe(100 + shown);
});
