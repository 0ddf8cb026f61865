import { describe, expect, it } from 'vitest';
import { findingOf, START, settingsOf, severityOf } from '../../support/builders.js';
import { diagnoseDag, MIB, vertex } from '../../support/dags.js';

const REUSE = 'tez.am.container.reuse.enabled';
const inWaves =
  (slots, waveMs, fromMs = 0) =>
  (index) =>
    fromMs + Math.floor(index / slots) * waveMs;
const initialised = (seconds) => ({ initStartMs: START, initFinishMs: START + seconds * 1000 });

describe('container-reuse', () => {
  const run = (reuse, { runtimeMs = 10_000, containers = 100, ...fields } = {}) => {
    const task = { containerId: (index) => `container_${index % containers}` };
    const startOffsetMs = inWaves(10, runtimeMs + 2000);
    const settings = reuse && { [REUSE]: reuse };
    return diagnoseDag([vertex('Map 1', 100, { runtimeMs, startOffsetMs, task, ...fields })], {
      settings,
    });
  };

  it('has it turned on at launch', async () => {
    const { settings } = await run('false');
    expect(settings).toContainEqual(
      expect.objectContaining({ name: REUSE, value: 'true', scope: 'launch' }),
    );
  });

  it.each([
    [10_000, 'moderate'],
    [100_000, 'low'],
    [600_000, 'none'],
  ])('grades tasks of %i ms as %s', async (runtimeMs, expected) => {
    expect(severityOf(await run('false', { runtimeMs }), 'container-reuse')).toBe(expected);
  });

  it('passes when it is on, or when containers were shared regardless of the settings', async () => {
    expect((await run('true')).checks.passed).toContain('container-reuse');
    expect((await run('false', { containers: 10 })).checks.passed).toContain('container-reuse');
  });

  it('asks for the settings, and leaves LLAP alone', async () => {
    expect((await run()).checks.missing.map(({ rule }) => rule)).toContain('container-reuse');
    expect(severityOf(await run('false', { llap: true }), 'container-reuse')).toBe('none');
  });
});

describe('container-wait', () => {
  const run = (startOffsetMs, fields) =>
    diagnoseDag(
      [vertex('Map 1', 10, { runtimeMs: 300_000, startOffsetMs, ...initialised(1) })],
      fields,
    );

  it.each([
    [30, 'none'],
    [60, 'low'],
    [150, 'moderate'],
    [900, 'severe'],
  ])('grades a wait of %i s as %s', async (seconds, expected) => {
    expect(severityOf(await run(seconds * 1000), 'container-wait')).toBe(expected);
  });

  it("does not count waiting behind the DAG's own tasks", async () => {
    expect(severityOf(await run(inWaves(1, 300_000, 2000)), 'container-wait')).toBe('none');
  });

  it('names a queue only from the configuration', async () => {
    expect(settingsOf(await run(900_000))).not.toHaveProperty(['tez.queue.name']);
    const report = await run(900_000, { config: { cluster: { queue: 'etl' } } });
    expect(settingsOf(report)['tez.queue.name']).toBe('etl');
  });
});

describe('split-generation', () => {
  const run = (seconds, others = [], fields = {}) => {
    const columns = { startOffsetMs: seconds * 1000, runtimeMs: 300_000, ...initialised(seconds) };
    return diagnoseDag([...others, vertex('Map 1', 10, columns)], fields);
  };

  it.each([
    [20, 'none'],
    [50, 'low'],
    [150, 'moderate'],
    [600, 'severe'],
  ])('grades %i s as %s, and not as a wait for containers', async (seconds, expected) => {
    const report = await run(seconds);
    expect(severityOf(report, 'split-generation')).toBe(expected);
    expect(severityOf(report, 'container-wait')).toBe('none');
  });

  it('does not count waiting for a vertex that prunes partitions', async () => {
    const pruner = vertex('Map 2', 1, { runtimeMs: 595_000 });
    expect(severityOf(await run(600, [pruner]), 'split-generation')).toBe('none');
  });

  it('blames memory when the time went on garbage collection', async () => {
    const causeWith = async (AM_GC_TIME_MILLIS) =>
      findingOf(await run(600, [], { counters: { AM_GC_TIME_MILLIS } }), 'split-generation').cause;
    expect(await causeWith(400_000)).toBe('am-memory');
    expect(await causeWith(4000)).toBe('slow-split-generation');
  });
});

describe('last-wave', () => {
  const run = (reducers, others = []) =>
    diagnoseDag([
      vertex('Map 1', 20, { runtimeMs: 10_000 }),
      vertex('Reducer 2', reducers, {
        from: { 'Map 1': 'shuffle' },
        runtimeMs: 170_000,
        startOffsetMs: inWaves(20, 170_000, 10_000),
        counters: { SHUFFLE_BYTES: 256 * MIB },
      }),
      ...others,
    ]);

  it.each([
    [20, 'none'],
    [22, 'moderate'],
    [29, 'low'],
    [35, 'none'],
    [102, 'none'],
  ])('grades %i reducers on 20 containers as %s', async (reducers, expected) => {
    expect(severityOf(await run(reducers), 'last-wave')).toBe(expected);
  });

  it('asks for whole waves', async () => {
    const report = await run(22);
    expect(findingOf(report, 'last-wave').advice).toContain('40 tasks');
    expect(Number(settingsOf(report)['hive.exec.reducers.bytes.per.reducer'])).toBeLessThan(256e6);
  });

  it('passes when another vertex used the containers', async () => {
    const filler = vertex('Map 3', 18, { startOffsetMs: 180_000, runtimeMs: 165_000 });
    expect(severityOf(await run(22, [filler]), 'last-wave')).toBe('none');
  });
});
