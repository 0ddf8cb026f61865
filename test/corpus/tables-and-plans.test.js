import { expect, test } from 'vitest';
import { analyze, load } from '../../src/index.js';
import { settingsOf } from '../support/builders.js';
import { corpus, corpusFiles, describeCorpus } from '../support/corpus.js';

const modelOf = async (...path) => (await load([corpus(...path)])).model;

describeCorpus('tables, listings and plans', () => {
  test('every file loads without a problem, and gives a table or a plan', async () => {
    for (const path of corpusFiles('tables')) {
      const { model, inputs } = await load([path]);
      expect(inputs, path).toMatchObject([{ outcome: 'read', problems: [] }]);
      expect(
        model.tables.length + model.queries.filter(({ plan }) => plan).length,
        path,
      ).toBeGreaterThan(0);
    }
  });

  test.each([
    ['describe/cdh5-cli-pasted-text.txt', { name: 'demo.transactions', format: 'text' }],
    ['describe/cdh6-beeline-csv2-text.txt', { files: 1, bytes: 41_343, rows: undefined }],
    ['describe/hive2-beeline-table-text.txt', { name: 'demo.pop', bucketCount: 0 }],
    [
      'describe/hive3.1.3-beeline-tsv2-orc.txt',
      { format: 'orc', compression: undefined, rows: 8157 },
    ],
    [
      'describe/hive3.1.3-beeline-tsv2-partitioned-orc.txt',
      { partitions: 96, files: 96, bytes: 77_863_531 },
    ],
    ['describe/hive1.2-parquet_create.q.out', { format: 'parquet' }],
    [
      'describe/hive3.1-acid_table_stats.q.out',
      { format: 'orc', bucketCount: 2, bucketColumns: ['key'] },
    ],
    ['show/hive2.3-show_tablestatus.q.out', { name: 'src', files: 1, bytes: 5812 }],
    ['listings/hdfs-ls-R-acid.txt', { listing: { files: 6, busiest: [{ deltas: 6 }] } }],
    ['listings/hdfs-ls-found-items.txt', { listing: { files: 20 } }],
    ['listings/s3-ls-recursive.txt', { listing: { files: 42, partitions: 7 } }],
    ['listings/s3-ls-prefixes.txt', { listing: { partitions: 12 } }],
  ])('%s', async (path, expected) => {
    const [table] = (await modelOf('tables', path)).tables;
    expect({ rows: undefined, compression: undefined, ...table }).toMatchObject(expected);
  });

  test.each([
    ['hive1.1-join1.q.out', 'shuffle-join'],
    ['hive1.1-auto_join1.q.out', 'map-join'],
    ['hive1.1-bucketmapjoin1.q.out', 'bucket-map-join'],
    ['hive1.2-tez-bucket_map_join_tez1.q.out', 'bucket-map-join'],
    ['hive2.3-llap-tez_smb_1.q.out', 'sort-merge-join'],
    ['hive2.3-explain_formatted_oid.q.out', 'shuffle-join'],
    ['hive3.1-llap-explainuser_4.q.out', 'shuffle-join'],
    ['hive4.0-llap-auto_join1.q.out', 'map-join'],
    ['hive4.0-llap-join1.q.out', 'shuffle-join'],
    ['hdp2.5-user-level-no-llap.txt', 'map-join'],
    ['hive1.1-groupby1_map.q.out', 'hash'],
    ['hive1.1-groupby1_noskew.q.out', 'complete'],
    ['hive3.1-groupby1_map_skew.q.out', 'partials'],
  ])('%s holds %s', async (name, word) => {
    const { queries } = await modelOf('tables/explain', name);
    const operators = queries
      .flatMap(({ plan }) => plan?.stages ?? [])
      .flatMap((stage) => stage.operators);
    expect(operators.flatMap(({ kind, mode }) => [kind, mode])).toContain(word);
  });

  test('a logged plan lists its partitions', async () => {
    const { queries } = await modelOf('tables/explain/hive3.1.3-logged-full-partition-scan.txt.gz');
    expect(Object.values(queries[0].plan.partitionsRead)).toEqual([96]);
  });

  test('a DAG that has a bucket map join is not told to use one', async () => {
    const [query] = (await analyze([corpus('tez/tez-ui-download/bucket-map-join')])).queries;
    expect(query.findings.filter(({ rule }) => /join/.test(rule))).toEqual([]);
  });

  test.each([
    ['skewed-join', '*', 'hive.auto.convert.join'],
    ['skewed-join', 'job*', 'hive.auto.convert.join'],
    ['shuffle-join-with-small-table', 'explain.txt', 'hive.auto.convert.join'],
    ['bucket-map-join', '*', 'hive.optimize.bucketmapjoin'],
  ])('%s/%s gives one query, and %s', async (scenario, files, key) => {
    const small = { largeSideBytes: [1e5, 1e6, 1e9, 1e10] };
    const config = {
      stakes: { seconds: [0, 0, 5, 20] },
      rules: { 'map-join': small, 'bucket-join': small },
    };
    const { queries } = await analyze([corpus('hive-lab', scenario, files)], { config });
    expect(queries.map((query) => settingsOf(query)[key])).toEqual(['true']);
  });
});
