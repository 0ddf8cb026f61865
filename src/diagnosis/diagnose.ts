import { runKeys } from '../metrics/identity.js';
import { ranIn } from '../metrics/machines/placement.js';
import type { Jvm, Model } from '../model/index.js';
import type { Loaded } from '../readers/load.js';
import { diagnoseHost, diagnoseJvm } from './diagnose-machines.js';
import { diagnoseQuery } from './diagnose-query.js';
import { diagnoseTable } from './diagnose-table.js';
import type { PolicyFor } from './policy.js';
import { isSelected, type QueryFilter } from './query-filter.js';
import { rankQueries } from './ranking.js';
import type { Diagnosed, Report } from './report.js';
import { Runs } from './runs.js';
import { worst } from './severity.js';

export interface DiagnoseOptions extends QueryFilter {
  /** Called before each query is judged. */
  onQuery?(id: string): void;
}

/** Each query is opened, judged and dropped. Those that are not selected still show what is usual. */
export function diagnose(
  { model, inputs, withTasks }: Loaded,
  policyFor: PolicyFor,
  options: DiagnoseOptions = {},
): Report {
  const policy = policyFor();
  const runs = new Runs({ model, withTasks }, policyFor);
  const selected = model.queries.filter((query) => isSelected(query, options));
  const withOwnQuery = ({ applicationId }: Jvm): Model => ({
    ...model,
    queries: model.queries.map((query) => (ranIn(query, applicationId) ? withTasks(query) : query)),
  });
  const parts = {
    queries: selected.map((query) => {
      options.onQuery?.(query.id);
      return diagnoseQuery(withTasks(query), runs, policyFor(query));
    }),
    jvms: model.jvms.map((jvm) => diagnoseJvm(jvm, withOwnQuery(jvm), policy)),
    hosts: model.hosts.map((host) => diagnoseHost(host, model, policy)),
    tables: model.tables.map((table) => diagnoseTable(table, model, policy)),
  };
  return {
    schemaVersion: 1,
    severity: worst(allDiagnosed(parts).map(({ severity }) => severity)),
    inputs,
    ranking:
      selected.length > 1
        ? rankQueries(parts.queries, [...runKeys(selected).values()], policy.stakes, options.top)
        : undefined,
    ...parts,
  };
}

export function allDiagnosed({
  queries,
  jvms,
  hosts,
  tables,
}: Pick<Report, 'queries' | 'jvms' | 'hosts' | 'tables'>): Diagnosed[] {
  return [...queries, ...jvms, ...hosts, ...tables];
}
