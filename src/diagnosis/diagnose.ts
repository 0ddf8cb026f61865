import { runKeys } from '../metrics/identity.js';
import type { Query } from '../model/index.js';
import type { Loaded } from '../readers/load.js';
import { diagnoseHost, diagnoseJvm } from './diagnose-machines.js';
import { diagnoseQuery } from './diagnose-query.js';
import { diagnoseTable } from './diagnose-table.js';
import type { Policy } from './policy.js';
import { isSelected, type QueryFilter } from './query-filter.js';
import { rankQueries } from './ranking.js';
import type { Diagnosed, Report } from './report.js';
import { worst } from './severity.js';

/** The policy for one query, or without one, for everything else. */
export type PolicyFor = (query?: Query) => Policy;

export interface DiagnoseOptions extends QueryFilter {
  /** Called before each query is judged. */
  onQuery?(id: string): void;
}

/** Queries that are not selected still show the rules what is usual. */
export function diagnose(
  { model, inputs }: Loaded,
  policyFor: PolicyFor,
  options: DiagnoseOptions = {},
): Report {
  const policy = policyFor();
  const selected = model.queries.filter((query) => isSelected(query, options));
  const parts = {
    queries: selected.map((query) => {
      options.onQuery?.(query.id);
      // Jobs of a large batch unpack their tasks on each use; a copy does so once.
      const unpacked = { ...query, jobs: query.jobs.map((job) => ({ ...job })) };
      return diagnoseQuery(unpacked, model, policyFor(query));
    }),
    jvms: model.jvms.map((jvm) => diagnoseJvm(jvm, model, policy)),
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
