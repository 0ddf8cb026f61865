import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import {
  findingOf,
  guessesOf,
  job,
  modelSource,
  settingsOf,
  severityOf,
  stage,
} from '../support/builders.js';
import { legacyPause, monitorPause, times, unifiedPause } from '../support/machine-logs.js';
import { jvmOf, textSource } from '../support/machines.js';

/** Full collections, one every ten seconds. */
const fullGcs = (count, fields) =>
  times(count, (index) =>
    legacyPause({ at: 10 * index, full: true, seconds: 3, after: 900, ...fields }),
  );

test('a JVM that collects briefly and in good time is healthy', async () => {
  const jvm = await jvmOf(
    times(500, (index) => legacyPause({ at: index * 20, full: index % 100 === 99 })),
  );
  expect([jvm.severity, jvm.settings]).toEqual(['none', []]);
  expect(jvm.facts).toContainEqual({ label: 'Throughput', value: '99.8%' });
});

describe('heap-too-small', () => {
  test.each([
    ['severe', 30, {}],
    ['critical', 30, { seconds: 6 }],
    ['none', 30, { seconds: 0.1 }],
    ['none', 2, { seconds: 6 }],
    ['none', 30, { after: 300 }],
    ['none', 30, { cause: 'System.gc()' }],
    ['none', 30, { cause: 'Metadata GC Threshold' }],
  ])('is %s for %i full collections with %j', async (severity, count, fields) => {
    expect(severityOf(await jvmOf(fullGcs(count, fields)), 'heap-too-small')).toBe(severity);
  });

  test('finds five bad minutes in a quiet week', async () => {
    const week = times(200, (index) => legacyPause({ at: 3000 * (index + 1) }));
    expect(severityOf(await jvmOf([...fullGcs(30), ...week]), 'heap-too-small')).toBe('severe');
  });

  test.each([
    [{}, {}],
    [{ jvm: 'hiveserver2' }, { HADOOP_HEAPSIZE: '3072' }],
    [
      { jvm: 'am', engine: 'tez' },
      { 'tez.am.resource.memory.mb': '4096', 'tez.am.launch.cmd-opts': '-Xmx3072m' },
    ],
    [
      { jvm: 'am', engine: 'mr' },
      {
        'yarn.app.mapreduce.am.resource.mb': '4096',
        'yarn.app.mapreduce.am.command-opts': '-Xmx3072m',
      },
    ],
    [
      { jvm: 'task', engine: 'tez' },
      { 'hive.tez.container.size': '4096', 'hive.tez.java.opts': '-Xmx3276m' },
    ],
    [{ jvm: 'task' }, {}],
  ])('with %j advises %j', async (options, settings) => {
    const jvm = await jvmOf(fullGcs(30), options);
    // A GC log shows neither the container nor the flags.
    expect(options.engine ? guessesOf(jvm) : settingsOf(jvm)).toEqual(settings);
  });

  test("takes a task's side and flags from its job's history", async () => {
    const containerId = 'container_1700000000000_0001_01_000005';
    const history = job([stage('map', 1), stage('reduce', 1, { task: { containerId } })], {
      settings: {
        'mapreduce.reduce.memory.mb': '2048',
        'mapreduce.reduce.java.opts': '-verbose:gc -Xmx1024m',
      },
    });
    const { jvms } = await analyze([
      modelSource({ queries: [{ id: 'q', jobs: [history] }] }),
      textSource(`${containerId}/stdout`, fullGcs(30)),
    ]);
    expect(settingsOf(jvms[0])).toEqual({
      'mapreduce.reduce.memory.mb': '4096',
      'mapreduce.reduce.java.opts': '-verbose:gc -Xmx3276m',
    });
  });

  test('never advises less than the heap may already grow to', async () => {
    const lines = ['CommandLine flags: -XX:MaxHeapSize=8589934592', ...fullGcs(30)];
    const jvm = await jvmOf(lines, { jvm: 'hiveserver2' });
    expect([jvm.settings, jvm.findings[0].advice]).toEqual([
      [],
      expect.stringContaining('-Xms3072m'),
    ]);
  });

  test('from the pause monitor, asks an administrator for a size that is marked as a floor', async () => {
    const jvm = await jvmOf(times(5, (index) => monitorPause({ at: 30 * index, seconds: 15 })));
    expect(jvm.findings[0]).toMatchObject({
      cause: 'hiveserver2-heap',
      severity: 'severe',
      advice: expect.stringContaining('HADOOP_HEAPSIZE'),
    });
    expect(jvm.settings).toMatchObject([
      {
        name: 'HADOOP_HEAPSIZE',
        scope: 'cluster',
        note: expect.stringContaining('twice the present'),
      },
    ]);
  });
});

describe('heap-too-large', () => {
  const log = (minutes, heap) =>
    times(minutes, (index) =>
      legacyPause({ at: 60 * index, full: index % 5 === 0, after: 500, heap }),
    );

  test.each([
    ['moderate', 120, 32_768, 'hiveserver2'],
    ['low', 120, 32_768, 'task'],
    ['low', 30, 32_768, 'hiveserver2'],
    ['low', 120, 8192, 'hiveserver2'],
    ['none', 5, 32_768, 'hiveserver2'],
    ['none', 120, 4096, 'hiveserver2'],
  ])('is %s for %i minutes of %i MiB in a %s', async (severity, minutes, heap, jvm) => {
    expect(severityOf(await jvmOf(log(minutes, heap), { jvm }), 'heap-too-large')).toBe(severity);
  });

  test('leaves room above the live set', async () => {
    const { settings } = await jvmOf(log(120, 32_768), { jvm: 'hiveserver2' });
    expect(settings).toMatchObject([{ name: 'HADOOP_HEAPSIZE', value: '3072', scope: 'cluster' }]);
  });
});

test.each([
  ['moderate', 'rises', (index) => 200 + 10 * index, {}],
  ['none', 'levels off', (index) => Math.min(600, 200 + 20 * index), {}],
  ['none', 'rises a little', (index) => 500 + 3 * index, {}],
  ['none', 'rises in a task', (index) => 200 + 10 * index, { jvm: 'task' }],
])('live-set-growth is %s when the live set %s', async (severity, _, afterAt, options) => {
  const name = 'Young (Mixed) (G1 Evacuation Pause)';
  const lines = times(60, (index) =>
    unifiedPause({ at: 300 * index, name, after: afterAt(index) }),
  );
  expect(severityOf(await jvmOf(lines, options), 'live-set-growth')).toBe(severity);
});

test.each([
  ['none', 0.04],
  ['moderate', 0.15],
  ['severe', 0.3],
])('gc-overhead is %s for %f of each second', async (severity, seconds) => {
  const jvm = await jvmOf(times(600, (at) => legacyPause({ at, seconds })));
  expect(severityOf(jvm, 'gc-overhead')).toBe(severity);
});

describe('long-pauses', () => {
  test.each([
    ['none', 0.9, undefined],
    ['low', 4, undefined],
    ['moderate', 6, undefined],
    ['low', 6, 'task'],
    ['severe', 25, undefined],
  ])('is %s for %f seconds in %s', async (severity, seconds, jvm) => {
    const diagnosed = await jvmOf([legacyPause({ at: 1, seconds })], { jvm });
    expect(severityOf(diagnosed, 'long-pauses')).toBe(severity);
  });

  test('puts pauses without a collection down to the host', async () => {
    const jvm = await jvmOf(
      times(5, (index) => monitorPause({ at: 30 * index, seconds: 15, pool: null })),
    );
    expect(jvm.findings).toMatchObject([{ rule: 'long-pauses', cause: 'host-stall' }]);
  });
});

describe.each([
  ['explicit-gc', 'Full (System.gc())'],
  ['metaspace-gc', 'Full (Metadata GC Threshold)'],
  ['humongous-allocation', 'Young (Concurrent Start) (G1 Humongous Allocation)'],
  ['concurrent-mode-failure', 'Degenerated GC (Mark)'],
  ['evacuation-failure', 'Young (Normal) (G1 Evacuation Pause) (Evacuation Failure: Allocation)'],
])('%s', (rule, name) => {
  const every = (gap) =>
    jvmOf(times(100, (index) => unifiedPause({ at: gap * index, seconds: 0.5, name })));

  test('accounts for the overhead when it is frequent', async () => {
    const jvm = await every(2);
    expect(severityOf(jvm, rule)).toBe('severe');
    expect(findingOf(jvm, 'gc-overhead').explainedBy).toBe(rule);
  });

  test('is no finding when it is rare', async () => {
    expect((await every(3600)).severity).toBe('none');
  });
});
