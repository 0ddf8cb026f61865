import { type Attempt, groupBy, maxOf, minOf, type StageMetrics } from '../../../diagnosis/api.js';
import type { Content } from '../../markup.js';
import { box, path } from './drawing.js';

const ROWS = 24;
const MIN_HEIGHT = 28;
/** More marks than this could not be told apart. */
const MARKS = 500;

/** From a time to its place. No time means the end. */
export type Scale = (ms?: number) => number;

export function isOneBar({ isSample, attempts }: StageMetrics): boolean {
  return isSample || attempts.every(({ startMs }) => startMs === undefined);
}

export function sharesRows(stage: StageMetrics): boolean {
  return !isOneBar(stage) && stage.attempts.length > ROWS;
}

export function hasFailed({ status }: Attempt): boolean {
  return status === 'failed';
}

/** A stage's attempts by their start. `critical` holds the attempts and stages on the path. */
export function lane(
  stage: StageMetrics,
  x: Scale,
  critical: Set<unknown>,
): { height: number; shapes: Content } {
  if (isOneBar(stage)) {
    const span = box(x(stage.startMs), x(stage.finishMs), 9, 10);
    return { height: MIN_HEIGHT, shapes: path(critical.has(stage) ? 'hot' : 'main', [span]) };
  }
  const started = stage.attempts
    .filter(({ startMs }) => startMs !== undefined)
    .sort((a, b) => (a.startMs ?? 0) - (b.startMs ?? 0));
  const count = Math.min(ROWS, started.length);
  const pitch = Math.max(2, Math.floor(Math.min(10, 36 / count)));
  const height = Math.max(MIN_HEIGHT, count * pitch + 12);
  const rowOf = (index: number): number => Math.floor((index * count) / started.length);
  const bar = (row: number, fromMs?: number, toMs?: number, swell = 0): string => {
    const top = (height - count * pitch) / 2 + row * pitch;
    return box(x(fromMs), x(toMs), top - swell, pitch - 0.5 + 2 * swell);
  };

  const rows = [...groupBy(started.entries(), ([index]) => rowOf(index))];
  const spans = (begin: (attempt: Attempt) => number | undefined): string[] =>
    rows.map(([row, own]) => {
      const fromMs = minOf(own.map(([, attempt]) => begin(attempt)));
      return bar(row, fromMs, maxOf(own.map(([, { finishMs = Infinity }]) => finishMs)));
    });
  const marks = (isMarked: (attempt: Attempt) => boolean): string[] =>
    thinned([...started.entries()].filter(([, attempt]) => isMarked(attempt))).map(
      ([index, attempt]) =>
        bar(rowOf(index), readyMs(attempt), attempt.finishMs, pitch < 4 ? 0.75 : 0),
    );
  const shapes = [
    path(
      'soft',
      spans(({ startMs }) => startMs),
    ),
    path('main', spans(readyMs)),
    path('bad', marks(hasFailed)),
    path(
      'hot',
      marks((attempt) => critical.has(attempt) && !hasFailed(attempt)),
    ),
  ];
  return { height, shapes };
}

function readyMs({ startMs = 0, shuffleFinishMs, inputReadyMs }: Attempt): number {
  return Math.max(startMs, shuffleFinishMs ?? inputReadyMs ?? 0);
}

/** An even sample that keeps the last. */
function thinned<Item>(items: Item[]): Item[] {
  const every = Math.ceil(items.length / MARKS);
  return items.filter((_, index) => (items.length - 1 - index) % every === 0);
}
