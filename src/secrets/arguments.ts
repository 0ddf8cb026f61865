import { COMMENT, HEADER, LITERAL, NAME } from './marks.js';

/** Every argument after the first is a key, a salt or a mode. */
const CIPHER = String.raw`aes_\w{1,40}|\w{0,40}(?:(?:en|de)crypt|hmac)\w{0,40}`;
/** The arguments are names and values by turns. */
const PAIRS = 'map|named_struct|json_object';

const CALL = new RegExp(String.raw`(?:\b|(?<=\\[nrt]))(?:${CIPHER}|${PAIRS})\b`, 'gi');
const TOKEN = new RegExp(String.raw`(${LITERAL})|(${COMMENT})|\\[nrt]|\`|(\w+)|(\S)`, 'g');
const IS_CIPHER = new RegExp(`^(?:${CIPHER})$`, 'i');
const IS_PAIRS = new RegExp(`^(?:${PAIRS})$`, 'i');
const IS_SECRET_NAME = new RegExp(String.raw`(?:${NAME}|\b${HEADER})[\\'"]{1,2}$`, 'i');
/** A plan prints a binary constant in hexadecimal, without quotes (ExprNodeConstantDesc). */
const IS_BARE_KEY = /^(?:0x)?[\da-f]{16,}$/i;

/** How deep a statement is looked for in the strings and comments of another. */
const MAX_NESTING = 2;

interface Call {
  name: string;
  /** The argument that is being read, from 0. */
  argument: number;
  /** The last argument that holds a secret's name. */
  named?: number;
  isInSecret: boolean;
}

/**
 * Hides the constants in the key of a cipher, and in a map's value for a name such as `password`.
 * Each call is read from its own name, since the text around it need not be SQL.
 */
export function hideArguments(text: string, hide: (secret: string) => string, nesting = 0): string {
  let hidden = '';
  let done = 0;
  for (const { index } of nesting > MAX_NESTING ? [] : text.matchAll(CALL)) {
    if (index < done) continue;
    for (const { token, at, isSecret, isComment } of constantsOfCall(text, index)) {
      hidden += text.slice(done, at);
      if (!isSecret) hidden += hideArguments(token, hide, nesting + 1);
      else hidden += isComment ? token.replace(/'[^']*'|"[^"]*"/g, hide) : hide(token);
      done = at + token.length;
    }
  }
  return hidden + text.slice(done);
}

/** The constants and comments of the call that starts here, and then an empty token at its end. */
function* constantsOfCall(
  text: string,
  start: number,
): Generator<{ token: string; at: number; isSecret?: boolean; isComment?: boolean }> {
  const open: Call[] = [];
  let name = '';
  let end = start;
  do {
    TOKEN.lastIndex = end;
    const match = TOKEN.exec(text);
    if (!match) break;
    const { 0: token, 1: literal, 2: comment, 3: word, 4: symbol, index: at } = match;
    const call = open.at(-1);
    if (!call && name && (literal || word || (symbol && symbol !== '('))) break;
    end = at + token.length;
    const isSecret = !!call && readsSecret(call);
    if (literal && call && IS_SECRET_NAME.test(literal.slice(-200))) call.named = call.argument;
    if (literal || (word && isSecret && IS_BARE_KEY.test(word))) yield { token, at, isSecret };
    else if (comment) yield { token, at, isSecret, isComment: true };
    else if (symbol === '(') open.push({ name, argument: 0, isInSecret: isSecret });
    else if (symbol === ')') open.pop();
    else if (symbol === ',' && call) call.argument++;
    if (word || symbol || literal) name = word ?? '';
  } while (open.length > 0 || name);
  yield { token: '', at: end };
}

function readsSecret({ name, argument, named, isInSecret }: Call): boolean {
  if (isInSecret || argument === 0) return isInSecret;
  return (
    IS_CIPHER.test(name) || (argument % 2 === 1 && named === argument - 1 && IS_PAIRS.test(name))
  );
}
