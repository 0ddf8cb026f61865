import { describe, expect, test } from 'vitest';
import { GIB, HOUR, MIB } from '../../../src/index.js';
import {
  diagnoseJob,
  findingOf,
  job,
  reportOf,
  settingsOf,
  severityOf,
  stage,
} from '../../support/builders.js';

const EIGHT_GIB = {
  'mapreduce.map.memory.mb': '8192',
  'mapreduce.map.java.opts': '-server -Xmx6553m',
};
const OUT_OF_HEAP = { status: 'failed', error: 'Error: Java heap space' };

function mappers(peak, { counters, ...columns } = {}) {
  return stage('map', 100, {
    runtimeMs: HOUR,
    counters: { PHYSICAL_MEMORY_BYTES: peak, ...counters },
    ...columns,
  });
}

const judged = (stages, settings = EIGHT_GIB, fields) =>
  diagnoseJob(job([stages].flat(), { settings, ...fields }));

describe('a container that is too large', () => {
  test.each([
    [0.71, 'none'],
    [0.66, 'low'],
    [0.65, 'moderate'],
    [0.46, 'moderate'],
    [0.45, 'severe'],
    [0.31, 'severe'],
    [0.3, 'critical'],
  ])('used to %s is %s', async (share, severity) => {
    expect(severityOf(await judged(mappers(Math.floor(share * 8 * GIB))), 'mapper-memory')).toBe(
      severity,
    );
  });

  test('shrinks by at most half, with its heap, keeping the other flags', async () => {
    expect(settingsOf(await judged(mappers(2 * GIB)))).toMatchObject({
      'mapreduce.map.memory.mb': '4096',
      'mapreduce.map.java.opts': '-server -Xmx3276m',
    });
  });

  test('holds the highest peak of all runs of the query, and says whose it is', async () => {
    const queries = [GIB, 4 * GIB].map((peak, run) => ({
      id: `q${run}`,
      text: 'select * from t',
      jobs: [job([mappers(peak)], { id: `job_${run}`, settings: EIGHT_GIB })],
    }));
    const [small] = (await reportOf({ queries })).queries;
    expect(settingsOf(small)['mapreduce.map.memory.mb']).toBe('5120');
    expect(findingOf(small, 'mapper-memory').evidence.slice(2)).toMatchObject([
      { label: 'Max physical memory', value: GIB },
      { label: 'Max in another run', value: 4 * GIB },
    ]);
  });

  test('is kept while the slowest stage collects garbage', async () => {
    const query = await judged(
      mappers(GIB, { counters: { CPU_MILLISECONDS: HOUR, GC_TIME_MILLIS: HOUR / 5 } }),
    );
    expect(settingsOf(query)).toEqual({});
  });

  test('is only a guess without the JVM flags', async () => {
    const query = await diagnoseJob(job([mappers(GIB, { containerMb: 8192 })]));
    expect(query.settings).toEqual([]);
    expect(query.withheld[0].needs).toContain('mapreduce.map.java.opts');
  });

  test('is judged on the peak of one task', async () => {
    const query = await judged(mappers((index) => (index === 7 ? 7 * GIB : GIB)));
    expect(findingOf(query, 'mapper-memory')).toBeUndefined();
  });

  test('is judged over every job of the query', async () => {
    const jobs = [GIB, 7 * GIB].map((peak, index) =>
      job([mappers(peak)], { id: `job_${index}`, settings: EIGHT_GIB }),
    );
    const [query] = (await reportOf({ queries: [{ id: 'q', jobs }] })).queries;
    expect(findingOf(query, 'mapper-memory')).toBeUndefined();
  });

  test.each([
    ['a memory death', { task: { otherAttempts: (index) => (index ? undefined : [OUT_OF_HEAP]) } }],
    ['virtual memory', { counters: { VIRTUAL_MEMORY_BYTES: 16 * GIB } }],
  ])('is kept because of %s', async (_, columns) => {
    const query = await judged(mappers(GIB, columns));
    expect(severityOf(query, 'mapper-memory')).toBe('low');
    expect(settingsOf(query)).not.toHaveProperty(['mapreduce.map.memory.mb']);
  });

  test('ignores virtual memory where YARN does', async () => {
    const settings = { ...EIGHT_GIB, 'yarn.nodemanager.vmem-check-enabled': 'false' };
    const query = await judged(
      mappers(GIB, { counters: { VIRTUAL_MEMORY_BYTES: 16 * GIB } }),
      settings,
    );
    expect(settingsOf(query)['mapreduce.map.memory.mb']).toBe('4096');
  });

  test('keeps room for the sort buffer in use', async () => {
    const counters = {
      MAP_OUTPUT_BYTES: 900 * MIB,
      MAP_OUTPUT_RECORDS: 1000,
      SPILLED_RECORDS: 1000,
    };
    const settings = settingsOf(
      await judged(mappers(GIB, { counters }), {
        ...EIGHT_GIB,
        'mapreduce.task.io.sort.mb': '1200',
      }),
    );
    expect(settings['mapreduce.map.memory.mb']).toBe('4096');
    expect(settings).not.toHaveProperty(['mapreduce.task.io.sort.mb']);
  });

  test('on Tez is one size for mappers and reducers', async () => {
    const reducers = stage('reduce', 10, {
      startOffsetMs: HOUR,
      counters: { PHYSICAL_MEMORY_BYTES: 3 * GIB },
    });
    const query = await judged(
      [mappers(GIB), reducers],
      { 'hive.tez.container.size': '8192' },
      { engine: 'tez' },
    );
    expect(settingsOf(query)).toMatchObject({
      'hive.tez.container.size': '4096',
      'hive.tez.java.opts': '-Xmx3276m',
    });
  });
});

describe('a container that is too small', () => {
  const collecting = { counters: { CPU_MILLISECONDS: HOUR, GC_TIME_MILLIS: HOUR / 2 } };

  test.each([
    [0.94, 'none'],
    [0.96, 'low'],
  ])('filled to %s with no other sign is %s', async (share, severity) => {
    expect(severityOf(await judged(mappers(share * 8 * GIB)), 'mapper-memory')).toBe(severity);
  });

  test('grows when tasks also collect garbage, and explains that', async () => {
    const query = await judged(mappers(7.9 * GIB, collecting));
    expect(findingOf(query, 'mapper-gc').explainedBy).toBe('mapper-memory');
    expect(settingsOf(query)['mapreduce.map.memory.mb']).toBe('12288');
  });

  test('is judged for reducers under their own keys', async () => {
    const reducers = stage('reduce', 10, {
      runtimeMs: HOUR,
      counters: { PHYSICAL_MEMORY_BYTES: 2040 * MIB, ...collecting.counters },
    });
    const query = await judged(reducers, { 'mapreduce.reduce.memory.mb': '2048' });
    expect(findingOf(query, 'reducer-memory').cause).toBe('container-too-small');
    expect(settingsOf(query)['mapreduce.reduce.java.opts']).toBe('-Xmx2457m');
  });
});

test.each([
  ['peak memory', stage('map', 10), EIGHT_GIB],
  ['the container size', mappers(GIB / 10), {}],
])('says that it lacks %s', async (data, maps, settings) => {
  const { checks } = await judged(maps, settings);
  expect(checks.missing).toContainEqual({
    rule: 'mapper-memory',
    lacks: expect.stringContaining(data),
  });
});

test.each([
  [GIB, 'moderate'],
  [3 * GIB, 'none'],
])('totals with a mean of %i bytes are %s, and give no setting', async (mean, severity) => {
  const totals = { name: 'map', kind: 'map', taskCount: 100, containerMs: 100 * HOUR };
  const query = await judged(totals, EIGHT_GIB, {
    counters: { PHYSICAL_MEMORY_BYTES: 100 * mean },
  });
  expect(severityOf(query, 'mapper-memory')).toBe(severity);
  expect(query.settings.filter(({ rules }) => rules.includes('mapper-memory'))).toEqual([]);
});

test('a smaller sort buffer, which may be refused, comes before the heap that needs it', async () => {
  const query = await judged(mappers(GIB), { ...EIGHT_GIB, 'mapreduce.task.io.sort.mb': '2000' });
  expect(Object.entries(settingsOf(query))).toEqual([
    ['mapreduce.task.io.sort.mb', '1310'],
    ['mapreduce.map.java.opts', '-server -Xmx3276m'],
    ['mapreduce.map.memory.mb', '4096'],
  ]);
});
