import { describe, expect, test } from 'vitest';
import { GIB, KIB, MIB, MINUTE, SECOND } from '../../../src/index.js';
import {
  diagnoseJob,
  findingOf,
  job,
  settingsOf,
  severityOf,
  stage,
} from '../../support/builders.js';

const UNCAPPED = { config: { stakes: { seconds: [0, 0, 0, 0], gbHours: [0, 0, 0, 0], noise: 0 } } };
const FORMAT = 'hive.input.format';

describe('small-input-files', () => {
  test.each([
    [49, 1, 'none'],
    [50, 1, 'low'],
    [100, 16, 'moderate'],
    [100, 17, 'low'],
    [1000, 4, 'severe'],
    [10_000, 1, 'critical'],
    [10_000, 33, 'none'],
  ])('%i files of %i MiB are %s', async (inputFiles, mb, severity) => {
    const scan = stage('map', 4, {
      inputFiles,
      counters: { HDFS_BYTES_READ: (inputFiles * mb * MIB) / 4 },
    });
    expect(severityOf(await diagnoseJob(job([scan]), UNCAPPED), 'small-input-files')).toBe(
      severity,
    );
  });

  test('a mapper for each file is combined, and explains mapper-time', async () => {
    const scan = stage('map', 5000, {
      runtimeMs: 8 * SECOND,
      counters: { HDFS_BYTES_READ: 200 * KIB },
    });
    const query = await diagnoseJob(
      job([scan], { settings: { [FORMAT]: 'org.apache.hadoop.hive.ql.io.HiveInputFormat' } }),
    );
    expect(query.findings[0]).toMatchObject({ rule: 'small-input-files', cause: 'small-files' });
    expect(findingOf(query, 'mapper-time').explainedBy).toBe('small-input-files');
    expect(settingsOf(query)[FORMAT]).toMatch(/CombineHiveInputFormat$/);
  });

  test.each(['mr', 'tez'])(
    'read operations show them behind large splits on %s',
    async (engine) => {
      const scan = (operations) =>
        job(
          [
            stage('map', 10, {
              runtimeMs: 4 * MINUTE,
              counters: { HDFS_BYTES_READ: 256 * MIB, HDFS_READ_OPS: operations },
            }),
          ],
          { engine },
        );
      const query = await diagnoseJob(scan(20_000));
      expect(severityOf(query, 'small-input-files')).toBe('moderate');
      expect(query.settings).toEqual([]);
      expect(severityOf(await diagnoseJob(scan(8)), 'small-input-files')).toBe('none');
    },
  );
});

describe('tiny-splits', () => {
  const scan = (rawSplits, inputFiles, bytes) =>
    diagnoseJob(
      job(
        [
          {
            name: 'Map 1',
            kind: 'map',
            rawSplits,
            inputFiles,
            counters: { INPUT_SPLIT_LENGTH_BYTES: bytes },
          },
        ],
        { engine: 'tez' },
      ),
    );

  test.each([
    [499, 1, 10 * MIB, 'none'],
    [500, 1, 10 * MIB, 'low'],
    [2000, 1, 10 * MIB, 'moderate'],
    [2000, 1, 8 * GIB, 'none'],
    [2000, 501, 10 * MIB, 'none'],
  ])('%i splits of %i files and %i bytes are %s', async (splits, files, bytes, severity) => {
    expect(severityOf(await scan(splits, files, bytes), 'tiny-splits')).toBe(severity);
  });

  test('the minimum split size is raised', async () => {
    expect(settingsOf(await scan(30_000, 2, 10 * MIB))).toEqual({
      'mapreduce.input.fileinputformat.split.minsize': String(16 * MIB),
    });
  });
});
