import { existsSync, readFileSync, statSync } from 'node:fs';
import { entriesOf, markFindings } from '../diagnosis/baseline.js';
import { isOfOneRun } from '../diagnosis/baseline-subjects.js';
import type { Analysis, BaselineEntry } from '../diagnosis/report.js';
import { plural } from '../model/index.js';
import { UserError } from '../model/user-error.js';
import { formatBaseline, parseBaseline } from '../report/baseline-file.js';
import { faultsOf } from '../report/summary.js';
import { writeOutput } from './output.js';
import { complain } from './terminal.js';

type Save = () => Promise<void>;

/**
 * Reads the file now, so that a mistake in it does not waste a long run, and returns what
 * applies it to the run's result. A file that is no baseline is never overwritten.
 */
export function openBaseline(
  path: string,
  update: boolean,
): (analysis: Analysis) => Save | undefined {
  if (!update && !existsSync(path))
    throw new UserError(`${path}: no such baseline; --update-baseline writes one`);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${path}: not a baseline: it is a folder`);
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const known = text.trim() === '' ? [] : parseBaseline(text, path);
  return (analysis) => {
    if (update && faultsOf(analysis.report).length > 0)
      throw new UserError(`${path} was not updated, because findings may be missing from this run`);
    const entries = update ? entriesOf(analysis, known) : known;
    analysis.report.baseline = { path, stale: markFindings(analysis, entries) };
    return update ? () => save(entries, path) : undefined;
  };
}

async function save(entries: BaselineEntry[], path: string): Promise<void> {
  await writeOutput(formatBaseline(entries), path);
  complain(`wrote ${plural(entries.length, 'finding')} to ${path}`);
  const unnamed = entries.filter(({ subject }) => isOfOneRun(subject));
  if (unnamed.length > 0)
    complain(
      `${plural(unnamed.length, 'finding is', 'findings are')} accepted for this run only, because the input does not show which query ran: add the query's script or history to the input`,
    );
}
