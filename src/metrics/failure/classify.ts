import { withoutRows } from '../../model/error-text.js';
import { innermostLine, lineAt } from './innermost.js';
import { CAPACITY_SIGNATURES, INTERRUPTION_SIGNATURES } from './signatures/cluster.js';
import { LIMIT_SIGNATURES } from './signatures/limits.js';
import { HEAP_SIGNATURES, MEMORY_SIGNATURES } from './signatures/memory.js';
import { STATEMENT_SIGNATURES, WRAPPER_SIGNATURES } from './signatures/statement.js';

/** In order of precedence: the first that matches names the failure. */
const SIGNATURES = {
  ...MEMORY_SIGNATURES,
  ...LIMIT_SIGNATURES,
  ...CAPACITY_SIGNATURES,
  ...STATEMENT_SIGNATURES,
  ...WRAPPER_SIGNATURES,
  ...INTERRUPTION_SIGNATURES,
};

export type FailureKind = keyof typeof SIGNATURES | keyof typeof HEAP_SIGNATURES | 'unknown';
export type FailedJvm = 'task' | 'am' | 'local-task' | 'hiveserver2' | 'client';

/** What one error text says. */
export interface Failure {
  kind: FailureKind;
  cause: string;
  /** The line that names the cause. */
  line?: string;
  /** Absent when the text does not tell. */
  jvm?: FailedJvm;
  /** It ran out of heap, or was killed for its memory. */
  isMemory: boolean;
  /** The numbers that the message states, such as `limit`. */
  figures: Partial<Record<string, number>>;
  /** Of several texts about one failure, the lowest rank says the most. */
  rank: number;
}

/** An outer JVM quotes the errors of an inner one, so the inner ones come first. */
const JVMS: [FailedJvm, RegExp][] = [
  // An application's first container is its master's.
  [
    'am',
    /AM Container for|containerID=\w{1,60}_000001\]|ROOT_INPUT_INIT_FAILURE|Vertex Input: \S{1,200} initializer failed/,
  ],
  [
    'local-task',
    /MapredLocalTask|ExecDriver\.main|Execution failed with exit status|Hashtable size:/,
  ],
  // In local mode the tasks are threads of Hive's own process.
  ['hiveserver2', /LocalJobRunner/],
  [
    'task',
    /containerID=|YarnChild|TezChild|TezProcessor|TaskAttempt \d+ failed|\b(?:task|attempt)_\d+_\d+_/,
  ],
  ['am', /DAGAppMaster|MRAppMaster|HiveSplitGenerator|tez\.dag\.app\.|mapreduce\.v2\.app\./],
  [
    'hiveserver2',
    /HiveServer2-|HiveSQLException|Error while compiling statement|: Error running query|\(state=\w*,code=0\)/,
  ],
  ['client', /hive\.beeline\.|hive\.cli\.CliDriver|Exception in thread "main"/],
  ['hiveserver2', /hive\.service\.|return code -101 from/],
];

const HEAP_OF: Partial<Record<FailedJvm, string>> = {
  am: 'am-memory',
  'local-task': 'map-join-oom',
  hiveserver2: 'hiveserver2-heap',
  client: 'client-heap',
};

const KINDS = [...Object.keys(HEAP_SIGNATURES), ...Object.keys(SIGNATURES)] as FailureKind[];

const MEMORY_DEATHS: FailureKind[] = [
  'physical-memory',
  'virtual-memory',
  'hash-table-limit',
  'hash-table-overflow',
  'writer-buffers',
  'sort-buffer-refused',
  'spark-executor',
  'heap',
  'aggregation-hint',
  'host-memory',
];

/** Of a huge text only the two ends are read: the wrapper and the innermost cause. */
const END_LENGTH = 32_768;

/** Names the cause in the error of an attempt, a stage, a job or a query. */
export function classifyError(error: string): Failure {
  const text = withoutRows(
    error.length > 2 * END_LENGTH
      ? `${error.slice(0, END_LENGTH)}\n${error.slice(-END_LENGTH)}`
      : error,
  );
  const jvm = JVMS.find(([, marker]) => marker.test(text))?.[0];
  const found = firstMatchIn(text);
  if (!found) {
    const line = innermostLine(text);
    const rank = KINDS.length + (line ? Number(!/Exception|Error:/.test(line)) : 2);
    return {
      kind: 'unknown',
      cause: 'unknown-failure',
      line,
      jvm,
      isMemory: false,
      figures: {},
      rank,
    };
  }
  const isHeap = found.kind === 'heap';
  const ownHeap =
    (isHeap || (found.kind === 'physical-memory' && jvm === 'am')) && jvm && HEAP_OF[jvm];
  const { kind, cause } = (isHeap && !ownHeap && heapUser(text)) || found;
  const figures = Object.entries(found.match.groups ?? {}).filter(([, digits]) => digits);
  return {
    kind,
    cause: ownHeap || cause,
    line: (kind in WRAPPER_SIGNATURES && innermostLine(text)) || lineAt(text, found.match.index),
    jvm,
    isMemory: MEMORY_DEATHS.includes(found.kind),
    figures: Object.fromEntries(figures.map(([name, digits]) => [name, Number(digits)])),
    rank: KINDS.indexOf(kind),
  };
}

interface Match {
  kind: FailureKind;
  cause: string;
  match: RegExpExecArray;
}

function firstMatchIn(text: string): Match | undefined {
  for (const [kind, { cause, pattern }] of Object.entries(SIGNATURES)) {
    const match = pattern.exec(text);
    if (match && (!(kind in INTERRUPTION_SIGNATURES) || pattern.test(lastAttemptIn(text))))
      return { kind: kind as FailureKind, cause, match };
  }
  return undefined;
}

/** A task that was interrupted is tried again, so only its last attempt tells what ended it. */
function lastAttemptIn(text: string): string {
  return text.slice([...text.matchAll(/TaskAttempt \d+ failed/g)].at(-1)?.index);
}

/** Operators call one another, so the frame nearest to the allocation is the one that counts. */
function heapUser(text: string): Match | undefined {
  const ownTrace = text.slice(Math.max(0, text.lastIndexOf('java.lang.OutOfMemoryError')));
  const nearest = (trace: string): Match | undefined =>
    Object.entries(HEAP_SIGNATURES)
      .flatMap(([kind, { cause, pattern }]) => {
        const match = pattern.exec(trace);
        return match ? { kind: kind as FailureKind, cause, match } : [];
      })
      .sort((a, b) => a.match.index - b.match.index)[0];
  return nearest(ownTrace) ?? nearest(text);
}
