export interface Token {
  kind: 'word' | 'identifier' | 'string' | 'number' | 'hint' | 'symbol';
  /** Words are lower-cased; an identifier has lost its backticks. */
  text: string;
  offset: number;
  end: number;
}

const TOKEN =
  /(\/\*\+[\s\S]*?\*\/)|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|('[^'\\]*(?:\\[\s\S][^'\\]*)*'?|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?)|`([^`]*)`|(\d+(?:\.\d+)?(?:e[+-]?\d+)?(?:bd|[lsy])?\b)|((?:\$\{[^{}\s]*\}|[\p{L}\w$])+)|(\S)/giu;

/** Splits Hive SQL without parsing it, so that cut-off and dialect text still gives tokens. */
export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  for (const match of sql.matchAll(TOKEN)) {
    const [whole, hint, string, identifier, number, word, symbol] = match;
    const add = (kind: Token['kind'], text: string): number =>
      tokens.push({ kind, text, offset: match.index, end: match.index + whole.length });
    if (hint) add('hint', hint);
    else if (string) add('string', string);
    else if (identifier) add('identifier', identifier);
    else if (number) add('number', number);
    else if (word) add('word', word.toLowerCase());
    else if (symbol) add('symbol', symbol);
  }
  return tokens;
}
