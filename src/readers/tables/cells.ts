/** The cells of a row of DESCRIBE, in any of the forms that the CLI and Beeline print. */
export function cellsOf(line: string, isCsv: boolean): string[] {
  return split(line, isCsv)
    .map((cell) => cell.trim())
    .map((cell) => (cell === 'NULL' ? '' : cell));
}

function split(line: string, isCsv: boolean): string[] {
  const text = line.trim();
  if (text.startsWith('|')) return text.slice(1).split('|');
  if (text.startsWith("'")) return text.slice(1, -1).split(/'[,\t]'/);
  if (line.includes('\t')) return line.split('\t');
  if (isCsv)
    return [...`,${line}`.matchAll(/,(?:"([^"]*)"|([^,]*))/g)].map(
      (cell) => cell[1] ?? cell[2] ?? '',
    );
  // Pasting turns tabs into spaces, and sometimes into just one.
  const cells = text.split(/ {2,}/);
  if (cells.length > 1 || text.startsWith('#')) return cells;
  return /^([A-Z][\w ]{0,30}:|\S+) ?(.*?)(?: NULL){0,2}$/.exec(text)?.slice(1) ?? [];
}
