import { formatBytes, formatNumber } from '../model/index.js';
import { ratio } from './distribution.js';
import type { StageMetrics } from './types.js';

/** A figure explains a stage's time if it changed by this factor. */
const TELLING_FACTOR = 1.25;

const LABELS = {
  inputBytes: 'input',
  rows: 'rows',
  tasks: 'tasks',
  tasksAtOnce: 'tasks at a time',
  hosts: 'hosts',
};

/** What can explain why a stage took longer in one run than in another. */
export type StageFigures = Partial<Record<keyof typeof LABELS, number>>;

export function figuresOf(stage: StageMetrics): StageFigures {
  return {
    inputBytes: stage.inputBytes,
    rows: stage.inputRecords,
    tasks: stage.taskCount,
    tasksAtOnce: ratio(stage.containerMs, stage.durationMs),
    hosts: new Set(stage.attempts.map(({ host }) => host).filter(Boolean)).size || undefined,
  };
}

/** Such as `hosts 12 -> 4`. */
export function changedFigures(earlier: StageFigures = {}, later: StageFigures = {}): string[] {
  return (Object.keys(LABELS) as (keyof StageFigures)[]).flatMap((name) => {
    const [before, after] = [earlier[name], later[name]];
    if (!before || !after || Math.max(before / after, after / before) < TELLING_FACTOR) return [];
    const format = name === 'inputBytes' ? formatBytes : formatNumber;
    return `${LABELS[name]} ${format(before)} -> ${format(after)}`;
  });
}
