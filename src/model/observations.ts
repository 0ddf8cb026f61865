import * as z from 'zod/mini';
import { amount, flag } from './fields.js';

/** What logs tell about a stage that no history file holds. */
export const observationsSchema = z.strictObject({
  hashAggregation: z.optional(
    z.strictObject({
      /** Tasks that stopped hashing, with the counts at the worst such check. */
      gaveUp: amount,
      entries: amount,
      rows: amount,
      /** Evictions forced by memory. */
      flushes: amount,
    }),
  ),
  /** A local task prepared the small side of a map join for it. */
  loadsHashTable: flag,
  /** The join key with the most rows that a reducer logged. Its value is user data: not kept. */
  hotJoinKey: z.optional(z.strictObject({ rows: z.number(), isNull: z.boolean() })),
  /** The only report of progress showed these last tasks, this long after the job's start. */
  lastRunning: z.optional(z.strictObject({ afterMs: z.number(), tasks: z.number() })),
  /** Time at the end of a reducer vertex after every vertex that could feed it had finished. */
  aloneMs: amount,
  /** Time at the end of the stage in which only a few of its tasks still ran. */
  tail: z.optional(z.strictObject({ ms: z.number(), runningTasks: amount })),
});
export type Observations = z.infer<typeof observationsSchema>;
