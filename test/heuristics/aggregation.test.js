import { expect, test } from 'vitest';
import { HOUR } from '../../src/index.js';
import { diagnoseJob, findingOf, job, settingsOf, severityOf, stage } from '../support/builders.js';

const RULE = 'map-side-aggregation';
const ROWS = 1e7;

function grouped({
  groups,
  sent = ROWS,
  mappers = 200,
  text = 'select k, sum(v) from t group by k',
  settings,
  observed,
  config,
  runtimeMs,
}) {
  const maps = stage('map', mappers, {
    counters: { RECORDS_IN: ROWS, MAP_OUTPUT_RECORDS: sent },
    observed,
    runtimeMs,
  });
  const reducers = stage('reduce', 2, {
    startOffsetMs: HOUR,
    runtimeMs: 2 * HOUR,
    counters: { REDUCE_INPUT_GROUPS: groups / 2 },
  });
  const values = { 'hive.map.aggr': 'true', 'mapreduce.map.memory.mb': '1024', ...settings };
  return diagnoseJob(job([maps, reducers], { settings: values }), { query: { text }, config });
}

const OFF = { 'hive.map.aggr': 'false' };

test.each([
  [1.4, 'none'],
  [1.6, 'low'],
  [2, 'moderate'],
  [5, 'severe'],
  [19, 'severe'],
  [20, 'critical'],
])('%s times the rows needed is %s', async (excess, severity) => {
  const config = { rules: { 'reducer-time': 'off' } };
  expect(severityOf(await grouped({ groups: ROWS / excess, settings: OFF, config }), RULE)).toBe(
    severity,
  );
});

test('switched off: it is switched on, and the long reducers are its symptom', async () => {
  const query = await grouped({ groups: 1000, settings: OFF });
  expect(query.findings[0].cause).toBe('map-aggregation-off');
  expect(settingsOf(query)['hive.map.aggr']).toBe('true');
  expect(query.settings.flatMap(({ rules }) => rules)).not.toContain('reducer-time');
});

test('groups that fit the heap show that Hive gave up', async () => {
  const query = await grouped({ groups: 100_000 });
  expect(findingOf(query, RULE).cause).toBe('map-aggregation-aborted');
  expect(settingsOf(query)['hive.map.aggr.hash.min.reduction']).toBe('1.0');
});

test('groups that do not fit get more heap', async () => {
  const query = await grouped({ groups: 3e6 });
  expect(findingOf(query, RULE).cause).toBe('map-aggregation-flushing');
  expect(settingsOf(query)['mapreduce.map.memory.mb']).toBe('2048');
});

test('a task log overrules the guess', async () => {
  const query = await grouped({ groups: 3e6, observed: { hashAggregation: { gaveUp: 200 } } });
  expect(findingOf(query, RULE).cause).toBe('map-aggregation-aborted');
});

test.each([
  ['it works', { groups: 1000, sent: 1000 }],
  ['the keys are unique', { groups: 200 * ROWS }],
  ['there is no GROUP BY', { groups: 1000, text: 'select * from t distribute by k' }],
  [
    'a DISTINCT widens the key',
    { groups: 1000, text: 'select k, count(distinct v) from t group by k' },
  ],
])('nothing is found when %s', async (_, run) => {
  expect(findingOf(await grouped(run), RULE)).toBeUndefined();
});

test.each([
  [1_000_000, RULE],
  [100, undefined],
])('with %i groups, too few mappers are explained by %s', async (groups, rule) => {
  const query = await grouped({ groups, mappers: 1, runtimeMs: HOUR, settings: OFF });
  expect(findingOf(query, 'mapper-time').explainedBy).toBe(rule);
});
