import * as z from 'zod/mini';

/** Building blocks of the model's schemas. An unknown value is absent, never 0 or -1. */
export const text = z.optional(z.string());
export const flag = z.optional(z.boolean());
export const amount = z.optional(z.number().check(z.nonnegative()));
/** Milliseconds since the epoch. */
export const instant = amount;

export const status = z.enum(['succeeded', 'failed', 'killed', 'incomplete']);
export type Status = z.infer<typeof status>;

export const ENGINE_NAMES = ['mr', 'tez'] as const;
export const engine = z.enum(ENGINE_NAMES);
export type EngineName = z.infer<typeof engine>;

/** By Hadoop's own names, without the group. */
export const counters = z.record(z.string(), z.number());
export type Counters = z.infer<typeof counters>;

/** Tuning keys only, under their current names. */
export const settingValues = z.record(z.string(), z.string());
export type SettingValues = z.infer<typeof settingValues>;

export function list<Item extends z.ZodMiniType>(
  item: Item,
): z.ZodMiniDefault<z.ZodMiniArray<Item>> {
  return z._default(z.array(item), () => []);
}
