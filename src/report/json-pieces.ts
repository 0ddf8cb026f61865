/** Decides, by the key that holds a list, how each of its items is written. */
export interface Layout {
  /** Items of these lists are taken apart further, since one alone can be huge. */
  opened?: string[];
  /** Items of these lists get one compact line each. */
  compact?: string[];
}

const INDENT = '  ';
/** What a terminal or a CI runner would act on, and `JSON.stringify` lets through. */
const ACTIVE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#\w{0,12}\[)/g;

/** Indented JSON in pieces, for values that are too large for one string. */
export function* jsonPieces(value: object, layout: Layout = {}, indent = ''): Generator<string> {
  const inner = indent + INDENT;
  let opening = '{';
  for (const [key, field] of Object.entries(value)) {
    if (field === undefined) continue;
    yield `${opening}\n${inner}${compactJson(key)}: `;
    opening = ',';
    if (!(field instanceof Object && Symbol.iterator in field)) {
      yield indentedJson(field, inner);
      continue;
    }
    let count = 0;
    for (const item of field as Iterable<object>) {
      yield `${count++ === 0 ? '[' : ','}\n${inner}${INDENT}`;
      if (layout.opened?.includes(key)) yield* jsonPieces(item, layout, inner + INDENT);
      else if (layout.compact?.includes(key)) yield compactJson(item);
      else yield indentedJson(item, inner + INDENT);
    }
    yield count === 0 ? '[]' : `\n${inner}]`;
  }
  yield opening === '{' ? '{}' : `\n${indent}}`;
  if (indent === '') yield '\n';
}

export function asciiJson(value: unknown): string {
  return compactJson(value).replace(/[^ -~]/g, escaped);
}

function compactJson(value: unknown): string {
  return JSON.stringify(value).replace(ACTIVE, escaped);
}

function indentedJson(value: unknown, indent: string): string {
  return JSON.stringify(value, undefined, INDENT)
    .replace(ACTIVE, escaped)
    .replaceAll('\n', `\n${indent}`);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
