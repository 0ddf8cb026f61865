import * as z from 'zod/mini';
import { amount, flag, instant, text } from './fields.js';

const place = {
  /** Lower-cased, with its database. A lock on a whole database has only that. */
  table: z.string(),
  /** Such as `dt=2024-01-01/hour=3`. */
  partition: text,
};

const compactionSchema = z.strictObject({
  ...place,
  /** Hive shows it from version 3. */
  id: amount,
  /** In lower case, such as `major`. */
  type: z.string(),
  /** As Hive words it, such as `ready for cleaning`. */
  state: z.string(),
  enqueueMs: instant,
  startMs: instant,
  finishMs: instant,
  jobId: text,
  error: text,
  /** Hive 4 removes the old files once all transactions with a lower id have ended. */
  nextTransaction: amount,
});
export type Compaction = z.infer<typeof compactionSchema>;

const transactionSchema = z.strictObject({
  id: z.number().check(z.nonnegative()),
  startMs: instant,
  heartbeatMs: instant,
  user: text,
  host: text,
});
export type Transaction = z.infer<typeof transactionSchema>;

const lockSchema = z.strictObject({
  ...place,
  /** The locks that a statement asks for together share it. ZooKeeper's locks have none. */
  id: amount,
  /** As Hive words it, such as `SHARED_READ`. */
  type: z.string(),
  isWaiting: flag,
  /** The id of the lock that it waits for. */
  blockedBy: amount,
  transaction: amount,
  acquiredMs: instant,
  heartbeatMs: instant,
  user: text,
  host: text,
  queryId: text,
  /** The text of that query, where `collect` found Hive's record of it. `user` is then its sender. */
  statement: text,
});
export type Lock = z.infer<typeof lockSchema>;

/** What SHOW COMPACTIONS, SHOW TRANSACTIONS and SHOW LOCKS say. A list is absent if it was not given. */
export const metastoreSchema = z.strictObject({
  /** The latest time that they show. They were printed then or later. */
  seenMs: instant,
  compactions: z.optional(z.array(compactionSchema)),
  openTransactions: z.optional(z.array(transactionSchema)),
  abortedTransactions: amount,
  locks: z.optional(z.array(lockSchema)),
});
export type Metastore = z.infer<typeof metastoreSchema>;
