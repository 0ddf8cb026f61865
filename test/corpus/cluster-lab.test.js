import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { corpus, corpusFiles, describeCorpus } from '../support/corpus.js';
import { expectAgreement, expectOneQuery, inputsOf } from '../support/recorded-runs.js';

const runs = corpusFiles('cluster-lab', /hiveserver2\.log/).map(dirname);

describeCorpus('the recorded runs of the cluster lab', () => {
  describe.each(runs.map((folder) => [folder.slice(corpus().length), folder]))(
    '%s',
    (name, folder) => {
      test('is one query, with its user, queue and version', () =>
        expectOneQuery(folder, name.includes('hive3') ? '3.1.3' : '4.0.1'));

      test('is the same in each kind of input', () => expectAgreement(folder));
    },
  );

  test("a reduce sink's count is right, or adds the earlier tasks of its container", async () => {
    const { model } = await load(runs.flatMap((folder) => inputsOf(folder).history));
    const stages = model.queries
      .flatMap(({ jobs }) => jobs)
      .filter(({ engine, status }) => engine === 'tez' && status === 'succeeded')
      .flatMap((job) => job.stages);
    let tooHigh = 0;
    for (const { name, tasks } of stages) {
      const soFar = new Map();
      for (const { containerId, counters } of tasks.toSorted((a, b) => a.startMs - b.startMs)) {
        const sent = counters.OUTPUT_RECORDS ?? 0;
        const counted = counters[`RECORDS_OUT_INTERMEDIATE_${name.replace(' ', '_')}`] ?? 0;
        soFar.set(containerId, (soFar.get(containerId) ?? 0) + sent);
        expect([sent, soFar.get(containerId)]).toContain(counted);
        if (counted > sent) tooHigh++;
      }
    }
    expect(tooHigh).toBeGreaterThan(0);
  });
});
