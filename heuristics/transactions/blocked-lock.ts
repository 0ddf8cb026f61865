import {
  DAY,
  defineHeuristic,
  elapsed,
  fact,
  grade,
  type Metastore,
  MINUTE,
  type OptionValues,
  type Problem,
  plural,
  type Subjects,
  steps,
  worst,
} from '../../src/diagnosis/api.js';
import { placeOf, placesOf } from './lib/compactions.js';
import { ABORT_LOSES, abort, holderFacts, ownerOf } from './lib/owners.js';
import { conflicts, type Queue, queuesIn, type Wait } from './lib/waits.js';

const SHOWN = 5;

const OPTIONS = {
  waiting: steps([1, 1, 5, 1000], 'Statements that wait for one holder'),
  waitedMs: steps([0, 0, 30 * MINUTE, 365 * DAY], 'Time for which the first of them has waited'),
};

export const blockedLock = defineHeuristic({
  id: 'blocked-lock',
  scope: 'metastore',
  title: 'Statements that wait for a lock',
  explanation:
    'Hive grants locks in order. A statement that waits for an exclusive lock, such as ALTER or DROP, also holds up every later statement on that table. The finding follows each wait back to the statement that holds the lock. Locks in ZooKeeper show no waits, so only an exclusive one is named.',
  remedy: "Wait for the holder, or end it. Aborting the holder's transaction discards its writes.",
  needs: ['locks'],
  options: OPTIONS,
  judge: (subject, options) => [
    ...queuesIn(subject.metastore.locks ?? [])
      .slice(0, SHOWN)
      .map((queue) => problemOf(queue, subject, options)),
    ...inZooKeeper(subject.metastore),
  ],
});

function problemOf(
  { holder, waits }: Queue,
  { metastore: { openTransactions, seenMs }, model, settings }: Subjects['metastore'],
  options: OptionValues<typeof OPTIONS>,
): Problem {
  const [{ lock: first }] = waits;
  const startMs = openTransactions?.find(({ id }) => id === first.transaction)?.startMs;
  const waitedMs = elapsed(startMs, seenMs) || undefined;
  const count = `${plural(waits.length, 'statement')} ${waits.length === 1 ? 'waits' : 'wait'}`;
  const problem: Omit<Problem, 'summary'> = {
    cause: 'lock-wait',
    severity: worst([grade(waits.length, options.waiting), grade(waitedMs, options.waitedMs)]),
    evidence: [
      ...(holder ? holderFacts(holder, model) : []),
      fact('Held for at least', elapsed(holder?.acquiredMs, seenMs) || undefined, 'ms'),
      fact('Waited for at least', waitedMs, 'ms'),
      ...waits.slice(0, SHOWN).map((wait) => fact(`Lock ${wait.lock.id}`, describe(wait))),
    ],
  };
  if (!holder)
    return {
      ...problem,
      summary: `${count} for a lock on ${placeOf(first)}. The output does not list its holder.`,
      advice:
        'The holder may have just ended, or may lock the whole database. Show all locks again.',
      statements: ['SHOW LOCKS;'],
    };
  const { transaction } = holder;
  const behind = waits.filter(
    ({ lock, blocker }) => blocker?.id === first.id && !conflicts(holder, lock),
  ).length;
  return {
    ...problem,
    summary: `${count} for ${ownerOf(holder)}, who holds lock ${holder.id} (${holder.type}) on ${placeOf(holder)}${transaction ? ` in transaction ${transaction}` : ''}.`,
    advice: [
      behind > 0 &&
        `${plural(behind, 'of them waits', 'of them wait')} only behind lock ${first.id}, and can go on if its statement is cancelled and run later.`,
      'Wait for the holder to end, or ask its owner to stop it.',
      transaction && `If nobody needs it, abort it. ${ABORT_LOSES}`,
    ]
      .filter(Boolean)
      .join(' '),
    statements: abort(transaction ? [transaction] : [], settings),
  };
}

function describe({ lock, blocker }: Wait): string {
  const after = blocker?.id ?? lock.blockedBy;
  return `${ownerOf(lock)} wants ${lock.type} on ${placeOf(lock)}${after ? `, after lock ${after}` : ''}`;
}

function inZooKeeper({ locks = [] }: Metastore): Problem[] {
  const exclusive = locks.filter(({ id, type }) => id === undefined && type === 'EXCLUSIVE');
  if (exclusive.length === 0) return [];
  return [
    {
      cause: 'exclusive-lock',
      severity: 'low',
      summary: `An exclusive lock is held on ${placesOf(exclusive)}, so every other statement there waits.`,
      advice:
        'That is normal during a write. SHOW LOCKS with the name of the table and EXTENDED shows the statement that holds it. If that statement has died, UNLOCK TABLE frees the lock.',
    },
  ];
}
