import type { Command } from 'commander';
import { addInputOptions, collect, INPUT_HELP } from '../inputs.js';
import { formatOption } from '../report.js';
import type { WhatIfFlags } from '../what-if.js';

const EXAMPLES = `
Examples:
  hive-doctor what-if job.jhist --set mapreduce.job.reduces=20
  hive-doctor what-if history.txt --set tez.grouping.min-size=268435456 --set cluster.slots=200`;

export function addWhatIf(program: Command): void {
  const command = program
    .command('what-if')
    .description('predict tasks, duration and cost under other settings')
    .argument('[input...]', INPUT_HELP)
    .requiredOption(
      '--set <key=value>',
      'a setting to change, or cluster.slots or cluster.workerNodes; may be repeated',
      collect,
    )
    .addOption(formatOption(['text', 'json']))
    .addHelpText('after', EXAMPLES);
  addInputOptions(command).action(async (inputs: string[], flags: WhatIfFlags) => {
    const { runWhatIf } = await import('../what-if.js');
    await runWhatIf(inputs, flags);
  });
}
