import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { loadBatch } from '../analyze.js';
import { applicationIn, applicationsOf, isQueryId } from '../model/ids.js';
import { type Metastore, plural, type Query } from '../model/index.js';
import { applicationOf } from '../model/job.js';
import { MIB } from '../model/units.js';
import { UserError } from '../model/user-error.js';
import { redact } from '../secrets/redact.js';
import { Allowance } from '../sources/allowance.js';
import { findSources, SourceState } from '../sources/find.js';
import { scratchFolder } from '../sources/programs/scratch.js';
import { memorySource, type Source } from '../sources/source.js';
import { unpack } from '../sources/unpack.js';
import { readWhole } from '../sources/whole.js';
import { Beeline } from './beeline.js';
import { BeelineCommand } from './beeline-command.js';
import { Cluster } from './cluster.js';
import type { Context } from './context.js';
import { Evidence } from './evidence.js';
import { Folder } from './folder.js';
import { keptLogs } from './logs.js';
import { fetchPlans } from './plans.js';
import { fetchRuns, MAX_RUNS } from './runs.js';
import { fetchSettings, type ServerSettings } from './settings.js';
import { runStatements, scriptStatements } from './statements.js';
import { type StepOptions, Steps } from './steps.js';
import { tableNamedBy } from './table-name.js';
import { fetchTables } from './tables.js';
import { fetchLocks, fetchTransactionsOn } from './transactions.js';

const MAX_FILE_BYTES = 256 * MIB;

export interface CollectOptions extends StepOptions {
  /** The command that connects to Hive, as typed. */
  beeline: string;
  folder: string;
}

/** Gathers the evidence on an id, a table or what a file holds, into a folder that is itself an input. */
export async function collect(target: string, options: CollectOptions): Promise<void> {
  const command = new BeelineCommand(options.beeline);
  const hide = (text: string): string => command.hide(text);
  const scratch = scratchFolder();
  try {
    const context = {
      folder: new Folder(options.folder, hide),
      steps: new Steps(options, hide),
      beeline: new Beeline(command, scratch.path),
      cluster: new Cluster(),
      evidence: new Evidence(scratch.path),
    };
    const table = tableNamedBy(target);
    await (table ? gatherOnTable(table, context) : gather(target, context));
  } finally {
    scratch.remove();
  }
}

async function gather(target: string, context: Context): Promise<void> {
  const { steps, evidence, folder, beeline } = context;
  const { dryRun } = steps.options;
  const script = await readTarget(target, context);
  const site = await fetchSite(context);
  const logs = script ? new Map<string, string[]>() : await fetchRuns(context);
  const locks = script ? undefined : await fetchLocks(context);
  const queries = await evidence.queries();
  if (!dryRun) {
    if (queries.length === 0) throw new UserError(describeNothing(target));
    if (script) await folder.write(script.name, redact(script.text));
    else await saveRuns(context, queries, logs);
    if (site) await folder.write('settings.txt', site.listing);
    if (locks) await saveTransactions(context, locks);
  }
  if (!script && queries.length > MAX_RUNS) return;
  const statements = script
    ? scriptStatements(queries, script.text, beeline.command.variables)
    : await runStatements(
        dryRun && queries.length === 0 ? [UNKNOWN] : queries,
        [...logs.values()].flat(),
      );
  if (statements.length === 0)
    steps.skip({ name: 'Plans and tables' }, "no input has the query's text");
  const { plans, tables } = await fetchPlans(context, statements, site?.known ?? new Map());
  if (plans.length > 0) await folder.write('plans.txt', plans);
  await fetchTables(context, tables);
}

async function gatherOnTable(table: string, context: Context): Promise<void> {
  const site = await fetchSite(context);
  const shown = await fetchTransactionsOn(context, table);
  const isDescribed = await fetchTables(context, [table]);
  if (context.steps.options.dryRun) return;
  // A table that is locked cannot be described, and then its locks are the answer.
  if (!isDescribed && !shown?.locks?.length) throw new UserError(describeNothing(table));
  if (site) await context.folder.write('settings.txt', site.listing);
  if (shown) await saveTransactions(context, shown);
}

async function fetchSite(context: Context): Promise<ServerSettings | undefined> {
  const { steps, cluster } = context;
  for (const problem of await cluster.readFiles()) steps.skip({ name: 'Site files' }, problem);
  return fetchSettings(context);
}

async function saveTransactions({ folder }: Context, metastore: Metastore): Promise<void> {
  await folder.write('transactions.json', JSON.stringify({ modelVersion: 1, metastore }, null, 2));
}

function describeNothing(target: string): string {
  const nothing = `found nothing of ${target}: the lines above say where it was looked for`;
  return isQueryId(target)
    ? `${nothing}. A statement that started no job may be only in the log of HiveServer2: hive-doctor hiveserver2.log --query ${target}`
    : nothing;
}

/** Stands in a dry run for the query that only the cluster can name. */
const UNKNOWN: Query = { id: 'the query', text: 'SELECT its_columns FROM its_tables', jobs: [] };

async function saveRuns(
  { evidence, folder }: Context,
  queries: Query[],
  logs: Map<string, string[]>,
): Promise<void> {
  await folder.write('run.json', await evidence.document());
  for (const [id, files] of logs) {
    const jobs = queries.flatMap((query) => query.jobs).filter((job) => applicationOf(job) === id);
    if (files.length > 0) await folder.write(`${id}.log`, keptLogs(files, jobs));
  }
}

/** Notes the ids that are wanted. Gives the text if the target is a script. */
async function readTarget(
  target: string,
  { evidence, folder }: Context,
): Promise<{ name: string; text: string } | undefined> {
  const isPiped = target === '-';
  if (!isPiped && (!existsSync(target) || statSync(target).isDirectory())) {
    if (!isQueryId(target) && !applicationIn(target))
      throw new UserError(
        `${target} is neither a file nor the id of a query, application, job or DAG. For a table, give db.table, or '\`db\`.\`log\`' if it looks like a file's name`,
      );
    evidence.wanted.add(target);
    return undefined;
  }
  if (!isPiped && resolve(dirname(target)) === resolve(folder.path))
    throw new UserError(`${target} is in the folder that is to be written: give another folder`);
  // It may be a pipe, which can be read only once.
  const { value: given } = (await findSources(
    target,
    new SourceState(),
  ).next()) as IteratorYieldResult<Source>;
  const opened = await unpack(given, new Allowance());
  const bytes = await readWhole(opened.chunks, MAX_FILE_BYTES).finally(opened.close);
  const source = memorySource(given.path, bytes);
  const { model, inputs } = await loadBatch([source]);
  if (model.queries.length === 0)
    throw new UserError(`${target}: ${inputs[0]?.problems[0] ?? 'it holds no query'}`);
  const isScript = model.queries.every(({ script, setLines }) => script ?? setLines);
  if (!isScript && model.queries.length > MAX_RUNS)
    throw new UserError(
      `${target} holds ${plural(model.queries.length, 'query', 'queries')}: give the id of one`,
    );
  evidence.add(source);
  for (const query of model.queries) {
    const jobs = query.jobs.flatMap(({ id }) => id ?? []);
    // An old Beeline names only the Tez session, and the query gets its real id from the history.
    const others = isQueryId(query.id) ? [] : jobs.length > 0 ? jobs : applicationsOf(query);
    for (const id of [query.id, ...others]) evidence.wanted.add(id);
  }
  const name = `${basename(target).replace(/\..*$/, '').replace(/^\W+/, '') || 'script'}.hql`;
  return isScript ? { name, text: bytes.toString() } : undefined;
}
