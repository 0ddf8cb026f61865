import { hideArguments } from './arguments.js';
import { COMMENT, HEADER, LITERAL, NAME, SPACE, TELLING_WORD, WHOLE_NAME } from './marks.js';

const HIDDEN = '***';

/** `client_secret`, unlike a word in a message or the class of an exception. */
const COMPOUND_NAME = String.raw`${NAME}(?<=[._-]\w{1,40})(?<!Exception|Error|[a-z]Token|\.Token|Manager)`;
/** The name of a property or header, unlike a word in a list of values. */
const QUALIFIED_NAME = String.raw`(?:${NAME}(?<=\.[\w-]{1,100}|\bx-[\w-]{1,100}|\b(?:api|private|subscription)-\w{1,10})|\bauthorization)`;
const GAP = String.raw`[ \t]{0,40}`;
const QUOTE = String.raw`\\?['"]`;

const FUNCTION =
  '(?:concat(?:_ws)?|(?:un)?(?:base64|hex)|(?:en|de)code|md5|sha[12]?|cast|binary|lower|upper|trim|reverse|substr(?:ing)?|coalesce|nvl)';
const bracketed = (inner: string): string =>
  String.raw`\((?:${LITERAL}|${COMMENT}|[^()'"\\/-]+|[^()]${inner})*\)?`;
const BRACKETS = bracketed(`|${bracketed(`|${bracketed('')}`)}`);
const OPERAND = `(?:${LITERAL}|${FUNCTION} ?${BRACKETS})`;
/** Hive joins strings that stand side by side, as it does those around `||`. */
const EXPRESSION = String.raw`${OPERAND}(?:${SPACE}(?:\|\||\+)${SPACE}${OPERAND}|(?:\s|\\[nrt]){0,200}(?=['"][^\s,;)}\]])${LITERAL}){0,100}`;
/** It stops at the next parameter, and leaves the punctuation of the text around it. */
const BARE = String.raw`\S+?(?=[;&][\w.-]{1,40}=|['"][,);]|[;&'"),]{0,8}(?:\s|$))`;
const VALUE = String.raw`(?:${EXPRESSION}|\{[^}\n]{0,256}\}|${BARE})`;
/** No secret: a flag, a small number, or the other column of a join. */
const HARMLESS = String.raw`(?:true|false|yes|no|null|\d{1,3})(?:[;,)]{0,8}(?:\s|$)|/\d{6}_)|(?=[\w\`]{1,100}\.[\w\`])(?<=\b(?:on|and|or|where|when)[\s(]{1,80}[\w.\`]{1,200}\s{0,80}[=<>!]{1,3}\s{0,80})`;
/** An empty value is followed by other text, so a bare word on the next line must stand alone. */
const TO_VALUE = String.raw`(?:${SPACE}(?=${QUOTE}|${FUNCTION} ?\()|${GAP}(?:[\\|>]-?)?\r?\n\s{0,200}(?![\w.-]{1,100}[=:][^=])(?=\S{1,4096}${GAP}(?:[\r\n]|$))|${GAP})`;
const EQUALS = '(?:<=>|==?>?|!=|<>)';

/** What comes before a secret, and the secret. */
const SECRETS: [before: string, secret: string][] = [
  ['-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----', '(?:[^-]+|$)'],
  [
    String.raw`\bset\s{1,80}[\w.:-]{0,100}${NAME}\s{0,80}=(?:${GAP}|\s{1,200}(?=[^;\n]{1,4096};))(?=[^\s'"])`,
    String.raw`[^;\n]+`,
  ],
  // A string that ends where the secret starts, joined to one that holds it
  [
    String.raw`(?:${NAME}[=:] ?|\b(?:bearer|basic) )${QUOTE}${SPACE}(?:,|\|\||\+)${SPACE}`,
    EXPRESSION,
  ],
  // name=value and "name":"value": SQL, JSON, properties, JVM flags and URLs
  [
    String.raw`${NAME}(?:(?:${QUOTE}|\`)\]?${SPACE}(?:${EQUALS}|:)|${SPACE}${EQUALS}|%3D)(?!${QUOTE}${SPACE}(?:,|\|\||\+)\s?${SPACE}(?:${QUOTE}\*|${FUNCTION} ?\())${TO_VALUE}`,
    `(?!${HARMLESS})${VALUE}`,
  ],
  [String.raw`\b${HEADER}${QUOTE}${SPACE}[=:]${SPACE}(?!${QUOTE}(?:true|false)\b)`, EXPRESSION],
  // name: value, and the columns of DESCRIBE FORMATTED
  [
    String.raw`(?:passw(?:or)?d|${COMPOUND_NAME})(?: ?:${TO_VALUE}|${GAP}\t${GAP}(?![\s=<>!]|(?:string|(?:var)?char|binary|from|as)\b))`,
    `(?!${HARMLESS})${VALUE}`,
  ],
  // A name and a value that stand apart: XML, REST replies and the arguments of a call
  [
    String.raw`${NAME}(?:\s{0,100}</name>\s{0,100}<value>|>(?<=<[\w.-]{1,100}>)(?=[^<]{1,4096}</))`,
    '[^<]+',
  ],
  [
    String.raw`${NAME}"(?:,\s{0,80}"value"\s{0,80}:|\s{1,80}value=)\s{0,80}|${QUALIFIED_NAME}${QUOTE}${SPACE},${SPACE}(?!\\?"[^"]{1,200}" ?:)`,
    EXPRESSION,
  ],
  // SQL that has no sign between the two, or the name last
  [
    String.raw`(?:\bidentified\s{1,80}by(?:\s{1,80}password)?|${WHOLE_NAME}(?<=(?:[(,]|\bwith)\s{0,80}[\w.]{1,100})(?=\s)|${WHOLE_NAME}\`?\s{1,80}(?:not\s{1,80})?r?like)${SPACE}`,
    EXPRESSION,
  ],
  [
    String.raw`${WHOLE_NAME}\`?\s{1,80}(?:not\s{1,80})?(?=in${SPACE}\(${SPACE}${QUOTE})`,
    `in${SPACE}${BRACKETS}`,
  ],
  [
    String.raw`(?=['"])(?<=[\s,(])`,
    String.raw`(?:'[^'\n]{1,500}'|"[^"\n]{1,500}")(?=\s{1,80}as\s{1,80}\`?\w{0,100}${WHOLE_NAME})`,
  ],
  // Hive's errors quote the tokens near a mistake, and a call's last argument.
  [`${NAME}'?["']' '[=,]' '`, LITERAL],
  [`(?:arguments|mismatch) '`, String.raw`(?:'[^'\n]{1,500}'|"[^"\n]{1,500}")(?=': .{0,200}?aes)`],
  // Command lines and HTTP headers
  [
    String.raw`(?:${NAME}(?<=(?:^|\s)-[\w.-]{1,100}|conf [\w.-]{1,100}))(?: {0,8}\\\r?\n\s{0,80}| {1,8})(?![-\s])`,
    VALUE,
  ],
  [
    String.raw`\b(?:beeline|mysql) (?:(?:[^\n]|(?<=\\\r?)\n){0,500}?\s)??-p(?: {0,8}\\\r?\n\s{0,80}| {0,8})(?![ -]|roperty)`,
    VALUE,
  ],
  [String.raw`!connect {1,8}\S{1,2000} {1,8}\S{1,100} {1,8}`, VALUE],
  [
    String.raw`\bcurl (?:(?:[^\n]|(?<=\\\r?)\n){0,500}?\s)??(?:-u|--user) ['"]?[^\s:]{1,100}:`,
    VALUE,
  ],
  [
    String.raw`\bauthorization ?[:=]\s{0,80}(?:(?:basic|bearer|negotiate|token|api-?key|ntlm|oauth|splunk)\s{1,80}(?!['"])|(?=[a-z]{0,40}\d[^\s,]{7}))|['"]bearer (?=[a-z]{0,40}[\d._-])|\bhadoop\.auth=`,
    VALUE,
  ],
  [String.raw`\bcookie:\s{0,80}[\w.-]{1,100}=(?!['"])`, String.raw`[^\n'"]+`],
  // user:password@ in a URL; an S3 secret key may hold slashes
  ['://', String.raw`[^\s:/@]{0,256}:(?!\d{1,5}[/,;])[^\s@]{1,256}(?:@[^\s@/]{1,256}){0,3}(?=@)`],
  [String.raw`jdbc:oracle:\w{1,10}:\w{1,100}/`, String.raw`[^\s@]{1,256}(?=@)`],
  ['[?& ](?:sig|signature|x-amz-signature|delegation)=', VALUE],
  // Keys and tokens that are known by their form
  [String.raw`\b`, String.raw`(?:A[KS]IA[A-Z0-9]{16}\b|eyJ[\w-]{8,400}\.eyJ[\w.-]+)`],
];

/** Each rule needs one of these. Nearly no text has one, so the rules are seldom compiled. */
const HINT = new RegExp(
  String.raw`${TELLING_WORD}|identified|crypt|aes|hmac|(?:beeline|mysql|curl|!connect|private) |${HEADER}|hadoop\.auth|bearer |basic ['"\\]|@(?<=[:/][^\s@]{1,256}@)|(?:sig|signature|delegation)=|a[ks]ia\w{16}|eyJ`,
  'i',
);

/** Most texts of a model are names. One word holds no secret, unless it is as long as a cloud key. */
export const SHORT_WORD = String.raw`\w{0,19}`;
const IS_SHORT_WORD = new RegExp(`^${SHORT_WORD}$`);

const LITERALS = new RegExp(`(${LITERAL})|${COMMENT}`, 'g');
const IS_EXPRESSION = new RegExp(String.raw`^(?:${QUOTE}|(?:${FUNCTION} ?|in${SPACE})\()`, 'i');

/** A job's name is the two ends of its query (Utilities.abbreviate), so a key may lose its call. */
const END_OF_JOB_NAME =
  /((?:aes_|crypt)[^\n]{0,40}?\.\.\.)[^\n]{0,40}['"](?=[^\n]{0,40}\(Stage-\d)/i;

let rules: RegExp[] | undefined;

/** Hides passwords and cloud keys in free text, and adds each to `found`. */
export function redact(text: string, found?: Set<string>): string {
  if (IS_SHORT_WORD.test(text) || !HINT.test(text)) return text;
  rules ??= SECRETS.map(([before, secret]) => new RegExp(`(${before})(${secret})`, 'gi'));
  // Quotes stay, so that SQL and JSON still read as such.
  const hide = (secret: string): string => {
    const quote = /^(?:''(?=\w)|""(?=\w)|\\?['"])/.exec(secret)?.[0] ?? '';
    const closing = secret.length > quote.length && secret.endsWith(quote) ? quote : '';
    found?.add(secret.slice(quote.length, secret.length - closing.length));
    return quote + HIDDEN + closing;
  };
  const hideValue = (_: string, before: string, value: string): string =>
    before +
    (IS_EXPRESSION.test(value)
      ? value.replace(LITERALS, (token, literal) => (literal ? hide(literal) : token))
      : hide(value));
  const withoutKeys = hideArguments(text.replace(END_OF_JOB_NAME, `$1${HIDDEN}`), hide);
  return rules.reduce((rest, rule) => rest.replace(rule, hideValue), withoutKeys);
}

/** Shorter ones would match other text by chance. */
const MIN_ECHO_LENGTH = 4;

/**
 * Hides secrets that stand elsewhere without their mark: in quotes, as an error repeats them, or
 * after the dots in a job's name, which may hold only the end of one.
 */
export function withoutEchoes(text: string, secrets: Set<string>): string {
  const isLong = (piece: string): boolean => piece.length >= MIN_ECHO_LENGTH;
  return text
    .replace(/(?<=['"])[^'"\n]+(?=['"])/g, (quoted) =>
      isLong(quoted) && secrets.has(quoted) ? HIDDEN : quoted,
    )
    .replace(/(?<=\.\.\.)[^'"\n]{1,200}(?=['"])/, (end) =>
      [...secrets].some((secret) => secret.endsWith(end)) ? HIDDEN : end,
    );
}

/** True when `redact` took something out, so that the value must not be printed as a setting. */
export function isRedacted(text: string): boolean {
  return text.includes(HIDDEN);
}
