import { versionNote } from '../engines/index.js';
import { ratio, sizeOfTable } from '../metrics/index.js';
import type { Model, Table } from '../model/index.js';
import { Settings } from '../tuning/index.js';
import { type Evidence, fact } from './evidence.js';
import { judge } from './judge.js';
import type { Policy } from './policy.js';
import type { Diagnosed, NamedReport } from './report.js';
import type { Severity } from './severity.js';

/** Up to this many subjects of a kind are all shown in full. A short report never shows more. */
export const FEW = 10;

const NONE: never[] = [];

export function diagnoseTable(table: Table, model: Model, policy: Policy): NamedReport {
  const settings = new Settings(policy);
  return {
    name: table.name,
    facts: factsOf(table),
    versionNote: versionNote(settings.hiveVersion),
    ...judge({ table: [{ table, model, settings }] }, policy),
  };
}

/** With `showsFew`, only the first few of each severity get a whole report, and the others an outline. */
export function diagnoseTables(
  model: Model,
  whole: Policy,
  isWanted: (table: Diagnosed) => boolean,
  showsFew = false,
): NamedReport[] {
  const rules = whole.rules.filter(({ heuristic }) => heuristic.scope === 'table');
  const policy = { ...whole, rules };
  const inFull = (table: Table): NamedReport => diagnoseTable(table, model, policy);
  if (!showsFew || model.tables.length <= FEW) return model.tables.map(inFull).filter(isWanted);

  const settings = new Settings(policy);
  const counts = new Map<Severity, number>();
  return model.tables.flatMap((table) => {
    const subject = { table, model, settings, isBrief: true };
    const brief = judge({ table: [subject] }, policy, { withSettings: false });
    if (!isWanted(brief)) return [];
    const earlier = counts.get(brief.severity) ?? 0;
    counts.set(brief.severity, earlier + 1);
    return earlier < FEW ? inFull(table) : outlineOf(table, brief);
  });
}

/** What is needed to list a table, and for the gate. */
function outlineOf({ name }: Table, { severity, findings, checks }: Diagnosed): NamedReport {
  return {
    name,
    facts: NONE,
    severity,
    findings: findings.map(({ rule, cause, severity }) => ({
      rule,
      cause,
      severity,
      summary: '',
      evidence: NONE,
      statements: NONE,
    })),
    settings: NONE,
    withheld: NONE,
    checks: { passed: NONE, missing: NONE, crashed: checks.crashed },
  };
}

function factsOf(table: Table): Evidence[] {
  const { format, compression, partitionColumns, bucketCount, bucketColumns, sortColumns } = table;
  const { files, bytes, partitions } = sizeOfTable(table);
  const isOrcDefault = format === 'orc' && !compression;
  const list = (names?: readonly string[]): string | undefined => names?.join(', ') || undefined;
  return [
    fact('Format', table.lakeFormat ?? format),
    fact('Compression', isOrcDefault ? 'zlib' : compression, undefined, isOrcDefault),
    fact(table.lakeFormat && table.files === undefined ? 'Files of all snapshots' : 'Files', files),
    fact('Size', bytes, 'bytes'),
    fact('Mean file size', files === 1 ? undefined : ratio(bytes, files), 'bytes'),
    fact('Rows', table.rows),
    fact('Partitions', partitions),
    fact(
      'Partitioned by',
      list(
        partitionColumns?.map(({ name, transform }) =>
          transform ? `${transform}(${name})` : name,
        ),
      ),
    ),
    fact('Snapshots', table.iceberg?.snapshots ?? table.listing?.iceberg?.snapshots),
    fact('Delete files', table.iceberg?.deleteFiles || undefined),
    fact('Buckets', bucketCount || undefined),
    fact('Bucketed by', bucketCount ? list(bucketColumns) : undefined),
    fact('Sorted by', bucketCount ? list(sortColumns) : undefined),
    fact('Transactional', table.transactional === 'no' ? undefined : table.transactional),
  ].filter((row) => row !== undefined);
}
