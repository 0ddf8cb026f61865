// Parts of the patterns that find secrets. Every quantifier is bounded, or cannot fail once it has
// started, so that the time stays linear in the text.

const STRONG_WORD = `(?:passw(?:or)?d|pwd|passphrase|secret|credential|(?:access|account|api|private|encryption)[._-]?key)`;
/** These are common in the names of columns, such as `token_count`, so they must end a word. */
const WEAK_WORD = String.raw`(?:token|(?:store|key|(?<![a-z]))pass|auth\.user\.info|(?:aes|auth|crypt|decryption|signing|subscription)[._-]?key)`;
export const TELLING_WORD = `${STRONG_WORD}|${WEAK_WORD}(?![a-z_])`;
/** From the telling word to the end of a name such as `fs.s3a.secret.key`. */
export const NAME = String.raw`(?:${STRONG_WORD}[\w.-]{0,100}|${WEAK_WORD}(?:\d|\.[\w.-]{1,100})?)(?![\w.-])`;
/** A name that ends in the telling word, as `db_password` does and `password_age` does not. */
export const WHOLE_NAME = `(?:${STRONG_WORD}(?:[._-]?key)?|(?:aes|api|auth|access)[._-]?(?:key|token))\\b`;
/** HTTP headers whose names are ordinary words elsewhere. */
export const HEADER = '(?:authorization|cookie)';

/** A string that was cut off ends with its line. */
const stringIn = (quote: string): string =>
  String.raw`${quote}[^${quote}\\]*(?:(?:\\\\${quote}(?=\w)|\\[\s\S])[^${quote}\\]*)*${quote}|${quote}[^\n]*`;
/** A string as SQL writes it, or with its quotes escaped or doubled inside another string. */
export const LITERAL = String.raw`(?:''\w[^'\n]*''|""\w[^"\n]*""|${stringIn("'")}|${stringIn('"')}|\\'[^'\n]*'?|\\"[^"\n]*"?)`;

export const COMMENT = String.raw`--[^\n]*|/\*[\s\S]*?(?:\*/|$)`;

/** What may stand between two tokens of a statement: blanks, escaped line breaks and comments. */
export const SPACE = String.raw`(?:\s+(?!\s)|\\[nrt\n]|--[^\n]{0,300}\n|/\*(?:[^*]|\*(?!/)){0,300}\*/){0,20}`;
