import { loadBatch } from '../analyze.js';
import { commandLine } from '../model/shell.js';
import { wholeLines } from '../readers/lines.js';
import { redact } from '../secrets/redact.js';
import { listCommand, literal } from '../sources/programs/hadoop-fs.js';
import { Program } from '../sources/programs/program.js';
import { memorySource } from '../sources/source.js';
import { quoteTable } from '../sql/index.js';
import type { Context } from './context.js';
import { namingLock, SHORT_WAIT } from './locks.js';

/** A line of `-ls`, or of `-count`. */
const ENTRY = /^(?:[-d][-rwxtT]{9}\+? | *\d+ +\d+ +\d+ ).*\n/gm;

/** Saves the description of each table, and a listing of its files. Says whether any was described. */
export async function fetchTables(context: Context, names: string[]): Promise<boolean> {
  const { steps, beeline, folder } = context;
  if (names.length === 0) return false;
  const script = names.map((name) => `DESCRIBE FORMATTED ${quoteTable(name)}`);
  const whole = [...SHORT_WAIT, ...script];
  const step = {
    name: 'Descriptions of the tables',
    tool: 'beeline',
    command: beeline.describe(whole),
  };
  const described = await steps.run(step, async () => {
    const session = await beeline.run(whole);
    const answers = session.answers.slice(SHORT_WAIT.length);
    const texts = answers.map(({ rows }, index) =>
      rows.includes('# Detailed Table')
        ? `hive> ${script[index]};\n${withoutSecrets(rows)}\n\n`
        : '',
    );
    if (!texts.some(Boolean) && !answers.some(({ error }) => error)) throw session.failure();
    for (const [index, { error = 'beeline printed none' }] of answers.entries())
      if (!texts[index]) steps.skip({ name: `Description of ${names[index]}` }, namingLock(error));
    return texts.filter(Boolean);
  });
  if (steps.options.dryRun) await fetchListing(context, ['LOCATIONS']);
  if (!described?.length) return false;
  const text = described.join('');
  await folder.write('tables.txt', text);
  const { model } = await loadBatch([memorySource('tables', text)]);
  const locations = model.tables.flatMap(({ location = '' }) =>
    /^\w+:\/(?!.*\*\*\*)/.test(location) ? literal(location) : [],
  );
  if (locations.length > 0) await fetchListing(context, [...new Set(locations)]);
  return true;
}

/** A table over a database or a queue has its login among its properties, each a name and a value. */
function withoutSecrets(rows: string): string {
  return redact(
    rows.replace(
      /^(\s*\t[\w.-]*(?:password|passwd|secret|token|credential|jaas|\.key)[\w.-]* *\t).*/gim,
      '$1***',
    ),
  );
}

/** A part of a listing would give wrong sizes, so where it fails only totals are asked for. */
async function fetchListing({ steps, folder }: Context, locations: string[]): Promise<void> {
  const fetch = (name: string, words: string[]): Promise<string | undefined> =>
    steps.run({ name, tool: 'hadoop', command: commandLine(words) }, async () => {
      const program = new Program(words);
      let hasEntries = false;
      async function* entries(): AsyncGenerator<string> {
        for await (const piece of wholeLines(program.output())) {
          const lines = piece.toString().match(ENTRY)?.join('') ?? '';
          if (lines) steps.answered('hadoop');
          hasEntries ||= lines !== '';
          yield lines;
        }
        if (program.exitCode && !hasEntries) throw program.failure();
      }
      const file = await folder.write('files.txt', entries());
      if (!hasEntries) return folder.remove('files.txt');
      if (program.exitCode) steps.skip({ name: `${name}, in part` }, program.failure().message);
      return file;
    });
  await fetch('Files of the tables', listCommand(locations));
  if (steps.results.at(-1)?.reason?.endsWith('(--timeout)'))
    await fetch('File counts of the tables', ['hadoop', 'fs', '-count', ...locations]);
}
