import type { Metastore, Model } from '../model/index.js';
import { Settings } from '../tuning/index.js';
import { fact } from './evidence.js';
import { judge } from './judge.js';
import type { Policy } from './policy.js';
import type { NamedReport } from './report.js';

export function diagnoseMetastore(metastore: Metastore, model: Model, policy: Policy): NamedReport {
  const { compactions, openTransactions, abortedTransactions, locks } = metastore;
  return {
    name: 'transactions',
    facts: [
      fact('Compactions', compactions?.length),
      fact('Open transactions', openTransactions?.length),
      fact('Aborted transactions', abortedTransactions),
      fact('Locks', locks?.length),
    ].filter((row) => row !== undefined),
    ...judge(
      {
        metastore: [
          { metastore: withSenders(metastore, model), model, settings: new Settings(policy) },
        ],
      },
      policy,
    ),
  };
}

/** Without impersonation, every lock is that of the server's user. Its query knows who sent it. */
function withSenders(metastore: Metastore, { queries }: Model): Metastore {
  const described = (metastore.locks ?? []).filter(({ statement }) => statement);
  const senders = new Map([
    ...described.map(({ queryId, user }) => [queryId, user] as const),
    ...queries.map(({ id, user }) => [id, user] as const),
  ]);
  const sent = (metastore.locks ?? []).filter(({ queryId = '' }) => senders.get(queryId));
  const owners = new Map(
    sent.map(({ transaction, queryId = '' }) => [transaction, senders.get(queryId)]),
  );
  return {
    ...metastore,
    locks: metastore.locks?.map((lock) => ({
      ...lock,
      user: senders.get(lock.queryId ?? '') ?? lock.user,
    })),
    openTransactions: metastore.openTransactions?.map((each) => ({
      ...each,
      user: owners.get(each.id) ?? each.user,
    })),
  };
}
