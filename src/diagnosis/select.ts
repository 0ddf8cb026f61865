import { withOrigin } from '../metrics/index.js';
import { withDetailsOnDemand } from './brief.js';
import { withPrices } from './money.js';
import type { PolicyFor } from './policy.js';
import { hasFinding, hasStatus, isAskedFor, type QueryFilter } from './query-filter.js';
import type { QueryReport } from './report.js';
import type { Runs } from './runs.js';

export interface DiagnoseOptions extends QueryFilter {
  /** Called for each query that is judged. */
  onQuery?(id: string): void;
}

/** The reports of the runs that pass the filters, the oldest first. */
export function selectRuns(
  runs: Runs,
  policyFor: PolicyFor,
  options: DiagnoseOptions,
): QueryReport[] {
  const { model, history } = runs;
  const selected = new Map<string, QueryReport>();
  const { prices } = policyFor();
  const take = (report: QueryReport): void => {
    if (hasStatus(report, options) && hasFinding(report, options)) selected.set(report.id, report);
  };
  for (const query of model.queries) {
    const isSelected = isAskedFor(withOrigin(query), options);
    if (!isSelected && !history.keep) continue;
    const judged = runs.judge(query, options.onQuery);
    history.keep?.(query, judged, runs.summaryOf(query));
    if (!isSelected) continue;
    const report = withPrices(judged.report, prices);
    const inFull = (): QueryReport => withPrices(runs.judgeAnew(query, 'full').report, prices);
    take(runs.depth === 'brief' ? withDetailsOnDemand(report, inFull) : report);
  }
  for (const { report } of history.past ?? [])
    if (report && isAskedFor(report, options)) take(withPrices(report, prices));
  return runs.all.flatMap(({ id }) => selected.get(id) ?? []);
}
