import {
  defineHeuristic,
  distribution,
  fact,
  formatDuration,
  formatNumber,
  grade,
  inputBytesOfRun,
  type Run,
  type RunHistory,
  ratio,
  runHistory,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';

export const slowRun = defineHeuristic({
  id: 'slow-run',
  scope: 'query',
  title: 'A run much slower than the same query usually is',
  explanation:
    "Runs of one query are matched by their text without its literals, by the job's own name " +
    "without dates and ids, or by the DAG's shape and tables. " +
    'Each successful run is compared with the median of those before it. ' +
    'A run that read more is allowed that much more time, and a query whose run time always ' +
    'varies must stand out from that too.',
  remedy:
    'Put the run beside a usual one with `hive-doctor compare`: look for a changed setting or ' +
    'plan, a wait in the queue, retries or new skew.',
  needs: 'Several runs of the query, such as a history folder',
  options: {
    slowdown: steps([1.5, 2, 4, 10], 'Run time over the usual, after allowing for a larger input'),
    minRuns: threshold(3, 'Other runs needed to know what is usual'),
    window: threshold(20, 'Earlier runs that make up the usual'),
    deviations: threshold(5, 'Median absolute deviations by which a run must exceed the usual'),
  },
  appliesTo: ({ query, model }) => runHistory(query.id, model) !== undefined,
  judge({ query, model }, { slowdown, minRuns, window, deviations }) {
    const { runs, index } = runHistory(query.id, model) as RunHistory;
    const run = runs[index] as Run;
    // The first few runs have too little before them, and borrow from what follows.
    const others = runs
      .slice(Math.max(0, index - Math.max(window, minRuns)), Math.max(index, minRuns + 1))
      .filter((other) => other !== run);
    const usualMs = medianOf(others.map(({ durationMs }) => durationMs));
    if (!usualMs || others.length < minRuns)
      return { lacks: `its usual run time: give at least ${minRuns + 1} runs of this query` };

    const times = run.durationMs / usualMs;
    const spreadMs = medianOf(others.map(({ durationMs }) => Math.abs(durationMs - usualMs))) ?? 0;
    if (grade(times, slowdown) === 'none' || run.durationMs - usualMs < deviations * spreadMs)
      return undefined;

    const input = inputBytesOfRun(run);
    const usualInput = medianOf(others.map(inputBytesOfRun));
    const growth = ratio(input, usualInput);
    const expectedMs = usualMs * Math.max(1, growth ?? 1);
    const severity = grade(run.durationMs / expectedMs, slowdown);
    const summary = `It ran ${formatDuration(run.durationMs)}, ${formatNumber(times)} times its usual ${formatDuration(usualMs)}${describeInput(growth)}.`;
    const evidence = [
      fact('Runs compared', others.length),
      fact('Input size', input, 'bytes'),
      fact('Usual input size', usualInput, 'bytes'),
    ];
    if (severity === 'none') return { cause: 'larger-input', severity: 'low', summary, evidence };
    const usual = others.findLast(({ durationMs }) => durationMs <= usualMs);
    return {
      cause: 'slower-than-usual',
      severity,
      summary,
      evidence,
      advice: `Compare it with a usual run, such as ${usual?.query.id}: \`hive-doctor compare\` shows what changed.`,
      gain: { ms: run.durationMs - expectedMs },
    };
  },
});

function medianOf(values: (number | undefined)[]): number | undefined {
  return distribution(values)?.median;
}

function describeInput(growth?: number): string {
  if (growth === undefined) return '; whether it read more is not recorded';
  return growth < 1.1 ? ', on no more input' : `, on ${formatNumber(growth)} times the input`;
}
