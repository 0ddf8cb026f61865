import type { Configured } from '../config/configure.js';
import { isAskedFor } from '../diagnosis/query-filter.js';
import type { Runs } from '../diagnosis/runs.js';
import type { DiagnoseOptions } from '../diagnosis/select.js';
import { Packer } from '../join/packer.js';
import type { SlimQuery } from '../join/slim.js';
import { withOrigin } from '../metrics/index.js';
import type { Query } from '../model/index.js';
import { threadsToJudge } from './count.js';
import { type JudgingSetup, judge } from './judging.js';
import { KeptVerdicts, type VerdictCache } from './kept-verdicts.js';
import { Pool } from './pool.js';
import { judgedOf, type Verdict } from './verdict.js';

const QUERIES_PER_LIST = 50;

/**
 * Gives `runs` the summaries and reports that the diagnosis will ask for: from the cache, or else from
 * several threads. The diagnosis itself makes any that are left.
 */
export async function judgeAhead(
  runs: Runs,
  { policyFor, again }: Configured,
  options: DiagnoseOptions & { threads?: number },
  cache?: VerdictCache,
): Promise<void> {
  const { queries: all, ...model } = runs.model;
  const { packer = new Packer(), slimOf = withOwnTasks } = runs.batch.packed ?? {};
  const { depth } = runs;
  // A plugin can depend on anything, so its verdicts are not kept.
  const hasPlugins = !again || again.plugins.length > 0 || !!again.config.plugins?.length;
  const kept =
    cache && !hasPlugins
      ? new KeptVerdicts(cache, packer, all.map(slimOf), [again, ...Object.values(model).flat()])
      : undefined;

  const pool = new Pool(packer);
  const learn = ({ id }: Query, { summary, judged }: Verdict): void =>
    runs.learn(id, summary, judged && judgedOf(judged, packer));
  const workOut = (queries: Query[], judging?: JudgingSetup['judging']): Promise<void> => {
    const setup = { task: 'judge', config: again, judging } as const;
    const threads = again && queries.length > 1 ? threadsToJudge(queries, options.threads) : 1;
    const lists = listsOf(queries, threads, slimOf);
    return pool.share(
      { threads, setup, work: judge(setup, packer, policyFor) },
      lists,
      (made, list) => {
        for (const [at, { query }] of list.entries()) {
          const verdict = made[at] as Verdict;
          learn(query, verdict);
          kept?.add(query, verdict);
          if (verdict.judged) options.onQuery?.(query.id);
        }
      },
    );
  };

  // A statement of a script is judged with the tables that the script's other statements make.
  const wanted = all.filter(
    (query) => !query.script && (depth === 'store' || isAskedFor(withOrigin(query), options)),
  );
  const repeated = runs.idsOfSameQueries(wanted);
  for (const query of all) learn(query, { summary: kept?.summaryOf(query) });
  try {
    await workOut(all.filter((query) => repeated.has(query.id) && !kept?.summaryOf(query)));

    const unjudged = wanted.filter((query) => {
      const judged = kept?.judgedOf(query, runs.ofSameQuery(query.id));
      learn(query, { judged });
      return !judged;
    });
    const ids = unjudged.map(({ id }) => id).filter((id) => repeated.has(id));
    await workOut(unjudged, {
      model,
      queryCount: all.length,
      runs: new Map(ids.map((id) => [id, runs.ofSameQuery(id)])),
      depth,
    });
  } finally {
    await pool.close();
  }
  await kept?.save();
}

function withOwnTasks(query: Query): SlimQuery {
  return { query: query as SlimQuery['query'], bulks: [] };
}

function* listsOf(
  all: Query[],
  threads: number,
  slimOf: (query: Query) => SlimQuery,
): Generator<SlimQuery[]> {
  const length = Math.min(QUERIES_PER_LIST, Math.ceil(all.length / threads));
  for (let at = 0; at < all.length; at += length) yield all.slice(at, at + length).map(slimOf);
}
