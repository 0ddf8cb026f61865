import type { FailureEntries } from '../lib/entry.js';

export const dataFailures = (): FailureEntries => ({
  'empty-orc-file': {
    pattern: /NullPointerException\s{1,20}at \S{0,80}BISplitStrategy/,
    cause: 'not-a-tuning-problem',
    summary: 'The table holds an ORC file of zero bytes.',
    advice: 'Remove the empty files from the folder of the table.',
    source: 'Hive OrcInputFormat, SPARK-19809',
    sample: 'java.lang.NullPointerException\n\tat OrcInputFormat$BISplitStrategy.getSplits',
  },
  'missing-file': {
    pattern: /FileNotFoundException|BlockMissingException|InvalidInputException/,
    cause: 'not-a-tuning-problem',
    summary: 'A file or block is missing.',
    advice:
      'Check whether another job rewrote or compacted the table while the query ran. Run `hdfs fsck` on the path.',
    source: 'HDFS DFSInputStream',
    sample: 'BlockMissingException: Could not obtain block: blk_1_2',
  },
  'bad-data': {
    pattern:
      /SerDeException|NumberFormatException|ClassCastException|FileFormatException|Malformed ORC|ParquetDecodingException|is not a Parquet file|not a SequenceFile|Unexpected end of input stream|JsonParseException|DataConstraintViolationError/,
    cause: 'not-a-tuning-problem',
    summary: 'A value or file does not have the type or format that Hive expected.',
    advice:
      'No setting helps. Compare the definition of the table with its files, also in older partitions.',
    source: 'ORC ReaderImpl, Parquet ParquetFileReader',
    sample: 'FileFormatException: Malformed ORC file /warehouse/sales/000000_0.',
  },
  script: {
    pattern: /\[Error 2000[0-3]\]|return code 2000[0-3]\b|subprocess failed with code/,
    cause: 'not-a-tuning-problem',
    summary: 'A TRANSFORM or streaming script failed.',
    advice: "Read the script's own error in the stderr log of the failed task.",
    source: 'Hive ErrorMsg 20000 to 20003',
    sample: '[Error 20003]: An error occurred when trying to close the Operator',
  },
});
