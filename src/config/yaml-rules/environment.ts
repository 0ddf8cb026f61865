import { Environment } from '@marcbachmann/cel-js';
import {
  CATALOGUE,
  formatBytes,
  formatDuration,
  formatPercent,
  GIB,
  HOUR,
  type Key,
  KIB,
  MIB,
  MINUTE,
  SECOND,
} from '../../diagnosis/api.js';
import type { YamlScope } from './schema.js';
import { VARIABLES } from './variables.js';

export const CONSTANTS = { KIB, MIB, GIB, SECOND, MINUTE, HOUR };

const FORMATS = { formatBytes, formatDuration, formatPercent };

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

export function celTypeOf({ type }: Key): 'bool' | 'string' | 'double' {
  if (type === 'bool') return type;
  return type === 'text' ? 'string' : 'double';
}

export function environmentFor(scope: YamlScope): Environment {
  const environment = new Environment();
  for (const [name, fields] of Object.entries(VARIABLES[scope])) {
    const types = Object.entries(fields).map(([field, [type]]) => [field, type]);
    environment.registerVariable({ name, schema: Object.fromEntries(types) });
  }
  const settings = CATALOGUE.flatMap((key) =>
    [key.name, ...(key.aliases ?? [])].map((name) => [name, celTypeOf(key)]),
  );
  environment.registerVariable({ name: 'settings', schema: Object.fromEntries(settings) });
  for (const [name, value] of Object.entries(CONSTANTS))
    environment.registerConstant(name, 'double', value);
  for (const [name, format] of Object.entries(FORMATS))
    environment.registerFunction(`${name}(double): string`, format);

  // CEL keeps whole numbers apart from others, so `stage.tasks * 2` would be a type error.
  for (const [sign, operate] of Object.entries(ARITHMETIC)) {
    for (const signature of [`double ${sign} int: double`, `int ${sign} double: double`])
      environment.registerOperator(signature, (a, b) => operate(Number(a), Number(b)));
  }
  return environment.registerOperator('double == int', (a, b) => Number(a) === Number(b));
}
