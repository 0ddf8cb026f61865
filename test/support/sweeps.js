import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A change of duration below this share is run-to-run noise. */
const NOISE = 0.1;

/** The pairs of real runs, each with its first run measured. */
export async function loadPairs(folder, { load, measureQuery, findKey }) {
  const lines = readFileSync(join(folder, 'pairs.jsonl'), 'utf8').trim().split('\n');
  const runs = new Map();
  const pairs = [];
  for (const pair of lines.map((line) => JSON.parse(line))) {
    if (!runs.has(pair.before)) {
      const { model } = await load([join(folder, pair.before)]);
      runs.set(pair.before, measureQuery(model.queries[0]));
    }
    const { 'cluster.workerNodes': nodes, ...settings } = pair.set;
    const changes = Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [findKey(name)?.name ?? name, value]),
    );
    pairs.push({
      ...pair,
      query: runs.get(pair.before),
      question: { changes, workerNodes: nodes && Number(nodes) },
    });
  }
  return pairs;
}

/** Signed errors of one prediction, as shares of what was measured. */
export function scorePair({ id, query, question, beforeRun, after }, predict, overheads) {
  const { ms, containerMs } = predict(query, { ...question, overheads, cluster: {} });
  const [job] = query.jobs;
  const change = after.durationMs / beforeRun.durationMs - 1;
  return {
    id,
    change,
    duration: (job.durationMs + ms) / after.durationMs - 1,
    container: (job.containerMs + containerMs) / after.containerMs - 1,
    isWrongWay: Math.abs(change) > NOISE && Math.sign(ms) !== Math.sign(change),
  };
}

/** The median and 90th percentile of the errors' sizes. */
export function spreadOf(errors) {
  const sorted = errors.map(Math.abs).sort((a, b) => a - b);
  const at = (share) => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)];
    return below + (place % 1) * (sorted[Math.ceil(place)] - below);
  };
  return { median: at(0.5), p90: at(0.9) };
}
