import { expect, test } from 'vitest';
import { MINUTE } from '../../../src/index.js';
import { diagnoseJob, job, settingsOf, severityOf, stage } from '../../support/builders.js';

const SLOW_START = 'mapreduce.job.reduce.slowstart.completedmaps';

/** Mappers in 20 waves of 10 minutes, and reducers that start after the first. */
function early(reducers, fields, mapRuntimeMs = 10 * MINUTE) {
  const maps = stage('map', 400, {
    startOffsetMs: (index) => Math.floor(index / 20) * 10 * MINUTE,
    runtimeMs: mapRuntimeMs,
  });
  const finishMs = Math.max(...maps.tasks.map((task) => task.finishMs)) - maps.tasks[0].startMs;
  return job(
    [
      maps,
      stage('reduce', reducers, { startOffsetMs: 10 * MINUTE, runtimeMs: finishMs - 9 * MINUTE }),
    ],
    fields,
  );
}

test.each([
  [2, 'none'],
  [3, 'low'],
  [4, 'moderate'],
  [12, 'severe'],
])('%i reducers waiting beside 20 mappers are %s', async (reducers, severity) => {
  expect(severityOf(await diagnoseJob(early(reducers)), 'slow-start')).toBe(severity);
});

test('they are started when most mappers are done', async () => {
  expect(settingsOf(await diagnoseJob(early(12)))[SLOW_START]).toBe('0.95');
});

test('behind one straggling mapper, they wait for all', async () => {
  const straggling = early(12, {}, (index) => (index === 399 ? 300 : 10) * MINUTE);
  const query = await diagnoseJob(straggling);
  expect(settingsOf(query)[SLOW_START]).toBe('1');
  expect(severityOf(query, 'slow-start')).toBe('moderate');
});

test('Tez gets its own keys, except under auto parallelism, which ignores them', async () => {
  const key = 'tez.shuffle-vertex-manager.min-src-fraction';
  const { settings } = await diagnoseJob(early(12, { engine: 'tez' }), { hiveVersion: '3.1' });
  expect(settings).toContainEqual(expect.objectContaining({ name: key, scope: 'launch' }));
  const auto = await diagnoseJob(
    early(12, { engine: 'tez', settings: { 'hive.tez.auto.reducer.parallelism': 'true' } }),
  );
  expect(severityOf(auto, 'slow-start')).toBe('low');
  expect(settingsOf(auto)).not.toHaveProperty([key]);
});

test.each(['true', 'false'])(
  'on Hive 4 with auto parallelism %s, `set` changes the keys',
  async (auto) => {
    const run = early(12, {
      engine: 'tez',
      settings: { 'hive.tez.auto.reducer.parallelism': auto },
    });
    const { settings } = await diagnoseJob(run, { hiveVersion: '4.0' });
    expect(settings).toMatchObject([{ scope: 'query' }, { scope: 'query' }]);
  },
);
