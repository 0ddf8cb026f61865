// Real Hive must accept every script that hive-doctor prints for the corpus.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyze, settingsScript } from '../../dist/index.js';
import { hive } from './hive.js';

const LAB_VERSION = '2.3';
const corpus = process.env.HIVE_DOCTOR_CORPUS;

// With nothing at stake required, the corpus's short jobs get their advice too.
const EAGER = { stakes: { seconds: [0, 0, 0, 0], gbHours: [0, 0, 0, 0], noise: 0 } };

// A run that states its own version gets keys that this lab's Hive does not have.
const isForHive4 = (version = '') => version.startsWith('4.');

async function scriptsOf(path) {
  const reports = await Promise.all(
    [{}, EAGER].map((config) => analyze([path], { config, hiveVersion: LAB_VERSION })),
  );
  return reports
    .flatMap(({ queries, jvms, hosts, tables }) => [...queries, ...jvms, ...hosts, ...tables])
    .filter(({ settings }) => settings.length > 0)
    .filter(({ hiveVersion }) => !isForHive4(hiveVersion))
    .map((subject) => settingsScript(subject));
}

if (corpus) {
  const scripts = new Set();
  for (const entry of readdirSync(corpus, { recursive: true, withFileTypes: true })) {
    if (entry.parentPath !== corpus)
      for (const script of await scriptsOf(join(entry.parentPath, entry.name))) scripts.add(script);
  }
  const work = mkdtempSync(join(tmpdir(), 'hive-doctor-lab-'));
  try {
    await hive({
      init: [...scripts],
      sql: 'show tables;',
      warehouse: join(work, 'warehouse'),
      out: join(work, 'out'),
    });
    console.log(`Hive ${LAB_VERSION} accepted all ${scripts.size} scripts printed for the corpus.`);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
} else {
  console.log('Skipped: HIVE_DOCTOR_CORPUS is not set.');
}
