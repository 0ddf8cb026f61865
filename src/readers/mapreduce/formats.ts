import type { Format, Head } from '../format.js';

/** Enough to get past a prompt or a comment, without decoding the whole head. */
function opening({ bytes }: Head): string {
  return bytes.toString('latin1', 0, 4096).replace(/^\xef\xbb\xbf/, '');
}

/** Tez's exports have `task` and `tasks` too, but with other contents. */
const REST_REPLY =
  /^\{\s*"(?:(?:jobs|jobAttempts|tasks|taskAttempts)"\s*:\s*(?:null|\{\s*(?:\}|"(?:job|jobAttempt|task|taskAttempt)"))|(?:jobCounters|jobTaskCounters|jobTaskAttemptCounters|taskAttempt|historyInfo|RemoteException)"|conf"\s*:\s*\{\s*"(?:path|property)")/;
const REST_JOB_OR_TASK = /^\{\s*"(?:job|task)"\s*:\s*\{/;
const CLIENT_LINE =
  /Counters: \d+[ \t]*$|(?:Running job|^[ \t]*Job): job_|Job job_\w+ (?:completed succ|failed with state)|(?:(?:Map|Reduce) (?:in|out)put records|Launched map tasks|: Number of bytes read)=\d/m;
/** A row of the counters on a job's web page, as its text, HTML or CSV: three values, or the total alone. */
const COUNTER_ROW =
  /(?:(?:Map|Reduce) (?:in|out)put records|CPU time spent \(ms\))(?:(?:(?:[\s|,;"]|<[^<>]{1,200}>){1,200}\d[\d,.]{0,25}){3}|"?[\t,;][ "]{0,9}\d)/;
const GIVE_INSTEAD = "give the job's .jhist file";

const JOB_CONF: Format = {
  name: 'job-conf',
  recognises: (head) => /^[ \t]*(<\?[^>]*>[ \t]*)*<configuration[\s>]/m.test(opening(head)),
  load: () => import('./conf/xml.js'),
};

/** No other format can be mistaken for these. They make up the largest batches, so they are tried first. */
export const JOB_FILE_FORMATS: Format[] = [
  {
    name: 'jhist-binary',
    recognises: (head) => /^Avro-Binary\r?\n/m.test(opening(head)),
    load: () => import('./jhist/binary.js'),
  },
  {
    name: 'jhist-json',
    recognises: (head) => /^[ \t]*Avro-Json[ \t]*$/m.test(opening(head)),
    load: () => import('./jhist/text.js'),
  },
  {
    ...JOB_CONF,
    recognises: (head, path = '') =>
      /job_\d+_\d+_conf\.xml$/.test(path) && /^<\?xml[^>]*>\s*<configuration>/.test(opening(head)),
  },
];

export const MAPREDUCE_FORMATS: Format[] = [
  {
    name: 'hadoop1-history',
    recognises: (head) =>
      /^[ \t]*(Meta VERSION="1"|Job JOBID="job_|\f?!!FILE=)/m.test(opening(head)),
    refusal:
      "Hadoop 1 history is not read: give a Rumen trace of it, or the counters from the job's console",
  },
  JOB_CONF,
  {
    name: 'mapreduce-rest',
    recognises: ({ json }) =>
      REST_REPLY.test(json) ||
      (REST_JOB_OR_TASK.test(json) && /"id"\s*:\s*"(job|task)_/.test(json)),
    load: () => import('./rest/read.js'),
  },
  {
    name: 'mapred-history',
    recognises: ({ json }) => /"hadoopJob"\s*:\s*"job_/.test(json),
    load: () => import('./mapred-history.js'),
  },
  {
    name: 'rumen',
    recognises: ({ json }) =>
      /"jobID"\s*:\s*"job_/.test(json) && /"(mapTasks|computonsPerMapInputByte)"/.test(json),
    load: () => import('./rumen.js'),
  },
  {
    name: 'mapred-history-text',
    recognises: (head) => /^[ \t]*Hadoop job: job_\w+\s+=====/m.test(opening(head)),
    refusal: `this form of \`mapred job -history\` has no counters for tasks: ${GIVE_INSTEAD}, or the output of \`mapred job -history all JOB -format json\``,
  },
  {
    name: 'job-summary',
    recognises: (head) => /^.{0,2}jobId=job_/s.test(opening(head)),
    refusal: `a .summary file has no tasks or counters: ${GIVE_INSTEAD}`,
  },
  {
    name: 'counters',
    recognises: ({ text }) => CLIENT_LINE.test(text) || COUNTER_ROW.test(text),
    loadLines: () => import('./console/read.js'),
  },
];
