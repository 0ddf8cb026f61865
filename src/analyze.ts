import { type ConfigOptions, configure } from './config/configure.js';
import { type DiagnoseOptions, diagnose } from './diagnosis/diagnose.js';
import type { Analysis, Report } from './diagnosis/report.js';
import type { JvmRole } from './model/index.js';
import { type Loaded, loadModel } from './readers/load.js';
import type { Source } from './sources/source.js';
import { findKey } from './tuning/index.js';

/** A file, folder, glob, archive, URL or `-`; or bytes from elsewhere. */
export type InputSpec = string | Source;

export interface LoadOptions {
  /** Whose GC logs these are, where they do not say. */
  jvm?: JvmRole;
  /** Called before each file is read. */
  onInput?(path: string): void;
}

export type AnalyzeOptions = ConfigOptions & LoadOptions & DiagnoseOptions;

/** Reads the inputs into the model, without judging them. */
export async function load(
  inputs: InputSpec[],
  { jvm, onInput }: LoadOptions = {},
): Promise<Loaded> {
  const loaded = await loadModel(inputs, { settingName: (name) => findKey(name)?.name, onInput });
  for (const each of loaded.model.jvms) each.role ??= jvm;
  return loaded;
}

export async function analyzeWithModel(
  inputs: InputSpec[],
  options: AnalyzeOptions = {},
): Promise<Analysis> {
  const { policyFor } = await configure(options);
  const loaded = await load(inputs, options);
  return { report: diagnose(loaded, policyFor, options), model: loaded.model };
}

/** Reads the inputs and judges them. What could not be read is listed in the report's `inputs`. */
export async function analyze(inputs: InputSpec[], options: AnalyzeOptions = {}): Promise<Report> {
  return (await analyzeWithModel(inputs, options)).report;
}
