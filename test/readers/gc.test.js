import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/analyze.js';
import { analyze, memorySource } from '../../src/index.js';
import { modelSource, START } from '../support/builders.js';
import { legacyPause, monitorPause, times, unifiedPause } from '../support/machine-logs.js';
import { textSource } from '../support/machines.js';

const MIB = 2 ** 20;

async function jvmsIn(files) {
  const sources = Object.entries(files).map(([path, lines]) => textSource(path, lines));
  return (await load(sources)).model.jvms;
}

async function read(...lines) {
  return (await jvmsIn({ 'gc.log': lines }))[0];
}

describe('JDK 8 and older', () => {
  test('takes the outer pause and the whole heap, not a generation or the metaspace', async () => {
    const jvm = await read(legacyPause({ at: 5, seconds: 1.5, full: true, after: 300 }));
    expect(jvm).toMatchObject({
      collector: 'Parallel',
      startMs: START + 5000,
      utcOffsetMs: 0,
      pauses: 1,
      fullGcs: 1,
      totalPauseMs: 1500,
      peakLiveBytes: 300 * MIB,
      committedBytes: 1024 * MIB,
    });
  });

  test('joins an event that other output splits, with decimal commas', async () => {
    const jvm = await read(
      '40,100: [GC 40,100: [ParNew',
      'Desired survivor size 1048576 bytes, new threshold 1 (max 6)',
      ' eden space 8192K, 100% used [0x00000000f0000000, 0x00000000f0800000)',
      ': 9000K->9000K(9216K), 0,0100000 secs]40,110: [CMS40,300: [CMS-concurrent-mark: 0,200/0,900 secs] [Times: user=0,40 sys=0,00, real=0,90 secs] ',
      ' (concurrent mode failure): 50000K->40960K(51200K), 0,7000000 secs] 59000K->40960K(60416K), [CMS Perm : 900K->900K(2000K)], 0,7200000 secs]',
      'Total time for which application threads were stopped: 0,7300000 seconds',
    );
    expect(jvm).toMatchObject({
      collector: 'CMS',
      pauses: 1,
      fullGcs: 1,
      totalPauseMs: 720,
      peakLiveBytes: 40 * MIB,
      causes: { 'concurrent-mode-failure': { count: 1 } },
    });
  });

  test('counts the time of a young collection inside a remark once', async () => {
    const jvm = await read(
      '9.0: [GC (CMS Final Remark) [YG occupancy: 800 K (9216 K)]9.0: [GC (CMS Final Remark) 9.0: [ParNew: 800K->80K(9216K), 0.02 secs] 5800K->5080K(60416K), 0.0200000 secs]',
      '9.02: [Rescan (parallel) , 0.01 secs][1 CMS-remark: 5000K(51200K)] 5080K(60416K), 0.0500000 secs]',
    );
    expect(jvm).toMatchObject({ pauses: 2, fullGcs: 0, totalPauseMs: 50 });
  });

  test("reads G1's heap and CPU times from the lines after the pause", async () => {
    const jvm = await read(
      '7.000: [GC pause (G1 Humongous Allocation) (young), 4.0000000 secs]',
      '   [Eden: 10.0M(50.0M)->0.0B(48.0M) Survivors: 2048.0K->4096.0K Heap: 1.5G(2.0G)->1.0G(2.0G)]',
      ' [Times: user=0.10 sys=0.02, real=4.00 secs] ',
      '11.100: [GC concurrent-mark-end, 0.5000000 secs]',
    );
    expect(jvm).toMatchObject({
      pauses: 1,
      timeline: [{ afterBytes: 1024 * MIB }],
      longPauses: [{ ms: 4000, cause: 'humongous', isStarved: true }],
    });
  });

  test('names the line of an event that has no end, and keeps the rest', async () => {
    const lines = [
      legacyPause({ at: 1 }),
      legacyPause({ at: 2 }).slice(0, 90),
      legacyPause({ at: 3 }),
    ];
    const { model, inputs } = await load([textSource('gc.log', lines)]);
    expect(model.jvms[0].pauses).toBe(2);
    expect(inputs[0].problems).toEqual([expect.stringContaining('line 2')]);
  });
});

describe('unified logging', () => {
  test.each([
    ['[1.000s][info][gc] ', '[3.000s][info][gc] ', 2010],
    ['[1000ms] ', '[3000ms] ', 2010],
    ['[1000000000ns] ', '[3000000000ns] ', 2010],
    ['[1700000001000ms] ', '[1700000003000ms] ', 2010],
    ['[2024-03-01T10:00:01.000+0530][77][78] ', '[2024-03-01T10:00:03.000+0530][77][78] ', 2010],
    ['', '', undefined],
  ])('tells the time from "%s"', async (first, second, elapsedMs) => {
    const pause = 'GC(1) Pause Young (Allocation Failure) 20M->5M(64M) 10.000ms';
    const jvm = await read(
      `${first}GC(1) Pause Young (Allocation Failure)`,
      first + pause,
      second + pause,
    );
    expect([jvm.pauses, jvm.totalPauseMs, jvm.elapsedMs]).toEqual([2, 20, elapsedMs]);
  });

  test("counts ZGC's stalls apart from its pauses", async () => {
    const jvm = await read(
      '[0.1s][info][gc] Using The Z Garbage Collector',
      '[1.0s][info][gc,phases] GC(0) Y: Pause Mark Start (Major) 0.020ms',
      '[1.1s][info][gc,phases] GC(0) Y: Concurrent Mark 90.000ms',
      '[1.2s][info][gc] Allocation Stall (main) 70.000ms',
      '[1.3s][info][gc] GC(0) Major Collection (Warmup) 90M(94%)->60M(62%) 0.300s',
    );
    expect(jvm).toMatchObject({ collector: 'ZGC', pauses: 1, forced: { count: 1, ms: 70 } });
    expect(jvm.timeline.at(-1).liveBytes).toBe(60 * MIB);
  });

  test('gives a failure on a line of its own to the pause that follows', async () => {
    const jvm = await read(
      '[1.0s][info][gc] GC(0) To-space exhausted',
      unifiedPause({ at: 1 }),
      unifiedPause({ at: 2 }),
    );
    expect(jvm.causes).toMatchObject({ 'evacuation-failure': { count: 1 } });
  });
});

describe('several files and runs', () => {
  const run = (from, count) => times(count, (index) => legacyPause({ at: from + index * 10 }));
  const undated = (lines) => lines.map((line) => line.slice(30));

  test('joins a rotated set by time, though its numbers have wrapped', async () => {
    const files = {
      'gc.log.0.current': run(200, 3),
      'gc.log.1': run(1, 4),
      'gc.log.2': run(100, 5),
    };
    expect(await jvmsIn(files)).toMatchObject([{ pauses: 12, elapsedMs: 219_020 }]);
  });

  test('without dates, joins only files of one name', async () => {
    const [a, b] = [undated(run(1, 4)), undated(run(100, 5))];
    expect(await jvmsIn({ 'gc.log.0': a, 'gc.log.1': b })).toHaveLength(1);
    expect(await jvmsIn({ 'server.log': a, 'store.log': b })).toHaveLength(2);
  });

  test('starts another JVM where the uptime falls', async () => {
    const jvms = await jvmsIn({ 'gc.log': undated([...run(1, 4), ...run(1, 2)]) });
    expect(jvms.map(({ name, pauses }) => [name, pauses])).toEqual([
      ['gc.log (run 1)', 4],
      ['gc.log (run 2)', 2],
    ]);
  });

  test("keeps an application's master and its worst tasks, and adds up the rest", async () => {
    const files = times(40, (index) => [
      `logs/container_e03_1700000000000_0007_01_${String(index + 1).padStart(6, '0')}/stdout`,
      undated(run(1, index + 1)),
    ]);
    const jvms = await jvmsIn(Object.fromEntries(files));
    expect(jvms.filter(({ role }) => role === 'am')).toMatchObject([{ pauses: 1 }]);
    const tasks = jvms.filter(({ role, jvmCount }) => role === 'task' && !jvmCount);
    expect(tasks.map(({ pauses }) => pauses)).toEqual([37, 38, 39, 40]);
    expect(jvms.find(({ jvmCount }) => jvmCount)).toMatchObject({ jvmCount: 35, pauses: 665 });
  });

  test('keeps its series short, and its totals whole', async () => {
    const jvm = await read(...times(5000, (index) => legacyPause({ at: index * 3, seconds: 1 })));
    expect(jvm.timeline.length).toBeLessThanOrEqual(240);
    expect(jvm.longPauses).toHaveLength(500);
    expect(jvm.timeline.reduce((sum, { pauseMs }) => sum + pauseMs, 0)).toBe(5_000_000);
  });
});

describe('the pause monitor', () => {
  const chatter =
    '2023-11-14T22:13:20,000  INFO [HiveServer2-Handler-Pool: Thread-51] session.SessionState: Resetting thread name';

  test('is found far into a HiveServer2 log', async () => {
    const lines = [...times(4000, () => chatter), monitorPause({ at: 60, seconds: 12 })];
    expect(await jvmsIn({ 'hive.log': lines })).toMatchObject([
      { role: 'hiveserver2', pauses: 1, fullGcs: 1, totalPauseMs: 12_000, startMs: START + 48_000 },
    ]);
  });

  test('adds nothing to a log without pauses', async () => {
    expect(await jvmsIn({ 'hive.log': [chatter] })).toEqual([]);
  });

  test('tells a stalled host from a collection', async () => {
    const jvm = await read(monitorPause({ at: 60, seconds: 12, pool: null }));
    expect(jvm).toMatchObject({ fullGcs: 0, longPauses: [{ cause: 'host-stall' }] });
  });

  test("does not take another service's pause for HiveServer2's", async () => {
    const [jvm] = await jvmsIn({ 'hivemetastore.log': [monitorPause({ at: 60, seconds: 12 })] });
    expect(jvm.role).toBeUndefined();
  });
});

describe.each([
  'hiveserver2-gc.log',
  'tez-task-stdout.log',
  'g1-unified.log',
  'pause-monitor.log',
  'worker.nmon',
])('the sample %s', (name) => {
  const text = readFileSync(new URL(`../../fixtures/machines/${name}`, import.meta.url), 'utf8');
  const machinesOf = async (source) => {
    const { jvms, hosts } = await analyze([source]);
    return [...jvms, ...hosts];
  };

  test('reads the same when pasted, and when read back from its model', async () => {
    const clean = await machinesOf(memorySource(name, text));
    const pasted = `\ufeff$ cat ${name}\r\n${text.replace(/^(.*)\n/gm, '  $1 \r\n')}`;
    const { model } = await load([memorySource(name, text)]);
    expect(clean).toHaveLength(1);
    expect(await machinesOf(memorySource(name, pasted))).toEqual(clean);
    expect(await machinesOf(modelSource(model))).toEqual(clean);
  });
});
