import { ranIn } from '../metrics/machines/placement.js';
import type { Jvm, Model, Query } from '../model/index.js';
import { applicationOf } from '../model/job.js';
import type { Loaded } from '../readers/load.js';
import { diagnoseHost, diagnoseJvm } from './diagnose-machines.js';
import { diagnoseMetastore } from './diagnose-metastore.js';
import { diagnoseSite } from './diagnose-site.js';
import { diagnoseTables } from './diagnose-table.js';
import type { PolicyFor } from './policy.js';
import { runsBefore } from './previous.js';
import { hasFinding } from './query-filter.js';
import { rankQueries, sortRuns } from './ranking.js';
import type { Diagnosed, QueryReport, Report } from './report.js';
import type { RunSummary } from './run-summary.js';
import { Runs } from './runs.js';
import { type DiagnoseOptions, selectRuns } from './select.js';
import { worst } from './severity.js';

export type { DiagnoseOptions };

/** Runs that are not selected, and those of the store, still show what is usual. */
export function diagnose(
  loaded: Loaded,
  policyFor: PolicyFor,
  options: DiagnoseOptions & { showsFew?: boolean } = {},
  runs = new Runs(loaded, policyFor),
): Report {
  const { model, inputs, withTasks } = loaded;
  const policy = policyFor();
  const { stakes, prices, teams } = policy;
  const queries = selectRuns(runs, policyFor, options);
  const withOwnQuery = ({ applicationId }: Jvm): Model => ({
    ...model,
    queries: model.queries.map((query) => (ranIn(query, applicationId) ? withTasks(query) : query)),
  });
  const hasWanted = (subject: Diagnosed): boolean => hasFinding(subject, options);
  // Only a run has a status, and the JVMs that ran in it.
  const isWanted = (subject: Diagnosed): boolean => !options.statuses && hasWanted(subject);
  const metastore = model.metastore && diagnoseMetastore(model.metastore, model, policy);
  const parts = {
    queries: options.sort ? sortRuns(queries, options.sort, stakes) : queries,
    jvms: jvmsOf(queries, model, options)
      .map((jvm) => diagnoseJvm(jvm, withOwnQuery(jvm), policy, queries))
      .filter(hasWanted),
    hosts: model.hosts.map((host) => diagnoseHost(host, model, policy)).filter(isWanted),
    tables: diagnoseTables(model, policy, isWanted, options.showsFew),
    sites: model.sites.map((site) => diagnoseSite(site, model, policy)).filter(isWanted),
    metastore: metastore && isWanted(metastore) ? metastore : undefined,
  };
  const ofSameQuery = (id: string): RunSummary[] => runs.ofSameQuery(id);
  const isRanked =
    queries.length > 1 ||
    (runs.history.isOfStore && queries.some(({ id }) => ofSameQuery(id).length > 0));
  return {
    schemaVersion: 1,
    severity: worst(allDiagnosed(parts).map(({ severity }) => severity)),
    inputs,
    ranking: isRanked
      ? rankQueries(queries, {
          ...options,
          stakes,
          teams,
          ofSameQuery,
          before: runsBefore(queries, runs.all, options, prices),
        })
      : undefined,
    ...parts,
  };
}

/** Without the containers of the runs that the filters left out. */
function jvmsOf(
  selected: QueryReport[],
  { jvms, queries }: Model,
  { statuses }: DiagnoseOptions,
): Jvm[] {
  const ids = new Set(selected.map(({ id }) => id));
  const applicationsOf = (some: readonly Query[]): Set<string | undefined> =>
    new Set(some.flatMap(({ jobs }) => jobs.flatMap((job) => applicationOf(job) ?? [])));
  const [all, own] = [
    applicationsOf(queries),
    applicationsOf(queries.filter(({ id }) => ids.has(id))),
  ];
  return jvms.filter(
    ({ applicationId }) => own.has(applicationId) || (!statuses && !all.has(applicationId)),
  );
}

export function allDiagnosed({
  queries,
  jvms,
  hosts,
  tables,
  sites,
  metastore,
}: Pick<Report, 'queries' | 'jvms' | 'hosts' | 'tables' | 'sites' | 'metastore'>): Diagnosed[] {
  return [...queries, ...jvms, ...hosts, ...tables, ...sites, ...(metastore ? [metastore] : [])];
}
