import { diagnoseJob, job, stage } from './builders.js';

export const MIB = 1024 * 1024;

/** `from` maps each producer to the kind of its edge. */
export function vertex(name, count, { from = {}, ...columns } = {}) {
  const edges = Object.entries(from).map(([producer, kind]) => ({ from: producer, kind }));
  return stage(name.startsWith('Map') ? 'map' : 'reduce', count, { name, edges, ...columns });
}

export function diagnoseDag(vertices, { settings, query, config, ...fields } = {}) {
  const sized = { 'hive.tez.container.size': '4096', ...settings };
  const dag = job(vertices, { id: 'dag_1_1_1', engine: 'tez', settings: sized, ...fields });
  return diagnoseJob(dag, { query, config });
}
