import { job, START, stage } from '../../src/testing.js';

export * from '../../src/testing.js';

/** A synthetic job of the Dr. Elephant corpus, in the model's terms. */
export function fromDrElephant({ id, engine, status, conf, stages }) {
  const built = stages.map(({ kind, tasks, ...columns }) => stage(kind, tasks, columns));
  return job(built, { id, engine, status: status.toLowerCase(), submitMs: START, settings: conf });
}

/** The values that are advised only once the present ones are known. */
export function guessesOf({ withheld }) {
  return Object.assign({}, ...withheld.filter(({ needs }) => needs).map(({ values }) => values));
}
