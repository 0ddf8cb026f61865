import { clip, plainLine } from '../wording.js';

const MAX_NAME_LENGTH = 200;
const MAX_PROSE_LENGTH = 1500;

/** A backslash does not stop mentions, links, emoji and formulas; only code is left alone. */
const LIVE_WORD = /@|[#!]\d|:\/\/|www\.|:[a-z+-][\w+-]*:|[$|]/i;

/** A name, as code. */
export function code(text: string, longest = MAX_NAME_LENGTH): string {
  const content = plainLine(clip(text, longest)).trim();
  const ticks = '`'.repeat(longestRunOfTicks(content) + 1);
  const padding = content.includes('`') ? ' ' : '';
  return content && `${ticks}${padding}${content}${padding}${ticks}`;
}

/** A sentence that may hold users' text. Only its `code` keeps a meaning. */
export function prose(text: string): string {
  const words = plainLine(clip(text, MAX_PROSE_LENGTH)).match(/(?:`[^`]+`|\S)+/g) ?? [];
  return words
    .map(proseWord)
    .join(' ')
    .replace(/^(\d*)([-+=#.)])(?!\d)/, '$1\\$2');
}

function proseWord(word: string): string {
  const [, before = '', quoted, after = ''] = /^(\(?)`([^`]+)`([.,;:)]*)$/.exec(word) ?? [];
  if (quoted) return before + code(quoted, MAX_PROSE_LENGTH) + after;
  if (LIVE_WORD.test(word)) return code(word, MAX_PROSE_LENGTH);
  return word.replace(/[\\`*[\]<>&~]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
}

export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(3, longestRunOfTicks(text) + 1));
  return [fence + language, ...text.trimEnd().split('\n').map(plainLine), fence].join('\n');
}

/** The cells are Markdown already. */
export function table(headings: string[], rows: string[][]): string {
  // Renderers disagree on a pipe that follows two backslashes, so a space keeps them apart.
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\\?\|/g, (pipe) => (pipe === '|' ? '\\|' : '\\ \\|'))).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

export function list(items: string[], most: number): string {
  const more = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...more].map((item) => `- ${item}`).join('\n');
}

function longestRunOfTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}
