import { formatNumber } from '../../diagnosis/api.js';
import { type Expression, type Subject, UnknownValue } from './expression.js';

/** Text and the expressions of its `${...}` placeholders, in order. */
export type Template = (string | Expression)[];

export function compileTemplate(text: string, compile: (source: string) => Expression): Template {
  const pieces = text.split(/\$\{([^{}]*)\}/);
  if (pieces.some((piece) => piece.includes('${'))) throw new Error('a placeholder is not closed');
  return pieces.map((piece, index) => (index % 2 ? compile(piece) : piece)).filter(Boolean);
}

/** For people to read. The finding is still reported when a value is unknown. */
export function asProse(template: Template, subject: Subject): string {
  const word = (expression: Expression): string => {
    try {
      const value = expression.evaluate(subject);
      return typeof value === 'number' ? formatNumber(value) : String(value);
    } catch (error) {
      if (error instanceof UnknownValue) return 'unknown';
      throw error;
    }
  };
  return template.map((piece) => (typeof piece === 'string' ? piece : word(piece))).join('');
}

/** For Hive to read: no thousands separators, and fractions only where the key takes them. */
export function asValue(template: Template, subject: Subject, takesFractions: boolean): string {
  const exact = (value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(takesFractions ? 6 : 0)) : value;
  return template
    .map((piece) => (typeof piece === 'string' ? piece : exact(piece.evaluate(subject))))
    .join('');
}
