import * as z from 'zod/mini';
import type { Steps } from './severity.js';

const number = z.number().check(z.nonnegative());

const fourSteps = z
  .tuple(
    [number, number, number, number],
    'expected four numbers: where it is low, moderate, severe and critical',
  )
  .check(
    z.refine((values) => {
      const gaps = values.slice(1).map((value, index) => value - (values[index] as number));
      return gaps.every((gap) => gap >= 0) || gaps.every((gap) => gap <= 0);
    }, 'the four steps must rise or fall in order'),
  );

export type Option<Value> = z.ZodMiniPrefault<z.ZodMiniType<Value, Value>>;

function option<Value>(
  schema: z.ZodMiniType<Value, Value>,
  value: Value,
  description: string,
  small?: Value,
): Option<Value> {
  return z.prefault(schema, value).register(z.globalRegistry, { description, small });
}

/**
 * An option with the four values at which a finding becomes low, moderate, severe and critical.
 * An option that measures size can have other values for `--small`.
 */
export function steps(values: Steps, description: string, small?: Steps): Option<Steps> {
  return option<Steps>(fourSteps, values, description, small);
}

/** An option that is one number. */
export function threshold(value: number, description: string, small?: number): Option<number> {
  return option(number, value, description, small);
}
