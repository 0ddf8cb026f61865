import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'hive-catalogue');
const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
const PROGRAM = fileURLToPath(new URL('Facts.java', import.meta.url));
/** What HiveConf needs beside hive-exec. */
const LIBRARIES = [
  'org.apache.hadoop:hadoop-client-api:3.4.1',
  'org.apache.hadoop:hadoop-client-runtime:3.4.1',
  'commons-logging:commons-logging:1.2',
  'org.slf4j:slf4j-api:1.7.36',
  'org.slf4j:slf4j-nop:1.7.36',
];

export function javaVersion() {
  return Number(/\d+/.exec(execFileSync(JAVA, ['--version'], { encoding: 'utf8' })));
}

/** Each fact that Facts.java prints, as a map from a key's name. */
export function factsOf(version, names) {
  const jars = [`org.apache.hive:hive-exec:${version}`, ...LIBRARIES].map(install);
  const output = execFileSync(JAVA, ['-cp', jars.join(':'), PROGRAM, ...names], {
    encoding: 'utf8',
  });
  const facts = { default: new Map(), tolerated: new Map(), open: new Map(), guarded: new Map() };
  for (const line of output.split('\n').filter(Boolean)) {
    const [fact, name, value] = line.split('\t');
    facts[fact].set(name, value);
  }
  return facts;
}

function install(artifact) {
  const [, name, version] = artifact.split(':');
  const jar = join(CACHE, `${name}-${version}.jar`);
  if (existsSync(jar)) return jar;
  console.error(`Installing ${artifact} into ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  execFileSync(
    'mvn',
    ['-B', '-q', 'dependency:copy', `-Dartifact=${artifact}`, `-DoutputDirectory=${CACHE}`],
    { cwd: CACHE, stdio: ['ignore', 2, 2] },
  );
  return jar;
}
