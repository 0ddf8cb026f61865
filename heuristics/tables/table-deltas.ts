import { defineHeuristic, fact, grade, plural, steps } from '../../src/diagnosis/api.js';
import { alterEach } from './lib/statements.js';

export const tableDeltas = defineHeuristic({
  id: 'table-deltas',
  scope: 'table',
  title: 'A transactional table with too many deltas',
  explanation:
    'Each write to a transactional table adds a delta folder, and each read merges them all. Hive compacts a partition at 10 deltas by default, so many more mean that the compactor is switched off, fails or is too slow.',
  remedy: 'Compact the partitions, and find out from SHOW COMPACTIONS why Hive did not.',
  needs: ['table-listing'],
  options: { deltas: steps([11, 50, 500, 10_000], 'Uncompacted deltas in one partition') },
  appliesTo: ({ table }) => (table.transactional ?? 'no') !== 'no',
  judge({ table }, options) {
    const piled = (table.listing?.busiest ?? [])
      .filter(({ deltas }) => grade(deltas, options.deltas) !== 'none')
      .sort((a, b) => (b.deltas ?? 0) - (a.deltas ?? 0));
    const [{ path, deltas = 0 } = {}] = piled;
    return {
      cause: 'uncompacted-deltas',
      severity: grade(deltas, options.deltas),
      summary: `Every read of ${path || 'the table'} merges ${plural(deltas, 'delta folder')}.`,
      evidence: piled.slice(1).map((each) => fact(`Deltas in ${each.path}`, each.deltas)),
      advice:
        'Run a major compaction. If SHOW COMPACTIONS lists no compactions, ask the administrator for hive.compactor.initiator.on=true and hive.compactor.worker.threads above 0.',
      statements: [...alterEach(table, piled, "COMPACT 'major'"), 'SHOW COMPACTIONS;'],
      explains: ['table-small-files'],
    };
  },
});
