// Cells that a spreadsheet or a person has written again. Each function gives undefined rather than a guess.

const PLAIN = /^-?\d+$/;
/** Any letter but that of an exponent. */
const WORDS = /[a-df-z]/i;
/** `5.000` may be five or five thousand. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]000$/;
const GROUPED = /^([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/;
const WITH_ZEROS = /^(\d+)[.,]0+$/;
const EXPONENT = /^(\d)(?:[.,](\d+))?E\+?(\d\d?)$/i;

/**
 * The digits of a cell that can hold only a whole number. An exponent hides the last digits,
 * and `mayLose` says how many of them do not matter.
 */
export function digitsOf(cell: string, mayLose = 0): string | undefined {
  if (PLAIN.test(cell)) return cell;
  if (WORDS.test(cell)) return undefined;
  // This also turns full-width digits and no-break spaces into the usual ones.
  const text = cell.normalize('NFKC');
  if (PLAIN.test(text)) return text;
  if (AMBIGUOUS.test(text)) return undefined;
  const [, first, rest = '', power] = EXPONENT.exec(text) ?? [];
  if (!first) return (GROUPED.exec(text) ?? WITH_ZEROS.exec(text))?.[1]?.replace(/\D/g, '');
  const places = Number(power);
  const isExact = rest.length >= places - mayLose && /^0*$/.test(rest.slice(places));
  return isExact ? first + rest.slice(0, places).padEnd(places, '0') : undefined;
}

/** Finds one of these words in a cell, whatever its case, spaces and punctuation. */
export function finderOfWords(words: string[]): (cell: string) => string | undefined {
  const lettersOf = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s._-]/g, '');
  const byLetters = new Map(words.map((word) => [lettersOf(word), word]));
  return (cell) => (words.includes(cell) ? cell : byLetters.get(lettersOf(cell)));
}
