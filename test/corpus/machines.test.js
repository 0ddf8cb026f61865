import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { analyzeWithModel } from '../../src/analyze.js';
import { compareRuns } from '../../src/compare/compare.js';
import { analyze } from '../../src/index.js';
import { corpus, corpusFiles, describeCorpus } from '../support/corpus.js';

/** GCViewer's figures where a text count agrees; else the count for unified logs. */
function expectedOf(file) {
  const [names, ...rows] = readFileSync(corpus('gc/expected.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const values = rows.find(([name]) => name === file);
  const row = Object.fromEntries(names.map((name, index) => [name, values[index]]));
  const isScanned = (row.agree === 'no' && !file.startsWith('legacy')) || row.gc_only_count === '0';
  const [pauses, fullGcs, seconds] = isScanned
    ? [row.scan_count, row.scan_full, row.scan_total_s]
    : [row.gc_only_count, row.full_gc_count, row.gc_only_total_s];
  return { pauses: Number(pauses), fullGcs: Number(fullGcs), seconds: Number(seconds) };
}

describeCorpus('real GC logs', () => {
  const files = corpusFiles('gc', /\.log/).map((path) => relative(corpus('gc'), path));

  test.each(files)('%s has the known pauses', async (file) => {
    const { pauses, fullGcs, seconds } = expectedOf(file);
    const { jvms, inputs } = await analyze([corpus('gc', file)]);
    expect(inputs).toMatchObject([{ outcome: 'read' }]);
    expect(jvms).toMatchObject([{ pauses, fullGcs, checks: { crashed: [] } }]);
    if (seconds) expect(jvms[0].totalPauseMs / 1000).toBeCloseTo(seconds, 5);
  });

  test('a rotated set is one JVM', async () => {
    const { jvms } = await analyze([corpus('gc/legacy/rotated')]);
    expect(jvms).toMatchObject([{ pauses: 77 + 93 + 93, severity: 'none' }]);
  });

  test.each([
    ['legacy/parallel-jdk8-full-gc-storm.log.gz', 'heap-too-small'],
    ['legacy/g1-to-space-exhausted.log', 'heap-too-small'],
    ['legacy/parallel-jdk7-system-gc.log', 'explicit-gc'],
    ['legacy/cms-mode-failure-promotion-failed.log.gz', 'concurrent-mode-failure'],
    ['legacy/parallel-long-pause-stopped.log', 'host-stall'],
  ])('%s shows %s', async (file, cause) => {
    expect((await analyze([corpus('gc', file)])).jvms[0].findings[0].cause).toBe(cause);
  });

  test("the lab's own log raises no alarm", async () => {
    const { jvms } = await analyze([corpus('hive-lab/small-input-files')]);
    expect(jvms).toMatchObject([{ severity: 'low', settings: [] }]);
  });
});

describeCorpus('real nmon captures', () => {
  test.each([
    ['aix-6.1.nmon.gz', 'sampleC', 31],
    ['linux-13g.nmon', 'the-gibson', 120],
    // It ends after the time of a 48th.
    ['linux-15h-top.nmon', 'linux', 47],
    ['linux-16j.nmon', 'dwendt-X299-A', 30],
  ])('%s is of %s, with %i snapshots', async (file, name, snapshots) => {
    const { report, model } = await analyzeWithModel([corpus('nmon', file)]);
    expect(report.inputs).toMatchObject([{ outcome: 'read', problems: [] }]);
    expect(report.hosts).toMatchObject([{ name, checks: { crashed: [] } }]);
    expect(model.hosts[0].samples).toHaveLength(snapshots);
  });
});

describeCorpus('real pairs of runs', () => {
  test.each([
    [
      'mapreduce/jhist/hive-tpcds-q50',
      'mapreduce/jhist/hive-tpcds-q50-1-reducer',
      'slower',
      'mapreduce.job.reduces',
    ],
    [
      'sweeps/before/q12-tez-718-0099',
      'sweeps/before/q12-tez-718-0098',
      'faster',
      'tez.am.container.reuse.enabled',
    ],
    [
      'sweeps/before/q50-mr-stage1-718-0206',
      'sweeps/before/q50-mr-stage1-718-0212',
      'unchanged',
      'mapreduce.job.reduces',
    ],
  ])('%s against %s is %s', async (first, second, verdict, name) => {
    const [before, after] = await Promise.all(
      [first, second].map((path) => analyzeWithModel([corpus(path)])),
    );
    expect(compareRuns({ before, after }, 0.1).queries).toMatchObject([
      { verdict, inputBytes: { direction: 'same' }, settings: [{ name }] },
    ]);
  });
});
