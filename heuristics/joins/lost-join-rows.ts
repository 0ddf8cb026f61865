import {
  defineHeuristic,
  engineOf,
  FIXED,
  fact,
  findTable,
  outlineOf,
  quoteTable,
  set,
  shuffleJoinsOf,
} from '../../src/diagnosis/api.js';

export const lostJoinRows = defineHeuristic({
  id: 'lost-join-rows',
  scope: 'query',
  title: 'A fixed number of reducers may make a join lose rows',
  explanation:
    'With a fixed number of reducers, Hive 3.1 on Tez sends the rows of each table to reducers by the hash function of its bucketing_version, even if the table has no buckets (SetReducerParallelism). If the joined tables differ in that version, equal keys go to different reducers, and their rows are missing from the result without any error. A table that was upgraded from Hive 2, or made with CREATE TABLE LIKE, has version 1. A new table has version 2.',
  remedy: `Set ${FIXED} to -1, so that Hive chooses the number. Use hive.exec.reducers.max to limit it. Then run again each query whose result may be wrong.`,
  needs: ['statement'],
  options: {},
  appliesTo: ({ query, settings, model }) =>
    settings.mustBe({ since: '3.1', before: '4.0' }) &&
    engineOf(settings).job !== 'map-reduce' &&
    Number(settings.recorded(FIXED)) > 1 &&
    shuffleJoinsOf(query, model).length > 0,
  judge({ query, settings, model }) {
    const tables = outlineOf(query).tables.map((name) => ({
      name,
      version: findTable(model, name)?.bucketingVersion,
    }));
    const differ = new Set(tables.flatMap(({ version }) => version ?? [])).size > 1;
    const unknown = tables.filter(({ version }) => !version);
    if (!differ && tables.length > 0 && unknown.length === 0) return undefined;
    const fixed = `${FIXED} is ${settings.recorded(FIXED)}`;
    return {
      cause: 'lost-join-rows',
      severity: differ ? 'critical' : 'moderate',
      summary: differ
        ? `${fixed}, and the tables differ in bucketing_version. On Hive 3.1, a shuffle join of such tables loses rows without any error.`
        : `${fixed}. On Hive 3.1, a shuffle join then loses rows if its tables differ in bucketing_version.`,
      evidence: tables.map(({ name, version }) => fact(`Version of ${name}`, version)),
      advice: differ
        ? 'Let Hive choose the number of reducers, and run the query again.'
        : 'Let Hive choose the number of reducers. To see whether earlier results are wrong, compare the version of each table. A table without the property has version 1.',
      statements: differ
        ? []
        : unknown.map(
            ({ name }) => `SHOW TBLPROPERTIES ${quoteTable(name)} ('bucketing_version');`,
          ),
      proposals: [set({ [FIXED]: -1 })],
    };
  },
});
