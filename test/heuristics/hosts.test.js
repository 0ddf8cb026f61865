import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import {
  findingOf,
  job,
  modelSource,
  START,
  settingsOf,
  severityOf,
  stage,
} from '../support/builders.js';
import { legacyPause, monitorPause, nmon, times } from '../support/machine-logs.js';
import { hostOf, textSource } from '../support/machines.js';

const HOUR = 3_600_000;
const GIB = 2 ** 30;
const IDLE = { user: 3, system: 1, wait: 0, disk: 2, networkKib: 20 };

test('a host with room in every layer is healthy', async () => {
  expect((await hostOf(nmon(60, {}))).severity).toBe('none');
});

describe.each([
  ['host-cpu', { user: 90 }, { user: 84 }, '94% busy'],
  ['host-io-wait', { wait: 25 }, { wait: 18 }, '25%'],
  ['host-disk', { disk: 97 }, { disk: 80 }, 'sdb'],
  ['host-swapping', { swappedPages: 15_360 }, { swappedPages: 7000 }, '2 MiB per second'],
  ['host-network', { networkKib: 116_000 }, { networkKib: 90_000 }, 'eth0'],
  ['host-interrupts', { user: 10, firstCoreSystem: 80 }, { user: 10, system: 60 }, 'CPU001'],
])('%s', (rule, strained, calm, words) => {
  test('is the one finding of a capture that shows it', async () => {
    expect((await hostOf(nmon(60, strained))).findings).toMatchObject([
      { rule, severity: 'severe', summary: expect.stringContaining(words) },
    ]);
  });

  test('is low for a short burst', async () => {
    const host = await hostOf(nmon(60, (index) => (index < 4 ? strained : {})));
    expect(severityOf(host, rule)).toBe('low');
  });

  test('passes below its limit', async () => {
    expect((await hostOf(nmon(60, calm))).checks.passed).toContain(rule);
  });
});

test('swapping explains the busy disk', async () => {
  const host = await hostOf(nmon(60, { swappedPages: 90_000, disk: 99 }));
  expect(findingOf(host, 'host-disk').explainedBy).toBe('host-swapping');
});

test('a recorded link speed outranks an assumed one', async () => {
  const lshw = ['BBBP,1,lshw,"  logical name: eth0"', 'BBBP,2,lshw,"  link=yes speed=10Gbit/s"'];
  expect((await hostOf([...nmon(60, { networkKib: 116_000 }), ...lshw])).severity).toBe('none');
});

test('an idle host is noted, and no more', async () => {
  expect((await hostOf(nmon(60, IDLE))).findings).toMatchObject([
    { rule: 'host-idle', severity: 'low' },
  ]);
});

describe('a query from the same hours', () => {
  /** It starts at 22:13:20 UTC and runs for ten minutes. */
  async function queryWith(lines, { id = 'etl_20231114221318_7f3a', peakBytes = GIB } = {}) {
    const mappers = stage('map', 4, {
      runtimeMs: 600_000,
      counters: { PHYSICAL_MEMORY_BYTES: peakBytes },
    });
    const history = job([mappers], { settings: { 'mapreduce.map.memory.mb': '8192' } });
    const model = modelSource({ queries: [{ id, jobs: [history] }] });
    const config = { rules: { 'mapper-memory': 'off' } };
    return (await analyze([model, textSource('machine.log', lines)], { config })).queries[0];
  }

  test('is judged by its own window', async () => {
    const busyFrom = (first) =>
      nmon(120, (index) => (index >= first && index < first + 20 ? { disk: 99, wait: 30 } : {}));
    const finding = findingOf(await queryWith(busyFrom(0)), 'bottleneck-layer');
    expect(finding).toMatchObject({ cause: 'host-disk', severity: 'severe' });
    expect(finding.summary).not.toContain('may not match');
    expect((await queryWith(busyFrom(40))).checks.passed).toContain('bottleneck-layer');
  });

  test("takes the time zone from the query's id", async () => {
    const lines = nmon(20, { user: 95 }, { startMs: START - 7 * HOUR });
    const query = await queryWith(lines, { id: 'etl_20231114151318_7f3a' });
    expect(findingOf(query, 'bottleneck-layer')).toMatchObject({
      cause: 'host-cpu',
      severity: 'severe',
    });
  });

  test('says so when no time zone is known', async () => {
    const asUtc = await queryWith(nmon(20, { user: 95 }), { id: 'q' });
    expect(findingOf(asUtc, 'bottleneck-layer')).toMatchObject({
      severity: 'moderate',
      summary: expect.stringContaining('may not match'),
    });
    const apart = await queryWith(nmon(20, { user: 95 }, { startMs: START - 7 * HOUR }), {
      id: 'q',
    });
    expect(apart.checks.missing).toContainEqual({
      rule: 'bottleneck-layer',
      lacks: expect.stringContaining('time zone'),
    });
  });

  test('is placed by its id when a console gives no time', async () => {
    const queries = [{ id: 'etl_20231114221320_7f3a', status: 'succeeded', durationMs: 600_000 }];
    const capture = textSource('a.nmon', nmon(20, { user: 95 }));
    const report = await analyze([modelSource({ queries }), capture]);
    expect(severityOf(report.queries[0], 'bottleneck-layer')).toBe('severe');
  });

  test('is not related to a capture of another day', async () => {
    const query = await queryWith(nmon(20, { user: 95 }, { startMs: START + 48 * HOUR }));
    expect(JSON.stringify(query)).not.toContain('bottleneck-layer');
  });

  test('gets smaller containers when memory is full and cores are idle', async () => {
    const full = nmon(20, { user: 15, memory: 95 });
    expect(settingsOf(await queryWith(full))).toMatchObject({ 'mapreduce.map.memory.mb': '4096' });
    const unfit = await queryWith(full, { peakBytes: 7 * GIB });
    expect(severityOf(unfit, 'memory-bound-host')).toBe('moderate');
    expect(settingsOf(unfit)).not.toHaveProperty(['mapreduce.map.memory.mb']);
    for (const load of [
      { user: 70, memory: 95 },
      { user: 15, memory: 70 },
    ])
      expect(severityOf(await queryWith(nmon(20, load)), 'memory-bound-host')).toBe('none');
  });

  test.each([
    ['moderate', times(4, (index) => monitorPause({ at: 100 * (index + 1), seconds: 20 }))],
    ['moderate', times(4, (index) => legacyPause({ at: 100 * index, seconds: 20 }))],
    ['none', times(4, (index) => legacyPause({ at: 100 * index, seconds: 2 }))],
    ['none', times(4, (index) => legacyPause({ at: 590 + 100 * index, seconds: 20 }))],
  ])('is stalled by the pauses within it: %s', async (severity, lines) => {
    expect(severityOf(await queryWith(lines), 'stalled-by-pauses')).toBe(severity);
  });
});
