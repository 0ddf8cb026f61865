import * as z from 'zod/mini';
import type { BaselineEntry } from '../diagnosis/report.js';
import { SEVERITIES } from '../diagnosis/severity.js';
import { text } from '../model/fields.js';
import { messageOf, UserError } from '../model/user-error.js';
import { validate } from '../model/validate.js';
import { jsonPieces } from './json-pieces.js';

const baselineSchema = z.strictObject({
  /** An entry of version 1 is a valid entry of version 2. */
  baselineVersion: z.literal([1, 2]),
  findings: z.array(
    z.strictObject({
      subject: z.string(),
      name: text,
      rule: z.string(),
      cause: z.string(),
      stage: text,
      severity: z.enum(SEVERITIES),
      aliases: z.optional(z.array(z.string())),
    }),
  ),
});

export function parseBaseline(content: string, path: string): BaselineEntry[] {
  let document: unknown;
  try {
    document = JSON.parse(content.trim());
  } catch (error) {
    const cause = /^<{7} /m.test(content)
      ? 'it holds a merge conflict'
      : `it is not valid JSON${placeOf(error, content)}`;
    throw new UserError(`${path}: not a baseline: ${cause}`);
  }
  const { value, mistakes } = validate(baselineSchema, document);
  if (value) return value.findings;
  const place = [path, 'not a baseline', mistakes[0]?.key].filter(Boolean).join(': ');
  throw new UserError(`${place}: ${mistakes[0]?.message}`);
}

function placeOf(error: unknown, content: string): string {
  const position = /at position (\d+)/.exec(messageOf(error))?.[1];
  if (!position) return '';
  const offset = content.length - content.trimStart().length + Number(position);
  return ` at line ${content.slice(0, offset).split('\n').length}`;
}

/** One finding a line, with no time or figure, so that a diff shows only what changed. */
export function formatBaseline(findings: BaselineEntry[]): Iterable<string> {
  return jsonPieces({ baselineVersion: 2, findings }, { compact: ['findings'] });
}
