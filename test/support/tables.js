import { analyze, load, memorySource } from '../../src/index.js';

const sourcesOf = (files) =>
  Object.entries(typeof files === 'string' ? { 'input.txt': files } : files).map(([path, text]) =>
    memorySource(path, text),
  );

/** The model and input reports of one text, or of texts by path. */
export const loadText = (files) => load(sourcesOf(files));
export const reportOfText = (files, options) => analyze(sourcesOf(files), options);

/** A managed table without partitions or buckets, unless `fields` say otherwise. */
export function table(name, fields = {}) {
  return {
    name,
    format: 'orc',
    isExternal: false,
    transactional: 'no',
    columns: [
      { name: 'id', type: 'bigint' },
      { name: 'k', type: 'int' },
    ],
    partitionColumns: [],
    bucketCount: 0,
    ...fields,
  };
}
