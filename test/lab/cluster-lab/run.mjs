// `cluster-lab run` and `cluster-lab scenario`, inside the lab's namespaces.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { listFiles, readFile } from './lib/cluster.mjs';
import { record } from './lib/record.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    hive: { type: 'string', default: '4' },
    out: { type: 'string' },
    'simple-history': { type: 'boolean' },
    timeout: { type: 'string' },
    fix: { type: 'boolean' },
    advice: { type: 'string' },
  },
});
const [command, ...files] = positionals;
const read = (file) => fs.readFileSync(file, 'utf8');
if (!values.out || files.length === 0) {
  console.error(
    'usage: cluster-lab run SCRIPT... --out DIR | scenario NAME --out DIR [--fix | --advice FILE]; see README.md',
  );
  process.exit(2);
}

/** The text under each `-- [name]` line of a scenario. */
function sections(text) {
  const parts = text.split(/^-- \[(\w+)\]\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((part, at) => (at % 2 ? [] : [[part, parts[at + 1]]])));
}

async function runOnce(setup) {
  const done = `/srv/lab/hive${values.hive}/done-${createHash('sha1').update(setup).digest('hex')}`;
  if (fs.existsSync(done)) return;
  const { status } = await record({
    hive: values.hive,
    script: setup,
    out: '/srv/lab/setup',
    timeout: 1800,
  });
  if (status !== 0) throw new Error("the set-up failed: see setup/console.txt in the lab's folder");
  fs.writeFileSync(done, '');
}

async function result() {
  const written = (await listFiles(`/results/hive${values.hive}`)).filter(
    (file) => !/\/[._]/.test(file.path),
  );
  const rows = [];
  for (const file of written)
    for (const row of `${await readFile(file.path)}`.split('\n')) if (row) rows.push(row);
  return {
    files: written.length,
    rows: rows.length,
    checksum: createHash('sha1').update(rows.sort().join('\n')).digest('hex'),
  };
}

async function scenario(name) {
  const parts = sections(read(name.endsWith('.hql') ? name : `/srv/tool/scenarios/${name}.hql`));
  await runOnce(read('/srv/tool/tables.hql').replaceAll('VERSION', values.hive));
  if (parts.setup) await runOnce(parts.setup);
  const change = values.advice ? read(values.advice) : values.fix ? parts.fix : '';
  const { status, seconds, apps } = await record({
    ...values,
    script: [parts.before, change, parts.query].join(''),
  });
  const summary = {
    status,
    seconds,
    querySeconds: Number(
      [
        ...read(path.join(values.out, 'console.txt')).matchAll(
          /(?:affected|selected) \(([\d.]+) seconds/g,
        ),
      ].at(-1)?.[1],
    ),
    mbSeconds: apps.reduce((sum, app) => sum + app.memorySeconds, 0),
    ...(status === 0 ? await result() : { querySeconds: null }),
  };
  console.log(JSON.stringify(summary));
  return status;
}

process.exitCode =
  command === 'scenario'
    ? await scenario(files[0])
    : (await record({ ...values, script: files.map(read).join('\n') })).status;
