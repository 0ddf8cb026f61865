// Runs a script through Beeline, and saves everything that a user could collect afterwards.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { endedApplications, getJson, listFiles, readFile, TIMELINE } from './cluster.mjs';

const SIMPLE_HISTORY =
  'tez.history.logging.service.class=org.apache.tez.dag.history.logging.impl.SimpleHistoryLoggingService';
const TEZ_PARTS = {
  vertices: 'TEZ_VERTEX_ID',
  tasks: 'TEZ_TASK_ID',
  task_attempts: 'TEZ_TASK_ATTEMPT_ID',
};

function save(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, Buffer.isBuffer(content) ? content : JSON.stringify(content));
}

function runInto(file, args, timeout) {
  const output = fs.openSync(file, 'w');
  const { status } = spawnSync('timeout', [`${timeout}`, ...args], {
    stdio: ['ignore', output, output],
  });
  fs.closeSync(output);
  return status;
}

async function saveHistoryFiles(out, since) {
  const recent = async (folder) =>
    (await listFiles(folder)).filter((file) => file.modificationTime >= since);
  for (const file of await recent('/warehouse/sys.db'))
    save(
      path.join(out, 'history', path.relative('/warehouse/sys.db', file.path)),
      await readFile(file.path),
    );
  await fetch('http://lab:19888/ws/v1/history/mapreduce/jobs');
  for (const file of [...(await recent('/tez-history')), ...(await recent('/mr-history'))]) {
    const content = file.path.endsWith('.summary') ? undefined : await readFile(file.path);
    if (content) save(path.join(out, 'history', file.pathSuffix), content);
  }
}

async function saveTimeline(out, since) {
  const entities = (type, filter) => getJson(`${TIMELINE}/${type}?limit=100000&${filter}`);
  const kinds = {
    dags: 'TEZ_DAG_ID',
    applications: 'TEZ_APPLICATION',
    queries: 'HIVE_QUERY_ID',
    ...TEZ_PARTS,
  };
  for (const [name, type] of Object.entries(kinds)) {
    const reply = await entities(type, `windowStart=${since}`);
    if (reply.entities?.length) save(path.join(out, 'history', `${name}.json`), reply);
  }
}

/** Gives Beeline's exit status, the seconds that it ran, and YARN's applications. */
export async function record({ hive, script, out, 'simple-history': simple, timeout = 600 }) {
  if (spawnSync('/srv/tool/services', ['hive', hive], { stdio: 'inherit' }).status) process.exit(1);
  fs.mkdirSync(out, { recursive: true });
  for (const earlier of fs
    .readdirSync(out)
    .filter((name) => /^(history|application_[\d_]+\.log)$/.test(name))) {
    fs.rmSync(path.join(out, earlier), { recursive: true });
  }
  const scriptFile = '/srv/lab/query.hql';
  fs.writeFileSync(scriptFile, script);
  const serverLog = `/srv/lab/hive${hive}/hiveserver2.log`;
  const logStart = fs.statSync(serverLog).size;
  const chosen = simple ? ['--hiveconf', SIMPLE_HISTORY] : [];
  const beeline = ['beeline', '-u', `jdbc:hive2://lab:1000${hive}/default`, '-n', 'etl'];
  const since = Date.now();
  const status = runInto(
    path.join(out, 'console.txt'),
    [...beeline, ...chosen, '-f', scriptFile],
    timeout,
  );
  const seconds = (Date.now() - since) / 1000;

  const { reply, apps } = await endedApplications(since);
  save(path.join(out, 'hiveserver2.log'), fs.readFileSync(serverLog).subarray(logStart));
  save(path.join(out, 'applications.json'), reply);
  for (const app of apps)
    runInto(path.join(out, `${app.id}.log`), ['yarn', 'logs', '-applicationId', app.id], 60);
  await saveHistoryFiles(out, since);
  await saveTimeline(out, since);
  return { status, seconds, apps };
}
