// Text that is known to start a line. Whatever stands before it was put there by something else.
import { RECORD_START } from '../logs/prefix.js';
import { PROMPT } from '../transcript.js';

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const VERTEX = String.raw`(?:Map|Reducer) \d+`;

/** No logger writes these as its message: they start a line of a file or of a terminal. */
const OUTERMOST = [
  RECORD_START,
  PROMPT,
  /(?:INFO|WARN|ERROR|DEBUG) {1,2}: |SLF4J: |Connecting to jdbc:|Connected to: |Beeline version /,
  /at (?:[\w.@-]{1,60}\/+)?[a-z][\w$]*\.[\w.$<>]{1,300}\(/,
];

const CONSOLE = [
  /Query ID = |Total (?:MapReduce )?(?:jobs = |CPU Time)|Launching Job \d|Number of reduce tasks /,
  /(?:Starting|Ended) Job = |Kill Command = |Hadoop job information |MapReduce (?:Jobs L|Total c)/,
  /(?:Compiling|Executing|Completed \w{9}) command\(|Starting task \[|Stage-Stage-\d+: |Job \d+: Map/,
  /Time taken: \d|(?:No|\d[\d,]{0,15}) rows? (?:selected|affected) \(|Loading data to table /,
  /Status: (?:Running|Failed|DAG)|Tez session |Logging initialized |Warning: \w+ Join /,
  /VERTICES(?::| {2})|Task Execution Summary|(?:Compile Query|Run DAG) +\d|\+-{8}|-{40}/,
  String.raw`(?:${DATE} )?\d\d:\d\d:\d\d(?:[,.]\d+)? +Stage-\d+ map = |Stage-\d+ map = `,
  String.raw`(?:(?:${DATE} )?\d\d:[\d:,.]{5,9}\s+)?${VERTEX}: [\d-]|${VERTEX}[ .]+(?:container|llap|[A-Z]{6}|\d+\.\d)`,
  String.raw`(?:${DATE} [\d:]{8}\s+)?(?:Starting to launch|Processing rows:|End of local task)`,
  /Application Report :|Application-(?:Id|Type) : |Final-State : /,
];

const ERRORS = [
  /FAILED: [A-Z]|Error: [A-Za-z]|Error while \w+ statement|Caused by: |Exception in thread "/,
  /Failed with exception |Vertex (?:failed|killed), |Diagnostic Messages |Container \[pid=/,
  /(?:[a-z]\w{0,40}\.){2,12}[A-Z][\w$]{0,80}(?:Exception|Error)(?::|$)|Traceback \(most |(?:\], )?TaskAttempt \d/,
];

const OTHER_FORMATS = [
  /STAGE (?:DEPENDENCIES|PLANS):|Stage: Stage-|Vertex dependency in |Plan optimized by |(?:Map|Reduce) Operator Tree:/,
  /# (?:col_name|Detailed \w+ Information|Storage Information)|tableName:\w|totalFileSize:\d/,
  String.raw`Found \d+ items|[d-](?:[r-][w-][xtT-]){3}\+? +[\d-]+ .{1,200} ${DATE} `,
  String.raw`${DATE} [\d:]{8} +[\d.]+(?: \w{3,5})? \S*/|\{"(?:STAGE |CBOPlan|optimizedSQL|cboInfo|input_)`,
  // A name that is followed by a quote is a cell in a table of counters.
  /(?:File System|Job) Counters|Map-Reduce Framework|Map input records\b(?!")|CPU time spent \((?!ms\)")/,
  /Container: container_|LogType:|End of LogType:|Log ?Contents:|Avro-Json$/,
  /AAA,\w+,|ZZZZ,T\d|CPU_ALL,|Full thread dump |Thread \d+ \(.{1,300}\):$|java\.lang\.Thread\.State: /,
  String.raw`(?:${DATE}T[\d:.,]{12}[+-]\d{4}: )?(?:\d+[.,]\d+: )?(?:#\d+: )?\[(?:Full )?GC[ (]|CommandLine flags: `,
  String.raw`(?:\[(?:${DATE}T[\d:.]{12}[+-]\d{4}|\d+[.,]\d{3}s|\d+m?s?)\])+(?:\[\w+ *\])?\[gc[\w, ]*\]`,
];

const STATEMENTS =
  /(?:set [\w.:-]+ ?=|select\s|insert (?:into|overwrite) |create (?:\w+ )?table |(?:group|order) by )/;

function anyOf(patterns: (RegExp | string)[]): string {
  const sources = patterns.map((each) => (typeof each === 'string' ? each : each.source));
  return `(?:${sources.join('|').replace(/(?<!\\)\((?!\?)/g, '(?:')})`;
}

export const LANDMARK = anyOf([...OUTERMOST, ...CONSOLE, ...ERRORS, ...OTHER_FORMATS]);

/** Not inside a word, unless that is an escaped line break or tab. */
const BOUNDARY = String.raw`(?:(?<![\w.$])|(?<=\\[nt]|#01[12]))`;
const FIRST = new RegExp(BOUNDARY + LANDMARK, 'm');
const FIRST_STATEMENT = new RegExp(BOUNDARY + STATEMENTS.source, 'i');
const AT_START = new RegExp(String.raw`^\s*${anyOf(OUTERMOST)}`);

export interface Sighting {
  line: string;
  /** Where the landmark starts. */
  at: number;
  /** The same for landmarks that differ only in their figures. */
  kind: string;
}

export function landmarkIn(line: string): Sighting | undefined {
  return sightingOf(FIRST, line);
}

/** Weaker evidence: a statement can also follow other SQL, or the mark of a comment. */
export function statementIn(line: string): Sighting | undefined {
  return sightingOf(FIRST_STATEMENT, line);
}

export function isOutermost(text: string): boolean {
  return AT_START.test(text);
}

function sightingOf(pattern: RegExp, line: string): Sighting | undefined {
  const match = pattern.exec(line);
  return match
    ? { line, at: match.index, kind: match[0].slice(0, 6).replace(/\d+/g, '0') }
    : undefined;
}
