import * as z from 'zod/mini';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { configSchema, layerSchema, optionsSchema } from '../../src/config/schema.js';
import { yamlRuleSchema } from '../../src/config/yaml-rules/schema.js';
import { documentSchema } from '../../src/readers/inspect/document.js';

const toJsonSchema = (schema) =>
  z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    // An option's default under `--small` is not a keyword of JSON Schema.
    override: ({ jsonSchema }) => delete jsonSchema.small,
  });

/** The loader checks `rules` and `customRules` in a second step; an editor needs them spelt out. */
export function configJsonSchema() {
  const entry = (options) => z.union([z.enum(['off', 'on']), z.boolean(), z.null(), options]);
  const builtIn = BUILT_IN_RULES.map((rule) => [
    rule.id,
    z.optional(entry(optionsSchema(rule))).check(z.describe(rule.title)),
  ]);
  const rules = z
    .catchall(z.object(Object.fromEntries(builtIn)), entry(z.looseObject({})))
    .check(z.meta({ id: 'rules' }));
  const { match } = configSchema.shape.overrides.def.innerType.def.element.shape;
  const layer = { ...layerSchema.shape, rules: z.optional(rules) };
  const sections = {
    ...configSchema.shape,
    ...layer,
    overrides: z.array(z.strictObject({ match, ...layer })),
    customRules: z.array(yamlRuleSchema),
  };
  const mayBeEmpty = Object.entries(sections).map(([name, schema]) => [name, z.nullish(schema)]);
  return toJsonSchema(z.strictObject(Object.fromEntries(mayBeEmpty)));
}

export function modelJsonSchema() {
  return toJsonSchema(documentSchema);
}
