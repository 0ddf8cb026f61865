import { type ConfigOptions, type Configured, configure } from './config/configure.js';
import { FOR_READERS } from './config/for-readers.js';
import { type DiagnoseOptions, diagnose } from './diagnosis/diagnose.js';
import type { History } from './diagnosis/history.js';
import type { Analysis, Report } from './diagnosis/report.js';
import { Runs } from './diagnosis/runs.js';
import type { JvmRole } from './model/index.js';
import { UserError } from './model/user-error.js';
import { type Loaded, loadModel } from './readers/load.js';
import type { ReadingCache } from './readers/reading.js';
import type { Source } from './sources/source.js';
import { isStore } from './sources/store-marker.js';
import { threadsToJudge } from './threads/count.js';
import type { VerdictCache } from './threads/kept-verdicts.js';
import { readsAhead } from './threads/read-ahead.js';
import { withSiteSettings } from './tuning/site/beside-runs.js';

/** A file, folder, glob, archive, URL or `-`; or bytes from elsewhere. */
export type InputSpec = string | Source;

export interface LoadOptions {
  /** Whose GC logs these are, where they do not say. */
  jvm?: JvmRole;
  /** How many threads read and judge. By default the size of the input decides, up to 4. */
  threads?: number;
  /** Called for each file that is read. */
  onInput?(path: string): void;
}

export type AnalyzeOptions = ConfigOptions &
  LoadOptions &
  DiagnoseOptions & {
    /** A folder that keeps each run's summary and findings, and supplies those of earlier runs. */
    store?: string;
  };

export interface BatchOptions extends AnalyzeOptions {
  /** The details of only a few runs will be looked at, so those of a large batch are made on demand. */
  showsFew?: boolean;
}

/** In a smaller batch, judging the runs that are shown twice costs more than it saves. */
const BRIEF_FROM = 100;

export async function loadBatch(
  inputs: (InputSpec | AsyncIterable<Source>)[],
  { jvm, threads, onInput }: LoadOptions = {},
  cache?: ReadingCache,
): Promise<Loaded> {
  const ahead = readsAhead(threads, onInput);
  const { model, ...rest } = await loadModel(inputs, {
    ...FOR_READERS,
    onInput,
    cache,
    ahead,
  });
  const jvms = model.jvms.map((each) => ({ ...each, role: each.role ?? jvm }));
  return withSiteSettings({ ...rest, model: { ...model, jvms } });
}

/** Reads the inputs into the model, with all tasks, and does not judge them. */
export async function load(
  specs: InputSpec[],
  options?: LoadOptions,
): Promise<Pick<Loaded, 'model' | 'inputs'>> {
  const { model, inputs, withTasks } = await loadBatch(specs, options);
  return { model: { ...model, queries: model.queries.map(withTasks) }, inputs };
}

export async function analyzeWithModel(
  inputs: InputSpec[],
  options: BatchOptions = {},
): Promise<Analysis & Pick<Configured, 'policyFor'>> {
  const configured = await configure(options);
  const { policyFor } = configured;
  if (options.store !== undefined || inputs.some(isStore))
    return { ...(await analyzeWithStores(inputs, configured, options)), policyFor };
  const loaded = await loadBatch(inputs, options);
  return { ...loaded, policyFor, report: await judgeBatch(loaded, configured, options) };
}

async function analyzeWithStores(
  inputs: InputSpec[],
  configured: Configured,
  options: AnalyzeOptions,
): Promise<Analysis> {
  const { inputsOf, openStores, outlinesOf } = await import('./store/stores.js');
  const { StoredHistory } = await import('./store/history.js');
  const { Cache } = await import('./store/cache.js');
  const stores = openStores(inputs.filter(isStore), options.store);
  const others = inputs.filter((input) => !isStore(input));
  const paths = others.filter((input) => typeof input === 'string');
  const cache = stores.kept && new Cache(stores.kept, paths);
  const loaded = await loadBatch(others, options, cache);
  const { model } = loaded;
  loaded.inputs.push(...inputsOf(stores));
  const history = new StoredHistory(stores, model.queries, options);
  const report = await judgeBatch(loaded, configured, options, history, cache);
  if (others.length === 0 && stores.reported.length > 0 && !history.past.some((run) => run.report))
    throw new UserError('the store holds no run of that period');
  await history.save();
  return {
    ...loaded,
    model: { ...model, queries: [...model.queries, ...outlinesOf(history)] },
    report,
  };
}

async function judgeBatch(
  loaded: Loaded,
  configured: Configured,
  options: BatchOptions,
  history?: History,
  cache?: VerdictCache,
): Promise<Report> {
  const { policyFor } = configured;
  const { queries } = loaded.model;
  const isBrief = options.showsFew && queries.length >= BRIEF_FROM;
  const runs = new Runs(loaded, policyFor, history, isBrief);
  // Also in one thread, a large batch gains from having its full reports packed.
  const gains =
    cache || (loaded.packed && !isBrief) || threadsToJudge(queries, options.threads) > 1;
  if (queries.length > 1 && gains)
    await (await import('./threads/judge-ahead.js')).judgeAhead(runs, configured, options, cache);
  return diagnose(loaded, policyFor, options, runs);
}

/** Reads the inputs and judges them. What could not be read is listed in the report's `inputs`. */
export async function analyze(inputs: InputSpec[], options: AnalyzeOptions = {}): Promise<Report> {
  return (await analyzeWithModel(inputs, options)).report;
}
