export const JVM_NAMES = {
  task: 'a task',
  am: 'the application master',
  'local-task': 'the local map-join task',
  hiveserver2: 'HiveServer2',
  client: 'the client',
};
export type FailedJvm = keyof typeof JVM_NAMES;

/** An outer JVM quotes the errors of an inner one, so the inner ones come first. */
const MARKERS: [FailedJvm, RegExp][] = [
  // The first container of an application runs its master.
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

export function jvmOf(text: string): FailedJvm | undefined {
  return MARKERS.find(([, marker]) => marker.test(text))?.[0];
}
