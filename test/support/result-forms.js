const framed = (row) => `| ${row.map((cell) => cell.padEnd(12)).join(' | ')} |`;
const joined = (separator) => (rows) => rows.map((row) => row.join(separator)).join('\n');
const quoted = (separator) => (rows) =>
  joined(separator)(rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`)));

/** The rows of a result, header first, as Hive's clients print them and as people paste them. */
export const RESULT_FORMS = {
  table: ([header, ...rows]) =>
    ['+---+', framed(header), '+---+', ...rows.map(framed), '+---+', '2 rows selected'].join('\n'),
  tsv2: joined('\t'),
  csv2: joined(','),
  dsv: joined('|'),
  csv: (rows) => rows.map((row) => `'${row.join("','")}'`).join('\n'),
  'CSV with quotes': quoted(','),
  'TSV with quotes': quoted('\t'),
  'CSV with semicolons': joined(';'),
  'CSV with quotes and semicolons': quoted(';'),
  vertical: ([header, ...rows]) =>
    rows.map((row) => row.map((cell, at) => `${header[at]}  ${cell}\n`).join('')).join('\n'),
  'no header': ([, ...rows]) => joined('\t')(rows),
  'a frame after grep': ([, ...rows]) => rows.map(framed).join('\n'),
  'tabs as spaces': joined('    '),
  'tabs as one space': joined(' '),
};
