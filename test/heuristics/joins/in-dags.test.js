import { describe, expect, it } from 'vitest';
import { findingOf, settingsOf, severityOf } from '../../support/builders.js';
import { diagnoseDag, MIB, vertex } from '../../support/dags.js';

const LIMIT = 'hive.auto.convert.join.noconditionaltask.size';

function mapJoin({ mb = 1, rows = 1000, counters, stage, others = [], ...fields }) {
  const sender = vertex('Map 2', 1, {
    runtimeMs: 10_000,
    counters: { OUTPUT_BYTES: mb * MIB, OUTPUT_RECORDS: rows },
  });
  const joiner = vertex('Map 1', 20, {
    from: { 'Map 2': 'broadcast' },
    startOffsetMs: 10_000,
    runtimeMs: 600_000,
    counters: { HDFS_BYTES_READ: 1024 * MIB, ...counters },
    ...stage,
  });
  return diagnoseDag([sender, joiner, ...others], fields);
}

describe('oversized-broadcast', () => {
  const severity = async (options) => severityOf(await mapJoin(options), 'oversized-broadcast');

  it.each([
    [1100, 'none'],
    [1200, 'low'],
    [1700, 'moderate'],
    [3200, 'severe'],
  ])('grades %i MiB in a heap of 3,276 MiB as %s', async (mb, expected) => {
    expect(await severity({ mb })).toBe(expected);
  });

  it('counts what each row costs in a hash table', async () => {
    expect(await severity({ mb: 600, rows: 50_000_000 })).toBe('moderate');
  });

  it('weighs the copies against the large side', async () => {
    const counters = (mb) => ({ SHUFFLE_BYTES: 300 * MIB, HDFS_BYTES_READ: mb * MIB });
    expect(await severity({ mb: 300, counters: counters(200) })).toBe('none');
    expect(await severity({ mb: 300, counters: counters(50) })).toBe('moderate');
    expect(await severity({ mb: 100, counters: counters(1) })).toBe('none');
  });

  it('lowers the limit that allowed it', async () => {
    const report = await mapJoin({ mb: 2000, settings: { [LIMIT]: '3000000000' } });
    expect(settingsOf(report)[LIMIT]).toBe(String(1000 * MIB));
  });

  it('asks for statistics when the table was above the limit', async () => {
    const report = await mapJoin({ mb: 2000 });
    expect(findingOf(report, 'oversized-broadcast').advice).toContain('ANALYZE TABLE');
    expect(settingsOf(report)).not.toHaveProperty([LIMIT]);
  });

  it("does not take a sender's other edges for part of the broadcast", async () => {
    const reader = (kind) => [vertex('Reducer 3', 1, { from: { 'Map 2': kind } })];
    expect(await severity({ mb: 2000, others: reader('shuffle') })).toBe('none');
    expect(await severity({ mb: 2000, others: reader('broadcast') })).toBe('none');
  });

  it('leaves LLAP alone', async () => {
    expect(await severity({ mb: 3000, stage: { llap: true } })).toBe('none');
  });
});

describe('join-explosion', () => {
  const operators = (rows, factor) => ({
    RECORDS_OUT_OPERATOR_TS_0: rows,
    RECORDS_OUT_OPERATOR_MAPJOIN_9: rows * factor,
  });
  const finding = async (options) => findingOf(await mapJoin(options), 'join-explosion');

  it.each([
    [4, undefined],
    [6, 'low'],
    [30, 'moderate'],
    [300, 'severe'],
  ])('grades %i rows out for each row in as %s', async (factor, expected) => {
    expect((await finding({ counters: operators(1e6, factor) }))?.severity).toBe(expected);
  });

  it('passes a join with few rows', async () => {
    expect(await finding({ counters: operators(1000, 300) })).toBeUndefined();
  });

  it('tells a cross product by its row count', async () => {
    expect((await finding({ counters: operators(1e6, 1000) })).cause).toBe('cartesian-product');
    expect((await finding({ counters: operators(1e6, 999) })).cause).toBe('join-explosion');
  });

  describe('without operator counters', () => {
    const counters = { RECORDS_IN_Map_1: 1e5, OUTPUT_RECORDS: 1e7 };
    const settings = { 'hive.vectorized.execution.enabled': 'false' };

    it("takes the stage's output", async () => {
      expect((await finding({ counters, settings })).severity).toBe('moderate');
    });

    it('allows for a scan that counted batches', async () => {
      expect(await finding({ counters })).toBeUndefined();
    });

    it('allows for other ways to multiply rows', async () => {
      const query = { text: 'select * from a join b on a.k = b.k lateral view explode(xs) t as x' };
      expect(await finding({ counters, settings, query })).toBeUndefined();
    });
  });

  it('judges a shuffle join that was killed before any task ended', async () => {
    const reducer = vertex('Reducer 2', 2, {
      from: { 'Map 1': 'shuffle', 'Map 3': 'shuffle' },
      runtimeMs: 3_600_000,
      task: { status: 'killed' },
      counters: { REDUCE_INPUT_RECORDS: 1e6, RECORDS_OUT_OPERATOR_MERGEJOIN_4: 5e8 },
    });
    const vertices = [vertex('Map 1', 1), vertex('Map 3', 1), reducer];
    expect(severityOf(await diagnoseDag(vertices, { status: 'killed' }), 'join-explosion')).toBe(
      'severe',
    );
  });
});
