import { fact, formatNumber, MIB, set } from '../../../src/diagnosis/api.js';
import { masterOfSize } from './master.js';
import { sortedPartitions } from './partitions.js';
import { inWords, type Remedies, type Remedy, raised, type Scene } from './remedy.js';
import { sideOf } from './sizes.js';

const IN_TASK = 'hive.exec.max.dynamic.partitions.pernode';
const IN_QUERY = 'hive.exec.max.dynamic.partitions';
const CHECK_COLUMN =
  'First check that the partition columns come last in the SELECT: a wrong column there makes a partition for each of its values.';

/** A task stops at the first partition over the limit, so how many it needs is not known. */
const PARTITION_GROWTH = 10;

export const LIMIT_REMEDIES = {
  'partitions-in-task': ({ failure, settings }) => {
    const limit = failure.figures.limit ?? settings.number(IN_TASK) ?? 0;
    const wanted = limit * PARTITION_GROWTH;
    const total = Math.max(settings.number(IN_QUERY) ?? 0, 2 * wanted);
    return {
      summary: `One task wrote more than the ${formatNumber(limit)} dynamic partitions that it may.`,
      advice: `${CHECK_COLUMN} If the count is meant, raise the limits.`,
      proposals: [
        set({ [IN_TASK]: wanted }),
        { ...set({ [IN_QUERY]: total }), dependsOn: [IN_QUERY] },
      ],
    };
  },
  'partitions-in-query': ({
    failure: {
      figures: { count = 0, limit = 0 },
    },
  }) => ({
    summary: `The query wrote ${formatNumber(count)} dynamic partitions, and may write ${formatNumber(limit)}.`,
    advice: `${CHECK_COLUMN} If the count is meant, raise the limit.`,
    proposals: [set({ [IN_QUERY]: 2 * count })],
  }),
  'strict-partitions': () => ({
    summary: 'Strict mode refuses an insert in which every partition column is dynamic.',
    advice:
      'Give the first partition column a value, or allow it. An INSERT OVERWRITE then replaces every partition that it gets a row for.',
    proposals: [set({ 'hive.exec.dynamic.partition.mode': 'nonstrict' })],
  }),
  'created-files': ({ failure: { figures }, settings }) => ({
    summary: `Hive killed the job for creating more than ${formatNumber(figures.limit ?? 0)} files.`,
    advice:
      'Every task writes a file into every partition that it meets. Do not raise the limit: send each partition to one reducer, by sorting or with DISTRIBUTE BY the partition columns.',
    proposals: [sortedPartitions(settings).proposal],
  }),
  counters: counterLimit('counters', 'mapreduce.job.counters.max'),
  'counter-groups': counterLimit('counter groups', 'mapreduce.job.counters.groups.max'),
  'container-too-large': containerTooLarge,
  'split-metadata': inWords(
    'The input has so many splits that the application master refused their list.',
    'Read fewer partitions at a time, or merge the small files of the input.',
  ),
  'partitions-read': inWords(
    'The query reads more partitions than the metastore hands out at once.',
    'Filter on the partition columns, or split the query. Only an administrator can raise the limit.',
  ),
  'cross-product-refused': inWords(
    'Strict mode refused a join that has no equality condition.',
    'Add the join key. If every pair of rows really is wanted, the error names the check to switch off.',
  ),
} satisfies Remedies;

function counterLimit(what: string, key: string): (scene: Scene) => Remedy {
  return (scene) => ({
    summary: `The job has more ${what} than the cluster allows.`,
    advice:
      'Hive adds counters for each table and operator, so splitting the query helps. The limit is read when a JVM starts: `set` does not change it.',
    proposals: [raised(key, scene.failure.figures.limit ?? scene.settings.number(key) ?? 0, scene)],
  });
}

function containerTooLarge(scene: Scene): Remedy {
  const { limit } = scene.failure.figures;
  const isMaster = scene.text.includes('Invalid resource request');
  const remedy = {
    summary: `The container asked for ${isMaster ? 'the application master' : 'a task'} is larger than any that YARN grants.`,
    advice: 'Ask for less, or have yarn.scheduler.maximum-allocation-mb raised.',
    evidence: [fact('Largest container', limit && limit * MIB, 'bytes')],
  };
  // Below 1 GiB, or for a request of too many cores, no size is sure to be granted.
  const mb = Math.floor((limit ?? 0) / 1024) * 1024;
  const requestedMb = Number(/(?:<memory:|requestedMemory=)(\d+)/.exec(scene.text)?.[1]);
  if (mb === 0 || requestedMb <= mb) return remedy;
  return {
    ...remedy,
    proposals: isMaster
      ? masterOfSize(scene, mb, 'fit')
      : [
          {
            kind: 'memory',
            side: sideOf(scene),
            containerMb: mb,
            currentMb: requestedMb || mb + 1,
          },
        ],
  };
}
