/** Outside code, `<` would open a tag and `*` an emphasis. */
export const prose = (text) =>
  text.replace(/(`[^`]*`)|[<*]/g, (found, code) => code ?? `\\${found}`);

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}
