// Runs Hive statements on the cluster lab: see cluster-lab/README.md.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const LAB = fileURLToPath(new URL('cluster-lab/cluster-lab', import.meta.url));

export function lab(args, input) {
  const result = spawnSync(LAB, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return { ...result, output: result.stdout + result.stderr };
}

/** Returns Beeline's tables, with the statement above each. */
export function beeline(version, sql) {
  const url = `jdbc:hive2://lab:1000${version}`;
  const options = '--verbose=false --hiveconf hive.server2.logging.operation.level=NONE';
  const command = `f=$(mktemp); cat >$f; beeline -u ${url} -n hive ${options} -f $f 2>&1`;
  const { status, output } = lab(['exec', 'bash', '-c', command], `${sql}\n`);
  if (status !== 0) throw new Error(`Hive ${version} failed:\n${output.slice(-3000)}`);
  return output;
}
