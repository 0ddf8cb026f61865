import type { Batch } from '../join/parts.js';
import { runKeys } from '../metrics/identity.js';
import { measureQuery, type RunSummary, summariseRun } from '../metrics/index.js';
import { groupBy, type Query } from '../model/index.js';
import { Settings } from '../tuning/index.js';
import type { Policy, PolicyFor } from './policy.js';
import type { Subjects } from './subjects.js';

/** The summaries of the runs in one batch. Each is made once, when a rule can first need it. */
export class Runs {
  private readonly summaries = new Map<string, RunSummary>();
  private readonly subjects = new Map<Policy, Subjects['runs']>();
  private readonly sameQuery = new Map<string, { queries: Query[]; runs?: RunSummary[] }>();

  constructor(
    readonly batch: Batch,
    private readonly policyFor: PolicyFor,
  ) {
    const { queries: all } = batch.model;
    const keys = all.length > 1 ? runKeys(all) : undefined;
    for (const [key, queries] of groupBy(all, (query) => keys?.get(query))) {
      const group = { queries };
      if (key && queries.length > 1) for (const { id } of queries) this.sameQuery.set(id, group);
    }
  }

  ofSameQuery(id: string): RunSummary[] {
    const group = this.sameQuery.get(id) ?? { queries: [] };
    group.runs ??= group.queries.map((query) => this.summaryOf(query));
    return group.runs;
  }

  /** For the rules of scope `runs`, if the policy has any. */
  subjectsFor(policy: Policy): Subjects['runs'][] {
    if (!policy.rules.some(({ heuristic }) => heuristic.scope === 'runs')) return [];
    const { model } = this.batch;
    const subject = this.subjects.get(policy) ?? {
      runs: model.queries.map((query) => this.summaryOf(query)),
      model,
      settings: new Settings(policy),
    };
    this.subjects.set(policy, subject);
    return [subject];
  }

  private summaryOf(query: Query): RunSummary {
    const summary =
      this.summaries.get(query.id) ??
      summariseRun(measureQuery(this.batch.withTasks(query), this.policyFor(query).engine));
    this.summaries.set(query.id, summary);
    return summary;
  }
}
