import type { Command } from 'commander';
import { loadBatch } from '../../analyze.js';
import { configure } from '../../config/configure.js';
import { diagnose } from '../../diagnosis/diagnose.js';
import type { Analysis } from '../../diagnosis/report.js';
import { UserError } from '../../model/user-error.js';
import { jsonPieces } from '../../report/json-pieces.js';
import { exitCodeWithoutGate } from '../exit-code.js';
import { addInputOptions, analyzeOptions, type InputFlags } from '../inputs.js';
import { writeOutput } from '../output.js';
import { reportProblems } from '../problems.js';
import { formatOption } from '../report.js';
import { terminalStyle } from '../terminal.js';

interface Flags extends InputFlags {
  format: 'text' | 'json';
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('show what changed between two runs of a query')
    .argument('<before>', 'the earlier run: a file, folder, quoted glob, archive, URL or -')
    .argument('<after>', 'the later run')
    .addOption(formatOption(['text', 'json']));
  addInputOptions(command).action(run);
}

async function run(before: string, after: string, flags: Flags): Promise<void> {
  if (before === '-' && after === '-') throw new UserError('only one run can come from stdin');
  const options = analyzeOptions(flags);
  const { policyFor } = await configure(options);
  const analyse = async (input: string): Promise<Analysis> => {
    const loaded = await loadBatch([input], options);
    const analysis = { ...loaded, report: diagnose(loaded, policyFor, options) };
    reportProblems(analysis, flags);
    if (loaded.model.queries.length === 0)
      throw new UserError(`${input} holds no query to compare`);
    return analysis;
  };
  const sides = { before: await analyse(before), after: await analyse(after) };

  const { compareRuns } = await import('../../compare/compare.js');
  const comparison = compareRuns(sides, policyFor().stakes.noise);
  if (comparison.queries.length === 0)
    throw new UserError('the two inputs have no query in common: give two runs of the same query');
  const { renderComparison } = await import('../../report/text/comparison.js');
  await writeOutput(
    flags.format === 'json'
      ? jsonPieces(comparison)
      : renderComparison(comparison, terminalStyle(flags.output)),
    flags.output,
  );
  process.exitCode = Math.max(
    ...[sides.before, sides.after].map(({ report }) => exitCodeWithoutGate(report)),
  );
}
