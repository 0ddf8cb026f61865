import { tokenize } from './tokens.js';

/** The query without its literals, comments and layout: the same for every run of one query. */
export function fingerprint(sql: string): string {
  return tokenize(sql)
    .filter(({ kind }) => kind !== 'hint')
    .map(({ kind, text }) =>
      kind === 'string' || kind === 'number' || /^\$\{[^}]*\}$/.test(text)
        ? '?'
        : text.toLowerCase(),
    )
    .join(' ')
    .replace(/([(,=<>]) - \?/g, '$1 ?')
    .replace(/ in \( \?(?: , \?)*/g, ' in ( ?')
    .replace(/ ;$/, '');
}
