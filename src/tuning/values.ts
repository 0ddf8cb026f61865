import { isRedacted } from '../secrets/redact.js';
import type { Key } from './catalogue/key.js';

export type Value = string | number | boolean;

const MAX_INT = 2 ** 31 - 1;

/** Why Hive would reject or misread this value in a `set` line; undefined when it is sound. */
export function valueProblem(key: Key, value: string): string | undefined {
  if (isRedacted(value)) return 'it holds a secret';
  if (/[^ -~]|[;'"\\]|\$\{/.test(value)) return 'it holds characters that are unsafe in a script';
  switch (key.type) {
    case 'bool':
      return /^(true|false)$/i.test(value) ? undefined : 'it must be true or false';
    case 'float':
      return /^-?(\d+\.?\d*|\.\d+)$/.test(value) ? undefined : 'it must be a plain number';
    case 'int':
    case 'long':
      if (!/^-?\d{1,18}$/.test(value)) return 'it must be a plain whole number';
      return key.type === 'int' && Number(value) > MAX_INT
        ? `it must not exceed ${MAX_INT}`
        : undefined;
    case 'text':
      return undefined;
  }
}

/** `0.80` is `0.8`, and `TRUE` is `true`. */
export function isSameValue(key: Key, a: string | undefined, b: string): boolean {
  if (a === undefined || key.type === 'text') return a === b;
  return key.type === 'bool' ? a.toLowerCase() === b.toLowerCase() : Number(a) === Number(b);
}
