import { feedersOf, maxOf, type StageMetrics, sumOf } from '../../metrics/index.js';

/** A stage's delay passes downstream, as far as it outlasts the other inputs there. */
export function delayOf(stages: { stage: StageMetrics; ms: number }[]): number {
  const byStage = new Map(stages.map((forecast) => [forecast.stage, forecast]));
  const isTimed = stages.every(
    ({ stage }) => stage.finishMs !== undefined || stage.taskCount === 0,
  );
  if (!isTimed || stages.length <= 2) return sumOf(stages.map(({ ms }) => ms)) ?? 0;
  const delays = new Map<StageMetrics, number>();
  const lastDelay = (group: readonly StageMetrics[]): number => {
    const timed = group.filter(({ finishMs }) => finishMs !== undefined);
    const lastMs = (delay: (stage: StageMetrics) => number): number =>
      maxOf(timed.map((stage) => (stage.finishMs ?? 0) + delay(stage))) ?? 0;
    return lastMs(delayOfStage) - lastMs(() => 0);
  };
  const delayOfStage = (stage: StageMetrics): number => {
    if (!delays.has(stage)) {
      // Set first, so that a cycle in a hand-written model ends.
      delays.set(stage, 0);
      delays.set(stage, lastDelay(feedersOf(stage)) + (byStage.get(stage)?.ms ?? 0));
    }
    return delays.get(stage) ?? 0;
  };
  return lastDelay([...byStage.keys()]);
}
