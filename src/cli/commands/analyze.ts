import { fstatSync } from 'node:fs';
import { type Command, type CommandOptions, Option } from 'commander';
import { analyzeWithModel } from '../../analyze.js';
import { SEVERITIES } from '../../diagnosis/api.js';
import type { FailOn } from '../../diagnosis/gate.js';
import { UserError } from '../../model/user-error.js';
import { isStore } from '../../sources/store-marker.js';
import { exitCodeOfReport } from '../exit-code.js';
import { addFilterOptions, checkSelection, type FilterFlags, selectionOf } from '../filters.js';
import {
  addInputOptions,
  addStoreOption,
  analyzeOptions,
  INPUT_HELP,
  type InputFlags,
  inputsOrStdin,
} from '../inputs.js';
import { reportProblems } from '../problems.js';
import { addReportOptions, type ReportFlags, writeReport } from '../report.js';

export interface AnalyzeFlags extends InputFlags, ReportFlags, FilterFlags {
  failOn: FailOn;
  baseline?: string;
  updateBaseline?: boolean;
}

const EXAMPLES = `
Examples:
  hive-doctor job.jhist gc.log --format html -o report.html
  yarn logs -applicationId application_1700000000000_0042 | hive-doctor
  hive-doctor history/ --since 7d --queue etl --top 5
  hive-doctor history/ --store runs/ --status failed
  hive-doctor nightly/ --fail-on severe --baseline baseline.json`;

export function addAnalyze(program: Command, options: CommandOptions): void {
  const command = program
    .command('analyze', options)
    .description('diagnose histories and logs (the default command)')
    .argument('[input...]', INPUT_HELP)
    .addHelpText('after', EXAMPLES)
    .action(runAnalyze);
  addInputOptions(addReportOptions(command))
    .optionsGroup('The gate:')
    .addOption(failOnOption())
    .option(
      '--baseline <file>',
      'known findings, and the queries to expect with what they usually take',
    )
    .option('--update-baseline', "write this run's queries and findings to the baseline");
  addStoreOption(addFilterOptions(command.optionsGroup('Many queries:')));
}

export function failOnOption(): Option {
  return new Option('--fail-on <severity>', 'exit 1 on a finding of this severity or higher')
    .choices([...SEVERITIES.slice(1), 'never'])
    .default('critical');
}

/** With nothing piped in, `--store` alone reports what it holds. An empty pipe must not pass for that. */
function inputsOf(inputs: string[], { store }: AnalyzeFlags): string[] {
  const isStoreAlone = inputs.length === 0 && isStore(store) && fstatSync(0).isCharacterDevice();
  return isStoreAlone ? [store] : inputsOrStdin(inputs);
}

/** A baseline needs the time account of every run. */
function showsFew({ format, verbose, baseline }: AnalyzeFlags): boolean {
  return !baseline && (format === 'csv' || (format === 'text' && !verbose));
}

export async function runAnalyze(inputs: string[], flags: AnalyzeFlags): Promise<void> {
  if (flags.updateBaseline && !flags.baseline)
    throw new UserError('--update-baseline needs --baseline FILE');
  const specs = inputsOf(inputs, flags);
  if (flags.baseline && specs.some(isStore))
    throw new UserError('--baseline needs the histories or logs of the runs, and not a store');
  const applyBaseline = flags.baseline
    ? (await import('../baseline.js')).openBaseline(
        flags.baseline,
        !!flags.updateBaseline,
        selectionOf(flags),
      )
    : undefined;
  const analysis = await analyzeWithModel(specs, {
    ...analyzeOptions(flags),
    ...selectionOf(flags),
    showsFew: showsFew(flags),
  });
  const { report } = analysis;
  reportProblems(analysis, flags);
  checkSelection(analysis, analysis.policyFor().ruleIds, flags);
  const saveBaseline = applyBaseline?.(analysis);
  await writeReport(analysis, flags, flags.failOn);
  // Last, so that whatever goes wrong leaves the baseline as it was.
  await saveBaseline?.();
  process.exitCode = exitCodeOfReport(report, flags.failOn);
}
