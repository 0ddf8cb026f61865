import type { Missing } from '../../../src/diagnosis/api.js';

export const NEEDS_TABLE = 'DESCRIBE FORMATTED, or DDL with a listing of its files';

export const LACKS_SIZE: Missing = {
  lacks: "the table's size: add `hdfs dfs -ls -R` of its location",
};
export const LACKS_FILES: Missing = {
  lacks: "the table's files: add `hdfs dfs -ls -R` of its location",
};
