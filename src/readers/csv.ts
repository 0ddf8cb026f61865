/** A value in braces or quotes may hold commas. Beeline does not quote it by default. */
const CELL = String.raw`, *(?:"((?:[^"]|"")*)"(?=,|$)|(\{[^{}]*\}(?=,|$)|[^,]*))`;

function splitterAt(mark: string): (line: string) => string[] {
  const cell = new RegExp(CELL.replaceAll(',', mark), 'g');
  return (line) =>
    [...(mark + line).matchAll(cell)].map(
      ([, quoted, plain = '']) => quoted?.replaceAll('""', '"') ?? plain,
    );
}

export const splitAtCommas = splitterAt(',');
/** Where the comma is the decimal mark, programs write CSV with semicolons. */
export const splitAtSemicolons = splitterAt(';');
export const splitAtTabs = splitterAt('\t');
