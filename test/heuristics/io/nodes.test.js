import { describe, expect, it } from 'vitest';
import { findingOf, START, severityOf } from '../../support/builders.js';
import { diagnoseDag, MIB, vertex } from '../../support/dags.js';

describe('lost-output', () => {
  /** A task for each host, whose first attempt ended there long before its second. */
  const run = (hosts, endCause = 'OUTPUT_LOST') => {
    const first = (host) => [
      { status: 'failed', endCause, host, startMs: START, finishMs: START + 60_000 },
    ];
    const task = { host: 'good', otherAttempts: hosts.map(first) };
    return diagnoseDag([vertex('Map 1', hosts.length, { startOffsetMs: 400_000, task })]);
  };

  it.each([
    [1, 'low'],
    [3, 'moderate'],
    [30, 'severe'],
  ])('grades %i lost outputs as %s', async (count, expected) => {
    expect(severityOf(await run(Array(count).fill('bad')), 'lost-output')).toBe(expected);
  });

  it('names the node that holds most of them, and explains the retries', async () => {
    const report = await run(['bad', 'bad', 'bad', 'other']);
    expect(findingOf(report, 'lost-output')).toMatchObject({
      cause: 'fetch-failure',
      summary: expect.stringContaining('3 of them on bad'),
    });
    expect(findingOf(report, 'retries').explainedBy).toBe('lost-output');
  });

  it('blames no node when they are spread', async () => {
    expect(findingOf(await run(['a', 'b', 'c']), 'lost-output').summary).toContain('on 3 nodes');
  });

  it('traces readers when no producer was blamed', async () => {
    const finding = findingOf(await run(['bad', 'bad'], 'INPUT_READ_ERROR'), 'lost-output');
    expect(finding.summary).toContain('could not read');
  });

  it('passes other failures', async () => {
    expect(severityOf(await run(['a', 'a'], 'APPLICATION_ERROR'), 'lost-output')).toBe('none');
  });
});

describe('locality', () => {
  const severity = async ({ local = 10, slowdown, remoteMb = 256 }) => {
    const either = (near, far) => (index) => (index < local ? near : far);
    const mappers = vertex('Map 1', 50, {
      runtimeMs: either(300_000, 300_000 * slowdown),
      counters: {
        DATA_LOCAL_TASKS: either(1, 0),
        HDFS_BYTES_READ: either(256 * MIB, remoteMb * MIB),
      },
    });
    return severityOf(await diagnoseDag([mappers]), 'locality');
  };

  it.each([
    [1.1, 'none'],
    [1.3, 'low'],
    [2, 'moderate'],
    [4, 'severe'],
  ])('grades remote tasks that take %f times as long as %s', async (slowdown, expected) => {
    expect(await severity({ slowdown })).toBe(expected);
  });

  it('passes when most tasks are local, or none is', async () => {
    expect(await severity({ local: 30, slowdown: 4 })).toBe('none');
    expect(await severity({ local: 0, slowdown: 4 })).toBe('none');
  });

  it('does not blame the network for larger or smaller splits', async () => {
    expect(await severity({ slowdown: 4, remoteMb: 1024 })).toBe('none');
    expect(await severity({ slowdown: 1, remoteMb: 16 })).toBe('none');
  });
});
