import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { getJson, RESOURCE_MANAGER } from '../cluster-lab/lib/cluster.mjs';
import {
  check,
  collectWhole,
  doctor,
  finishedRuns,
  startBeeline,
  statementIn,
  until,
} from './support.js';

const SLOW = `use collect_lab;
select transform(id) using 'sleep 600' as endless from items;`;
/** A master that needs every core of the node. */
const WAITING = `use collect_lab;
set hive.execution.engine=mr;
set yarn.app.mapreduce.am.resource.cpu-vcores=3;
select k, count(*) as waiting from items group by k;`;

const applicationOf = (session) =>
  until(() => /(?:App id |Tracking URL = \S*)(application_\d+_\d+)/.exec(session.output())?.[1]);
const findingOf = (query) =>
  query.findings.find(({ rule }) => rule === 'live-application')?.summary ?? '';

async function atManager(path) {
  const { stdout, stderr } = await doctor([`http://lab:8088/${path}`, '--format', 'json']);
  assert.ok(stdout, stderr);
  const { queries } = JSON.parse(stdout);
  assert.equal(queries.length, 1);
  return findingOf(queries[0]);
}

/** A query runs on Tez while another waits, and then one runs on MapReduce. */
export async function run(version) {
  await finishedRuns(version);
  const sessions = [];
  const applications = [];
  const start = async (name, script) => {
    const session = startBeeline(version, name, script);
    sessions.push(session);
    applications.push(await applicationOf(session));
    return { ...statementIn(session.output(), name), application: applications.at(-1) };
  };
  const endAll = async () => {
    for (const session of sessions) session.stop();
    await Promise.all(sessions.splice(0).map(({ ended }) => ended));
    for (const id of applications.splice(0))
      await fetch(`${RESOURCE_MANAGER}/apps/${id}/state?user.name=hive`, {
        method: 'PUT',
        headers: { 'content-type': 'application/json' },
        body: '{"state":"KILLED"}',
      });
  };
  const hasTask = async ({ application }) => {
    await until(
      async () =>
        (await getJson(`${RESOURCE_MANAGER}/apps/${application}`)).app.runningContainers > 1,
    );
    await sleep(10_000);
  };
  const runsTask = /still running\. Stage .* runs 1 task, the oldest for/;
  try {
    const slow = await start('endless', SLOW);
    await hasTask(slow);
    await Promise.all([
      check('  a running Tez query, by its query id', async () => {
        const query = await collectWhole(version, 'running', slow.id);
        assert.equal(query.id, slow.id);
        assert.match(findingOf(query), runsTask);
      }),
      check("  the ResourceManager's URLs, for a running and a waiting query", async () => {
        for (const path of ['cluster/app', 'proxy', 'ws/v1/cluster/apps'])
          assert.match(await atManager(`${path}/${slow.application}`), runsTask);
        const { application } = await start('waiting', WAITING);
        // Only Hive 4 tells YARN who connected.
        const holder = version === '4' ? 'etl' : 'hive';
        assert.match(
          await atManager(`cluster/app/${application}`),
          new RegExp(`has waited .* held by ${holder} \\(`),
        );
      }),
    ]);
    await endAll();
    const job = await start('endless', `set hive.execution.engine=mr;\n${SLOW}`);
    await hasTask(job);
    await check('  a running MapReduce query, by its application id and by its URL', async () => {
      assert.match(await atManager(`cluster/app/${job.application}`), runsTask);
      assert.match(findingOf(await collectWhole(version, 'running-mr', job.application)), runsTask);
    });
  } finally {
    await endAll();
  }
}
