// Prints the predictor's error on pairs of real cluster runs, and how well constants that are
// fitted on one query carry over to the other. Usage: node test/lab/sweeps.js CORPUS/sweeps
import { join } from 'node:path';
import { importSource } from '../../scripts/lib/import-source.js';
import { loadPairs, scorePair, spreadOf } from '../support/sweeps.js';

const library = {
  ...(await importSource('src/diagnosis/api.ts')),
  ...(await importSource('src/analyze.ts')),
};

/** Each constant is tried over a range far wider than is plausible. */
const GRID = {
  startupMs: [2000, 3000, 4000, 5000, 6000, 7000, 8000, 10_000, 12_000],
  coldStartMs: [0, 500, 1000, 1500, 2000, 3000, 4000],
  turnaroundMs: [0, 500, 1000, 1500, 2000, 3000, 4000],
  launchGapMs: [0, 100, 200, 300, 400, 600],
  contention: [0, 0.25, 0.5, 0.75, 1],
};

const { HIVE_DOCTOR_CORPUS: corpus } = process.env;
const folder = process.argv[2] ?? (corpus && join(corpus, 'sweeps'));
if (!folder) {
  console.error('usage: node test/lab/sweeps.js FOLDER (or set HIVE_DOCTOR_CORPUS)');
  process.exit(2);
}

const pairs = await loadPairs(folder, library);
const shipped = library.overheadsOn({});
const score = (some, overheads) => some.map((pair) => scorePair(pair, library.predict, overheads));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** One constant at a time, from the middle of each range, so that the shipped values play no part. */
function fit(some) {
  const loss = (overheads) =>
    score(some, overheads).reduce(
      (sum, { duration, container }) => sum + Math.abs(duration) + Math.abs(container),
      0,
    );
  let best = { ...shipped };
  for (const [name, values] of Object.entries(GRID)) best[name] = values[values.length >> 1];
  for (let round = 0; round < 4; round++) {
    for (const [name, values] of Object.entries(GRID)) {
      for (const value of values) {
        const tried = { ...best, [name]: value };
        if (loss(tried) < loss(best)) best = tried;
      }
    }
  }
  return best;
}

function summarise(some, overheads) {
  const scores = score(some, overheads);
  const describe = (field) =>
    Object.values(spreadOf(scores.map((each) => each[field])))
      .map(percent)
      .join(' / ');
  return {
    pairs: some.length,
    'duration, median / p90': describe('duration'),
    'container time': describe('container'),
    'wrong direction': scores.filter(({ isWrongWay }) => isWrongWay).length,
  };
}

console.table(
  Object.fromEntries(
    score(pairs, shipped).map(({ id, change, duration, container }) => [
      id,
      {
        'real change': percent(change),
        'duration error': percent(duration),
        'container time error': percent(container),
      },
    ]),
  ),
);
const [q12, q50] = ['/q12-', '/q50-'].map((name) =>
  pairs.filter(({ before }) => before.includes(name)),
);
const fitted = { q12: fit(q12), q50: fit(q50) };
console.table({ shipped, 'fitted on q12': fitted.q12, 'fitted on q50': fitted.q50 });
console.table({
  'all, as shipped': summarise(pairs, shipped),
  'q12, fitted on q50': summarise(q12, fitted.q50),
  'q50, fitted on q12': summarise(q50, fitted.q12),
});
