import {
  defineHeuristic,
  findTable,
  formatBytes,
  GIB,
  grade,
  type Model,
  outlineOf,
  PIB,
  plannedStagesOf,
  type QueryMetrics,
  setLine,
  sizeOfTable,
  steps,
  sumOf,
  type Table,
  TIB,
} from '../../src/diagnosis/api.js';

const SWITCH = 'hive.vectorized.execution.enabled';

export const vectorisation = defineHeuristic({
  id: 'vectorisation',
  scope: 'query',
  title: 'Vectorisation off for a scan of ORC',
  explanation:
    'Vectorised execution works on 1,024 rows at a time, and saves CPU on scans, filters and aggregates. It is off by default before Hive 3. Old releases have given wrong results with it for some expressions, so it is advised in the report and never put in the script.',
  remedy:
    'Set hive.vectorized.execution.enabled=true, check once that the results are the same, and look for `Execution mode: vectorized` in EXPLAIN.',
  needs: ['tables'],
  options: {
    bytes: steps([GIB, 100 * GIB, 100 * TIB, PIB], 'Size of the ORC tables that it reads'),
  },
  appliesTo: ({ query, model }) => orcTablesOf(query, model).length > 0,
  judge({ query, model, settings }, options) {
    const mappers = plannedStagesOf(query).filter(({ kind }) => kind === 'map');
    const isOff =
      mappers.length > 0
        ? settings.recorded(SWITCH) !== 'true' && !mappers.some(({ isVectorised }) => isVectorised)
        : !settings.flag(SWITCH) && (!settings.isAssumed(SWITCH) || !!settings.hiveVersion);
    const bytes = sumOf(orcTablesOf(query, model).map((table) => sizeOfTable(table).bytes));
    if (!isOff) return undefined;
    if (bytes === undefined) return { lacks: "the tables' sizes: add DESCRIBE FORMATTED of them" };
    return {
      cause: 'vectorisation-off',
      severity: grade(bytes, options.bytes),
      summary: `The query scans ORC tables of ${formatBytes(bytes)} one row at a time.`,
      advice:
        'Try vectorised execution, and check that the results are the same before you keep the setting.',
      statements: [setLine(SWITCH, true)],
    };
  },
});

function orcTablesOf(query: QueryMetrics, model: Model): Table[] {
  if (model.tables.length === 0) return [];
  const scanned = plannedStagesOf(query)
    .flatMap(({ operators }) => operators)
    .map(({ table, alias }) => table ?? alias);
  const names = query.text ? outlineOf(query).tables : scanned;
  const tables = new Set(names.flatMap((name) => findTable(model, name) ?? []));
  return [...tables].filter(({ format }) => format === 'orc');
}
