import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Step, StepResult } from '../../collect/steps.js';
import { tableNamedBy } from '../../collect/table-name.js';
import { formatDuration, SECOND } from '../../model/index.js';
import { UserError } from '../../model/user-error.js';
import { addConfigOptions, addPlatformOptions } from '../inputs.js';
import { writeOutput } from '../output.js';
import { addReportOptions } from '../report.js';
import { complain, showProgress } from '../terminal.js';
import { type AnalyzeFlags, failOnOption, runAnalyze } from './analyze.js';

interface Flags extends AnalyzeFlags {
  beeline: string;
  timeout?: number;
  dryRun?: boolean;
}

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 24 * 3600;

const EXAMPLES = `
It only reads: of the query's statement it runs nothing but EXPLAIN.

Examples:
  hive-doctor collect application_1700000000000_0042 --beeline 'beeline -u URL' -o evidence
  hive-doctor collect console.txt --beeline 'beeline -u URL -n ann -w password.txt' -o evidence
  hive-doctor collect nightly.hql --beeline 'beeline -u URL --hivevar day=2026-01-01' -o review
  hive-doctor collect sales.orders --beeline 'beeline -u URL' -o evidence`;

export function addCollect(program: Command): void {
  const command = program
    .command('collect')
    .description(
      'fetch the evidence on a run or table with beeline, yarn and hadoop, and diagnose it',
    )
    .argument(
      '<id|file|table>',
      'a query, application, job or DAG id; a console; a script; or db.table',
    )
    .option('--beeline <command>', 'the command that connects to Hive', 'beeline')
    .option('-o, --output <folder>', 'the folder to write (default: evidence-ID)')
    .option('--dry-run', 'print what it would run, and run nothing')
    .option(
      '--timeout <seconds>',
      `the time limit of each step (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      parseSeconds,
    )
    .addOption(failOnOption())
    .addHelpText('after', EXAMPLES);
  addPlatformOptions(addConfigOptions(addReportOptions(command))).action(run);
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS))
    throw new InvalidArgumentError('Expected a number of seconds, up to one day.');
  return Number(text);
}

async function run(
  target: string,
  { output, dryRun, beeline, timeout, ...flags }: Flags,
): Promise<void> {
  // The list of processes shows this in place of the arguments, which may hold a password.
  process.title = 'hive-doctor collect';
  const stem = basename(target)
    .replace(/\.\w+$/, '')
    .replace(/^-$/, 'stdin');
  const folder = output ?? `evidence-${tableNamedBy(target) ?? stem}`;
  if (folder === '-') throw new UserError('collect writes a folder, so -o needs its name');
  const seconds = timeout ?? (Number(process.env.HIVE_DOCTOR_TIMEOUT) || DEFAULT_TIMEOUT_SECONDS);
  const { collect } = await import('../../collect/collect.js');
  const planned: string[] = [];
  let [count, ticking]: [number, NodeJS.Timeout?] = [0];
  const onStart = ({ name }: Step): void => {
    const [number, startMs] = [++count, Date.now()];
    const tick = (): void =>
      showProgress('Step', number, `${name} (${formatDuration(Date.now() - startMs)})`);
    ticking = setInterval(tick, SECOND / 2).unref();
  };
  const onEnd = (result: StepResult): void => {
    clearInterval(ticking);
    if (result.outcome === 'planned') planned.push(`# ${result.name}\n${result.command}\n\n`);
    else complain(describe(result));
  };
  await collect(target, { beeline, folder, dryRun, timeoutMs: seconds * SECOND, onStart, onEnd });
  if (dryRun)
    return writeOutput([
      ...planned,
      '# Their answers decide which steps are needed, and may add more of the same kinds.\n',
    ]);
  complain(`The evidence is in ${folder}`);
  await runAnalyze([folder], { ...flags, isCollected: true });
}

function describe({ name, tool, outcome, ms, reason }: StepResult): string {
  if (outcome === 'failed') return `${name}: FAILED: ${reason}`;
  return `${name}: ${outcome === 'none' ? 'none' : 'done'} (${tool}, ${formatDuration(ms)})`;
}
