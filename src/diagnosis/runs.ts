import type { Batch } from '../join/parts.js';
import { keysOf, type Mark, marksOf } from '../metrics/identity.js';
import { measureQuery, type QueryMetrics, startOf } from '../metrics/index.js';
import { groupBy, type Model, type Query, type SettingValues } from '../model/index.js';
import { applicationOf } from '../model/job.js';
import { shared } from '../model/shared.js';
import { Settings } from '../tuning/index.js';
import type { OtherRuns } from './diagnose-query.js';
import type { History } from './history.js';
import { type Depth, type Judged, judgeRun } from './judge-run.js';
import type { Policy, PolicyFor } from './policy.js';
import type { Checks } from './report.js';
import { oldestFirst } from './run-order.js';
import { type RunSummary, summariseRun } from './run-summary.js';
import type { Subjects } from './subjects.js';

/** A run of the input or of the store. Its summary is made when it is first needed. */
export interface KnownRun {
  id: string;
  startMs?: number;
  applicationId?: string;
  marks(): Mark[];
  summary(): RunSummary;
}

/** The summaries of all runs that are known, and which of them are runs of one query. */
export class Runs implements OtherRuns {
  /** The oldest first. */
  readonly all: KnownRun[];
  readonly model: Model;
  readonly depth: Depth;
  private readonly judged = new Map<string, Judged>();
  private readonly summaries = new Map<string, RunSummary>();
  private readonly settings = new Map<string, SettingValues>();
  private readonly checks = new Map<string, Checks>();
  private readonly subjects = new Map<Policy, Subjects['runs']>();
  private readonly sameQuery = new Map<string, { known: KnownRun[]; runs?: RunSummary[] }>();

  constructor(
    readonly batch: Batch,
    private readonly policyFor: PolicyFor,
    readonly history: History = { isOfStore: false, past: [], marksOf },
    isBrief = false,
  ) {
    this.model = batch.model;
    this.depth = history.keep ? 'store' : isBrief ? 'brief' : 'full';
    const past = history.past.map(({ summary, marks }) => ({
      id: summary.id,
      startMs: summary.startMs,
      marks: () => marks,
      summary: () => summary,
    }));
    const given = batch.model.queries.map((query) => ({
      id: query.id,
      startMs: startOf(query).startMs,
      applicationId: query.jobs.map(applicationOf).find(Boolean),
      marks: () => history.marksOf(query),
      summary: () => this.summaryOf(query),
    }));
    this.all = oldestFirst<KnownRun>([...past, ...given]);
    const keys = this.all.length > 1 ? keysOf(this.all, (run) => run.marks()) : undefined;
    for (const [key, known] of groupBy(this.all, (run) => keys?.get(run))) {
      const group = { known };
      if (key && known.length > 1) for (const { id } of known) this.sameQuery.set(id, group);
    }
  }

  /** The same list for each run of one query. Empty for a query that ran once. */
  ofSameQuery(id: string): RunSummary[] {
    const group = this.sameQuery.get(id) ?? { known: [] };
    group.runs ??= group.known.map((run) => run.summary());
    return group.runs;
  }

  /** Of all runs of those queries that ran more than once. */
  idsOfSameQueries(queries: Query[]): Set<string> {
    const groups = new Set(queries.flatMap(({ id }) => this.sameQuery.get(id) ?? []));
    return new Set([...groups].flatMap(({ known }) => known.map(({ id }) => id)));
  }

  ofAllRuns(policy: Policy): Subjects['runs'][] {
    const { model } = this;
    const subject = this.subjects.get(policy) ?? {
      runs: model.queries.map((query) => this.summaryOf(query)),
      model,
      settings: new Settings(policy),
    };
    this.subjects.set(policy, subject);
    return [subject];
  }

  /** Takes what has been worked out elsewhere. */
  learn(id: string, summary?: RunSummary, judged?: Judged): void {
    if (summary && !this.summaries.has(id))
      this.summaries.set(id, sharingSettings(summary, this.settings));
    if (judged) this.judged.set(id, this.sharingChecks(judged));
  }

  /** Unless it was worked out ahead, the query is opened, judged and dropped. */
  judge(query: Query, onQuery?: (id: string) => void): Judged {
    const known = this.judged.get(query.id);
    this.judged.delete(query.id);
    if (known) return known;
    onQuery?.(query.id);
    const judged = this.judgeAnew(query, this.depth);
    return this.depth === 'brief' ? this.sharingChecks(judged) : judged;
  }

  judgeAnew(query: Query, depth: Depth): Judged {
    const policy = this.policyFor(query);
    const measured = measureQuery(this.batch.withTasks(query), policy.engine);
    if (depth === 'store') this.summaryOf(query, measured);
    return judgeRun(measured, this, policy, depth);
  }

  summaryOf(query: Query, measured?: QueryMetrics): RunSummary {
    const known = this.summaries.get(query.id);
    if (known) return known;
    const { engine, cluster } = this.policyFor(query);
    const summary = summariseRun(
      measured ?? measureQuery(this.batch.withTasks(query), engine),
      cluster,
    );
    this.summaries.set(query.id, sharingSettings(summary, this.settings));
    return summary;
  }

  /** Most runs of a batch pass the same checks. */
  private sharingChecks(judged: Judged): Judged {
    judged.report.checks = shared(judged.report.checks, this.checks);
    return judged;
  }
}

/** Most runs of a cluster have the same settings, so one copy of them is enough. */
export function sharingSettings(run: RunSummary, seen: Map<string, SettingValues>): RunSummary {
  run.settings = shared(run.settings, seen);
  return run;
}
