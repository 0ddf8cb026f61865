import { loadBatch } from '../analyze.js';
import { lacksEnd } from '../metrics/query.js';
import { isQueryId } from '../model/ids.js';
import type { Metastore, Query } from '../model/index.js';
import { memorySource } from '../sources/source.js';
import type { Context } from './context.js';
import { blockersOf, withHolders } from './locks.js';

const LOCKS = ['SHOW LOCKS', 'SHOW TRANSACTIONS'];

/**
 * Gives all locks and transactions, if a wanted query has a lock now. Hive records a query only once
 * it has its locks, so one that still waits is known from here alone, and is added to the evidence.
 */
export async function fetchLocks(context: Context): Promise<Metastore | undefined> {
  const { steps, evidence } = context;
  const queries = await evidence.queries();
  const unknown = [...evidence.wanted].filter(
    (id) => isQueryId(id) && !queries.some((query) => query.id === id),
  );
  const open = [...unknown, ...queries.filter(lacksEnd).map(({ id }) => id)];
  if (!steps.options.dryRun && open.length === 0) return undefined;
  const shown = await show(context, 'Locks', LOCKS);
  const { locks = [] } = shown ?? {};
  const own = locks.filter(({ queryId = '' }) => open.includes(queryId));
  if (own.length === 0) return undefined;
  const locking = unknown.flatMap((id): Query | [] => {
    const its = own.filter(({ queryId }) => queryId === id);
    if (its.length === 0) return [];
    const waits = its.some(({ isWaiting }) => isWaiting);
    return { id, status: 'incomplete', ...(waits && { stoppedAt: { step: 'lock' } }), jobs: [] };
  });
  evidence.addQueries('locks', locking);
  return { ...shown, locks: await withHolders(context, locks, blockersOf(own, locks)) };
}

/**
 * Gives the compactions and locks of one table, with the locks that they wait for. It keeps all
 * transactions, since an old one on any table holds up the cleaner.
 */
export async function fetchTransactionsOn(
  context: Context,
  table: string,
): Promise<Metastore | undefined> {
  // Only Hive 4 can show the compactions of one table.
  const shown = await show(context, 'Compactions and locks', [...LOCKS, 'SHOW COMPACTIONS']);
  if (!shown) return undefined;
  const { locks = [], compactions } = shown;
  const own = locks.filter((lock) => lock.table === table);
  const blockers = blockersOf(own, locks);
  const kept = await withHolders(context, [...new Set([...own, ...blockers])], blockers);
  return {
    ...shown,
    compactions: compactions?.filter((each) => each.table === table),
    locks: shown.locks && kept,
  };
}

/** Without its transaction manager, Hive shows no waits and no compactions. */
async function show(
  { steps, beeline, cluster }: Context,
  name: string,
  script: string[],
): Promise<Metastore | undefined> {
  const hasManager = cluster.get('hive.txn.manager')?.endsWith('DbTxnManager');
  if (!steps.options.dryRun && !hasManager) return undefined;
  return steps.run({ name, tool: 'beeline', command: beeline.describe(script) }, async () => {
    const { answers, failure } = await beeline.run(script);
    if (!answers.some(({ rows }) => rows)) throw failure();
    for (const [index, { rows, error }] of answers.entries())
      if (!rows && error) steps.skip({ name: `${script[index]}` }, error);
    const text = answers
      .map(({ rows }, index) => (rows ? `hive> ${script[index]};\n${rows}\n\n` : ''))
      .join('');
    const { model, inputs } = await loadBatch([memorySource(name, text)]);
    for (const problem of inputs.flatMap(({ problems }) => problems))
      steps.skip({ name: `${name}, in part` }, problem);
    return model.metastore;
  });
}
