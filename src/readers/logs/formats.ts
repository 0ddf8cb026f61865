import { isDataTable } from '../data-table.js';
import { isWebPage } from '../evidence.js';
import type { Format } from '../format.js';
import { isSqlWithError } from '../scripts/formats.js';
import { isBareStack } from '../threads/formats.js';
import {
  ERROR_LINE,
  ERROR_WORDS,
  FRAGMENT_LENGTH,
  GLUED_GRAVE_ERROR,
  GRAVE_ERROR,
  VERDICT,
} from './failure-phrases.js';
import { PHRASES } from './phrases.js';

const LINE_STARTS = [
  /(?:hive(?: \(\w+\))?>|\d+: jdbc:hive2:|Connected to: Apache Hive|Failed with exception )/,
  /(?:INFO {1,2}: )?(?:Map|Reducer) \d+(?:: [\d-]\S*\/|[ .]+(?:container |llap |[A-Z]{6,12} +-?\d|\d[\d,]*\.\d\d +\d))/,
  /Time taken: [\d.]+ seconds|(?:No|[\d,]+) rows? (?:selected|affected) \([\d.,]+ seconds\)/,
  /(?:Error: |Caused by: |Exception in thread "[^"\n]{1,200}" )?(?:[a-z]\w*\.){2,12}[A-Z][\w$]*(?:Exception|Error)(?::|\r?$)/,
  /FAILED: [A-Z]/,
  /(?:INFO {1,2}: )?Loading data to table \w/,
  /(?:\d{4}-\d\d-\d\d )?\d\d:[\d:,.]{5,9}\s+Map \d+: [\d-]\S*\//,
  /(?:\| )?(?:hive|tez|mapreduce|yarn)\.[\w.-]+(?:=| is undefined)/,
  /(?:\d\d[\d/-]{6,8}[ T])?\d\d:\d\d:[^\n]{0,300}(?:(?:INFO|WARN).{0,200}(?:Map|Reducer) \d+: [\d-]|HiveServer2|ql\.Driver|SessionState|\.hive\.|YarnChild|TezChild|HiveSplitGenerator|mapreduce\.Job:|mapreduce\.v2\.app|\bmapred\.[A-Z])/,
];
const LINES = new RegExp(
  `^[ \\t]{0,16}(?:${LINE_STARTS.map(({ source }) => source).join('|')})`,
  'm',
);

/** No line of SQL starts so, and so it can be told below a statement. */
const REFUSAL = /^(?:Permission denied|Failed to|Unable to|Could not|Cannot|\[Error \d+\])[: ]/m;
const OF_HIVE = /hive|hadoop|hdfs|yarn|\btez|thrift|metastore|beeline|\bselect\s/i;

export function showsLog(text: string): boolean {
  return (
    [PHRASES, LINES, VERDICT, GRAVE_ERROR].some((sign) => sign.test(text)) ||
    (text.length < FRAGMENT_LENGTH &&
      OF_HIVE.test(text) &&
      (ERROR_LINE.test(text) || REFUSAL.test(text)) &&
      !isBareStack(text))
  );
}

export const LOG_FORMATS: Format[] = [
  {
    name: 'hive-log',
    recognises: (head) => (showsLog(head.text) || isSqlWithError(head)) && !isDataTable(head.text),
    mayBe: ({ text }) =>
      text.length < FRAGMENT_LENGTH &&
      (ERROR_WORDS.test(text) || GLUED_GRAVE_ERROR.test(text)) &&
      !isWebPage(text) &&
      !isDataTable(text),
    loadLines: () => import('./hive-log.js'),
  },
];
