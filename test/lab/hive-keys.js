// Writes the names of Hive 2.3's settings, which the script rules tell misspellings by.
// Usage: node test/lab/hive-keys.js JARS_FOLDER
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const CLASSES = ['org.apache.hadoop.hive.conf.HiveConf$ConfVars', 'org.apache.orc.OrcConf'];
const JARS = ['hive-common-2.3.10.jar', 'orc-core-2.2.2-shaded-protobuf.jar'];

const classPath = JARS.map((jar) => join(process.argv[2], jar)).join(':');
const code = execFileSync('javap', ['-c', '-p', '-cp', classPath, ...CLASSES], {
  encoding: 'utf8',
  maxBuffer: 2 ** 26,
});
const keys = [...new Set(code.match(/(?<=\/\/ String )hive\.[\w.-]*\w$/gm))].sort();
writeFileSync(
  new URL('../../heuristics/scripts/lib/hive-2.3-keys.json', import.meta.url),
  `${JSON.stringify(keys, null, 2)}\n`,
);
console.log(`${keys.length} keys`);
