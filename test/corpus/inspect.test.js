import { expect, test } from 'vitest';
import { analyzeWithModel } from '../../src/analyze.js';
import { exitCodeOfReport } from '../../src/cli/exit-code.js';
import { analyze, memorySource } from '../../src/index.js';
import { documentOf } from '../../src/report/model.js';
import { corpus, describeCorpus } from '../support/corpus.js';

describeCorpus('what inspect prints', () => {
  test.each(['mapreduce', 'tez', 'hive-logs', 'hive-lab', 'cases', 'gc', 'nmon', 'tables'])(
    'gives the same report as %s itself',
    async (folder) => {
      const { report, ...batch } = await analyzeWithModel([corpus(folder)]);
      const text = [...documentOf({ ...batch, inputs: report.inputs })].join('');
      const again = await analyze([memorySource('model.json', text)]);
      expect({ ...again, inputs: [] }).toEqual({ ...report, inputs: [] });
      expect(exitCodeOfReport(again, 'critical')).toBe(exitCodeOfReport(report, 'critical'));
    },
  );
});
