import * as z from 'zod/mini';
import { SEVERITIES, steps } from '../../diagnosis/api.js';
import { text } from '../../model/fields.js';

export const ruleId = z
  .string()
  .check(z.regex(/^[a-z][a-z0-9/-]{0,63}$/, 'expected a lower-case name such as wide-stage'));

export const yamlRuleSchema = z
  .strictObject({
    id: ruleId,
    scope: z.prefault(z.enum(['stage', 'job', 'query', 'jvm', 'host', 'table']), 'stage'),
    title: text,
    when: text,
    severity: z.optional(z.enum(SEVERITIES.slice(1))),
    measure: text,
    steps: z.optional(steps([0, 0, 0, 0], '').def.innerType),
    message: z.string(),
    advice: text,
    settings: z.prefault(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])), {}),
  })
  .check(
    z.refine(
      ({ when, severity, measure, steps }) =>
        severity ? when && !measure && !steps : measure && steps,
      'give either `measure` and `steps`, or `when` and `severity`',
    ),
  );

/** A rule without code, as `customRules` lists it. */
export type YamlRule = z.input<typeof yamlRuleSchema>;
export type YamlScope = NonNullable<YamlRule['scope']>;
