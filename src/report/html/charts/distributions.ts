import {
  maxOf,
  plural,
  type QueryMetrics,
  rankOf,
  type SkewMeasure,
  type StageMetrics,
  skewsOf,
  stagesOf,
  sumOf,
  type TaskMetrics,
} from '../../../diagnosis/api.js';
import type { Finding } from '../../../diagnosis/report.js';
import { type Content, markup as html } from '../../markup.js';
import { costliest, labelOf, severityAt } from '../stages.js';
import { axisOf, FORMATS, labels, type Unit, WIDTH } from './axis.js';
import { box, canvas, figure, path } from './drawing.js';

const STAGES = 3;
const BINS = 40;
const HEIGHT = 64;
/** Any values can be cut in two; the cut is shown where the groups are far apart. */
const MIN_RATIO = 2;
const MIN_IMBALANCE = 1.5;

const MEASURES: Record<
  SkewMeasure,
  [title: string, Unit, (task: TaskMetrics) => number | undefined]
> = {
  bytes: ['input', 'bytes', (task) => task.inputBytes],
  rows: ['input rows', 'count', (task) => task.inputRecords],
  time: ['working time', 'ms', (task) => task.workMs],
};

export function distributions(query: QueryMetrics, findings: Finding[]): Content {
  const listed = stagesOf(query).filter(({ tasks, isSample }) => tasks.length > 1 && !isSample);
  const concern = (stage: StageMetrics): number => rankOf(severityAt(stage, findings));
  const stages = costliest(listed, STAGES, concern);
  if (stages.length === 0) return undefined;
  const plots = stages.map((stage) => {
    const { bytes, rows } = skewsOf(stage);
    // Shuffled bytes are compressed, and a hot key compresses well.
    const hidesSkew = (rows?.imbalance ?? 0) > MIN_IMBALANCE * (bytes?.imbalance ?? 1);
    return [
      histogram(stage, hidesSkew || !stage.input?.max ? 'rows' : 'bytes'),
      histogram(stage, 'time'),
    ];
  });
  return figure(
    'Task sizes',
    [],
    html`<div class="pairs">${plots}</div>`,
    'The height of a bar is the square root of its number of tasks, so that a single task is visible.',
  );
}

function histogram(stage: StageMetrics, measure: SkewMeasure): Content {
  const [title, unit, read] = MEASURES[measure];
  const values = stage.tasks.map(read).filter((value) => value !== undefined);
  const largest = maxOf(values);
  if (!largest) return undefined;
  const skew = skewsOf(stage)[measure];
  const groups =
    skew && skew.ratio >= MIN_RATIO && skew.imbalance >= MIN_IMBALANCE ? skew : undefined;

  const [all, heavy] = [new Array<number>(BINS).fill(0), new Array<number>(BINS).fill(0)];
  for (const value of values) {
    const bin = Math.min(BINS - 1, Math.floor((value / largest) * BINS));
    for (const counts of groups && value >= groups.boundary ? [all, heavy] : [all])
      counts[bin] = (counts[bin] ?? 0) + 1;
  }
  const tallest = Math.max(...all);
  const bars = (counts: number[]): string[] =>
    counts.flatMap((count, bin) => {
      const height = Math.max(4, Math.round(HEIGHT * Math.sqrt(count / tallest)));
      return count > 0
        ? box((bin * WIDTH) / BINS, ((bin + 0.88) * WIDTH) / BINS, HEIGHT - height, height)
        : [];
    });
  const key = (className: string, name: string, count: number, mean: number): Content =>
    html`<span><i class="${className}"></i>${name}${plural(count, 'task')}, avg ${FORMATS[unit](mean)}</span>`;
  const legend = groups
    ? [
        key('main', 'Group A: ', groups.light.count, groups.light.mean),
        key('hot', 'Group B: ', groups.heavy.count, groups.heavy.mean),
      ]
    : key('main', '', values.length, (sumOf(values) ?? 0) / values.length);
  const label = `${labelOf(stage)}: ${title}`;
  const shapes = [
    path('grid', [`M0 ${HEIGHT}H${WIDTH}`]),
    path('main', bars(all)),
    path('hot', bars(heavy)),
  ];
  return html`<div><h4>${label}</h4><div class="legend">${legend}</div>${canvas(label, HEIGHT, shapes)}${labels(axisOf(largest, unit, 5), 'left')}</div>`;
}
