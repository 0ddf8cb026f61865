import type { ConfigOptions } from '../config/configure.js';
import { type Depth, judgeRun } from '../diagnosis/judge-run.js';
import type { PolicyFor } from '../diagnosis/policy.js';
import { type RunSummary, summariseRun } from '../diagnosis/run-summary.js';
import type { Packer } from '../join/packer.js';
import { type SlimQuery, wholeQueryOf } from '../join/slim.js';
import { measureQuery } from '../metrics/index.js';
import type { Model, Query } from '../model/index.js';
import { slimJudgedOf, type Verdict } from './verdict.js';

export interface JudgingSetup {
  task: 'judge';
  config?: ConfigOptions;
  /** Without it, runs are only summarised. */
  judging?: {
    model: Omit<Model, 'queries'>;
    queryCount: number;
    /** The runs of each run's query, by its id. */
    runs: Map<string, RunSummary[]>;
    depth: Depth;
  };
}

/**
 * Judges queries without the rest of the batch. Once a rule has asked for the other queries, it judges
 * no more, and leaves them to the thread that has them all.
 */
export function judge(
  { judging }: JudgingSetup,
  packer: Packer,
  policyFor: PolicyFor,
): (queries: SlimQuery[]) => Verdict[] {
  let needsOthers = false;
  const withheld = (): never[] => {
    needsOthers = true;
    return [];
  };
  const queries = new Proxy<Query[]>([], {
    get: (_, key) => (key === 'length' ? judging?.queryCount : Reflect.get(withheld(), key)),
    has: (_, key) => key in withheld(),
    ownKeys: () => Reflect.ownKeys(withheld()),
  });
  const others = judging && {
    model: { ...judging.model, queries },
    ofSameQuery: (id: string) => judging.runs.get(id) ?? [],
    ofAllRuns: withheld,
  };

  const verdictOn = (slim: SlimQuery): Verdict => {
    const policy = policyFor(slim.query);
    const query = measureQuery(wholeQueryOf(slim, packer), policy.engine);
    if (!others) return { summary: summariseRun(query, policy.cluster) };
    const { depth, runs } = judging;
    const summary =
      depth === 'store' && !runs.has(query.id) ? summariseRun(query, policy.cluster) : undefined;
    const judged = judgeRun(query, others, policy, depth);
    if (needsOthers) return {};
    return { summary, judged: depth === 'brief' ? judged : slimJudgedOf(judged, packer) };
  };
  return (some) => some.map((slim) => (needsOthers ? {} : verdictOn(slim)));
}
