import { createInterface } from 'node:readline';
import type { LoadOptions } from '../analyze.js';
import { loadBatch } from '../analyze.js';
import { Parts } from '../join/parts.js';
import { messageOf } from '../model/user-error.js';
import type { Loaded } from '../readers/load.js';
import { linesOf } from '../report/model.js';
import { redact } from '../secrets/redact.js';
import { refuseToReplaceRead } from './overwrite.js';
import { describeProblems } from './problems.js';
import { clearProgress, complain } from './terminal.js';

/**
 * Reads one path at a time, so that any number of them fit in memory. One broken file must not
 * fail a job on the cluster: its line says so, and fails the `analyze` that reads it.
 */
export async function* jobLines(
  paths: NodeJS.ReadableStream,
  options: LoadOptions,
  output?: string,
): AsyncGenerator<string> {
  for await (const line of createInterface({ input: paths })) {
    // Hadoop Streaming puts a key and a tab before the path.
    const path = line.trim().split('\t').at(-1);
    if (!path) continue;
    const loaded = await loadBatch([path], options).catch((error) => unreadable(path, error));
    clearProgress();
    refuseToReplaceRead(loaded.inputs, output);
    describeProblems(loaded.inputs, false).forEach(complain);
    yield* linesOf(loaded);
  }
}

function unreadable(path: string, error: unknown): Loaded {
  const problem = redact(messageOf(error).replace(`${path}: `, ''));
  return {
    ...new Parts().join(),
    inputs: [{ path: redact(path), problems: [problem], outcome: 'rejected' }],
  };
}
