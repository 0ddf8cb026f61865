import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf, textHistory } from './jhist.js';
import { hiveJob } from './jobs.js';
import { read } from './reading.js';
import { bytesOf, confXml } from './writers.js';

const JOB = hiveJob();
const HISTORY = bytesOf(textHistory(eventsOf(JOB)));
const FLAGS = '-Xmx1g -Dsite=<café> & "more"';
const XML = confXml({ ...JOB.properties, 'mapreduce.map.java.opts': FLAGS });
const readWith = (properties) => read(confXml({ ...JOB.properties, ...properties }));

test('alone, it gives the query and its settings, but no outcome', async () => {
  const { query, job } = await read(XML);
  expect(query).toMatchObject({ id: JOB.queryId, text: JOB.sql });
  expect(job).toMatchObject({
    id: JOB.id,
    status: 'incomplete',
    inputPaths: { length: 2 },
    settings: { 'mapreduce.map.java.opts': FLAGS },
  });
  expect(job.settings).not.toHaveProperty(['fs.defaultFS']);
});

test.each([
  ['indentation', XML.replace(/<(name|value|source)>/g, '\r\n    <$1>\n      ')],
  ['a prompt above and below', `$ cat conf.xml\n${XML}\n$ `],
  ['numeric entities', XML.replace('é', '&#233;').replace('&lt;', '&#x3c;')],
  ['CDATA', XML.replace(/-Xmx1g[^<]*/, `<![CDATA[${FLAGS}]]>`)],
  ['values before names', XML.replace(/(<name>.*?<\/name>)(<value>.*?<\/value>)/g, '$2$1')],
  [
    'a property in a comment',
    XML.replace(
      '</configuration>',
      '<!-- <property><name>mapreduce.job.reduces</name><value>9</value></property> -->$&',
    ),
  ],
  [
    'a control character in a comment-laden file',
    XML.replace('hdfs://warehouse<', '&#1;<!-- --><'),
  ],
])('is the same with %s', async (_, variant) => {
  expect(await read(variant)).toEqual(await read(XML));
});

test('expands references to tuning keys, and to nothing else', async () => {
  const reference = (name) => `\${${name}}`;
  const flags = `-Xmx${reference('mapreduce.map.memory.mb')}m -Da=${reference('fs.s3a.secret.key')}`;
  const { job } = await readWith({
    'mapreduce.map.java.opts': flags,
    'fs.s3a.secret.key': 'hunter2',
  });
  expect(job.settings['mapreduce.map.java.opts']).toMatch(/^-Xmx4096m /);
  expect(JSON.stringify(job)).not.toContain('hunter2');
});

test('gives cache files with their sizes, and the number of input files', async () => {
  const { job, map } = await readWith({
    'mapreduce.job.cache.files': 'hdfs://a,hdfs://b',
    'mapreduce.job.cache.files.filesizes': '1,20',
    'mapreduce.input.fileinputformat.numinputfiles': '7',
  });
  expect(job.cacheFiles).toEqual([
    { path: 'hdfs://a', bytes: 1 },
    { path: 'hdfs://b', bytes: 20 },
  ]);
  expect(map.inputFiles).toBe(7);
});

test('leaves plain SQL undecoded', async () => {
  const sql = "SELECT a+b FROM t WHERE c LIKE '%20'";
  expect((await readWith({ 'hive.query.string': sql })).query.text).toBe(sql);
});

test('keeps what comes before a cut', async () => {
  const { job, problems } = await read(XML.slice(0, XML.indexOf('mapreduce.reduce.memory.mb')));
  expect(job.settings['mapreduce.map.memory.mb']).toBe('4096');
  expect(problems).toEqual([expect.stringMatching(/cut off at line 10:/)]);
});

test('filed under the id of a history, it makes no second job', async () => {
  const other = confXml(hiveJob({ number: 2 }).properties);
  const { queries, problems } = await read([`${JOB.id}_conf.xml`, other], HISTORY);
  expect(queries).toMatchObject([{ id: JOB.queryId, text: JOB.sql, jobs: [{ id: JOB.id }] }]);
  expect(problems).toEqual([expect.stringContaining('was written for')]);
});

test('without an id, it goes to the only job that lacks one', async () => {
  const bare = confXml({ 'mapreduce.job.name': 'daily', 'mapreduce.map.memory.mb': '512' });
  expect((await read(bare, HISTORY)).job.settings).toEqual({ 'mapreduce.map.memory.mb': '512' });
  const second = bytesOf(textHistory(eventsOf(hiveJob({ number: 2 }))));
  const { jobs, problems } = await read(bare, HISTORY, second);
  expect(jobs.map(({ settings }) => settings)).toEqual([undefined, undefined]);
  expect(problems).toEqual([expect.stringContaining('names no job')]);
});

test.each([50_000, 300_000])('reads on after a value of %i characters', async (length) => {
  const long = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, 'é'.repeat(length / 2)]));
  expect(await read(confXml({ ...long, ...JOB.properties }))).toEqual(await readWith({}));
});

test('each of many similar configurations keeps its own properties', async () => {
  const changes = [
    {},
    {},
    { 'mapreduce.map.memory.mb': '4097' },
    { 'mapreduce.task.io.sort.factor': '64' },
    {},
  ];
  const files = changes.map((change, index) => [
    `job_1_000${index}_conf.xml`,
    confXml({ ...change, ...JOB.properties, ...change }),
  ]);
  const apart = await Promise.all(files.map(async (file) => (await read(file)).job));
  expect((await read(...files)).jobs).toEqual(apart);
});

test('a configuration that differs from earlier ones in any way is read as it is alone', async () => {
  const usual = [...Array(30).keys()].map((at) => [`other.key.${at}`, 'x']);
  usual.splice(10, 0, ...Object.entries(JOB.properties));
  const names = ['mapreduce.map.memory.mb', 'hive.map.aggr', 'other.key.3', 'new.key'];
  const property = fc.tuple(fc.constantFrom(...names), fc.constantFrom('1', '2', '22', 'é'));
  const edit = fc.tuple(fc.nat(usual.length), fc.nat(2), fc.array(property, { maxLength: 2 }));
  const edited = (edits) =>
    edits.reduce((all, [at, count, added]) => all.toSpliced(at, count, ...added), usual);
  const confs = fc.array(fc.array(edit, { maxLength: 3 }).map(edited), { minLength: 4 });
  await fc.assert(
    fc.asyncProperty(confs, async (all) => {
      const files = all.map((each, at) => [
        `job_1_000${at}_conf.xml`,
        confXml({ ...Object.fromEntries(each), 'mapreduce.workflow.id': `hive_${at}` }),
      ]);
      const apart = await Promise.all(files.map(async (file) => (await read(file)).query));
      const { queries } = await read(...files);
      expect(queries).toEqual(expect.arrayContaining(apart));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('is refused when nested beyond reason', async () => {
  const { problems } = await read(`<configuration>${'<a>'.repeat(600)}`);
  expect(problems[0]).toMatch(/nested over 500 deep/);
});
