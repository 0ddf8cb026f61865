import {
  costOf,
  maxOf,
  type QueryMetrics,
  ratio,
  type StageMetrics,
  stagesOf,
  workedSpanOf,
} from '../metrics/index.js';
import {
  type Cluster,
  type Forecast,
  findKey,
  kindOfChange,
  predict,
  type Setting,
  Settings,
} from '../tuning/index.js';
import type { Diagnosed, Finding, ScriptEffect } from './report.js';

/** What these save depends on a stage that has not run yet, not on how uneven the load was. */
const ADDS_A_STAGE = ['hive.optimize.skewjoin', 'hive.groupby.skewindata'];
/** No set of estimates is trusted to save more than this share. */
const MAX_SAVED = 0.9;

/**
 * The predictor covers the settings that it models. For each other finding, its own estimate is
 * taken as a share of what is left, so that two cures for one delay do not save it twice.
 */
export function effectOfScript(
  query: QueryMetrics,
  { settings, findings }: Diagnosed,
  cluster: Cluster,
): ScriptEffect | undefined {
  if (settings.length === 0 || query.status !== 'succeeded') return undefined;
  const { durationMs } = query;
  const gbHours = costOf(stagesOf(query))?.gbHours;
  const nameOf = ({ name }: Setting): string => findKey(name)?.name ?? name;
  const changes = Object.fromEntries(settings.map((setting) => [nameOf(setting), setting.value]));
  const forecast = predict(query, { changes, cluster });
  const ranWith = Settings.ofQuery(query, cluster);

  const left = { time: 1, cost: 1 };
  const shareLeft = (saved?: number, whole?: number): number =>
    1 - Math.min(MAX_SAVED, ratio(saved, whole) ?? 0);
  const unpredicted = new Set<string>();
  const helped: Finding[] = [];
  for (const finding of findings) {
    const { rule, gain, severity, explainedBy } = finding;
    const names = settings.filter(({ rules }) => rules.includes(rule)).map(nameOf);
    const kinds = names.map((name) => kindOfChange(name, ranWith));
    const isModelled = kinds.some((kind) => kind && kind !== 'container-size');
    if (kinds.length === 0 || isModelled || explainedBy || severity === 'low') continue;
    const resizes = kinds.includes('container-size');
    if (names.some((name) => ADDS_A_STAGE.includes(name)) || (!gain && !resizes)) {
      unpredicted.add(rule);
      continue;
    }
    helped.push(finding);
    left.time *= shareLeft(gain?.ms, durationMs);
    if (!resizes) left.cost *= shareLeft(gain?.gbHours, gbHours);
  }
  if (forecast.ms === 0 && forecast.gbHours === 0 && left.time === 1 && left.cost === 1)
    return undefined;
  const coarse = (value: number): number => Number(Math.max(0, value).toPrecision(2));
  return {
    durationMs:
      durationMs &&
      Math.max(
        coarse((durationMs + forecast.ms) * left.time),
        Math.min(durationMs, longestUntouched(forecast, helped)),
      ),
    gbHours: gbHours && coarse((gbHours + forecast.gbHours) * left.cost),
    unpredicted: [...unpredicted],
  };
}

/** The query cannot end sooner than a stage that no setting changes. */
function longestUntouched({ jobs }: Forecast, helped: Finding[]): number {
  const isHelped = ({ name, job }: StageMetrics): boolean =>
    helped.some(
      (finding) =>
        (finding.job ?? job.recorded.id) === job.recorded.id && (finding.stage ?? name) === name,
    );
  const untouched = jobs
    .flatMap(({ stages }) => stages)
    .filter(({ stage, ms }) => ms >= 0 && !isHelped(stage));
  return maxOf(untouched.map(({ stage }) => workedSpanOf(stage))) ?? 0;
}
