import * as z from 'zod/mini';
import type { Problem as BuiltInProblem, Heuristic, OptionSchemas } from './heuristic.js';
import type { Option } from './options.js';
import type { RuleScope } from './subjects.js';

/** An option that is a switch, a name or a list of names, by the type of its default. */
export function option(value: boolean, description: string): Option<boolean>;
export function option(value: string, description: string): Option<string>;
export function option(value: string[], description: string): Option<string[]>;
export function option(value: boolean | string | string[], description: string): z.ZodMiniType {
  const scalar = typeof value === 'boolean' ? z.boolean() : z.string();
  const schema: z.ZodMiniType = Array.isArray(value) ? z.array(scalar) : scalar;
  return z.prefault(schema, value).register(z.globalRegistry, { description });
}

/** A plugin names its own causes. */
export type Problem<Causes extends string = string> = BuiltInProblem<Causes>;

export function defineHeuristic<
  Scope extends RuleScope,
  Schemas extends OptionSchemas,
  Causes extends string = string,
>(heuristic: Heuristic<Scope, Schemas, Causes>): Heuristic<Scope, Schemas, Causes> {
  return heuristic;
}
