import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { withoutLeadingSpreads } from './spreads.js';

const TYPICAL_INPUTS = [
  'fixtures/mapreduce/job_1767225600000_0101.jhist',
  'fixtures/mapreduce/job_1767225600000_0102.jhist',
  'fixtures/logs/beeline-tez.txt',
];

/** Builds dist/cli.cjs, and the bundle and code cache that it runs: see src/cli/launch.ts. */
export async function bundleCommand(external) {
  const shared = {
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    minifyWhitespace: true,
    minifySyntax: true,
  };
  await build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/command.cjs',
    format: 'cjs',
    external,
    // A cached script cannot `import()`, so libraries that load on demand are required.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '$moduleUrl' },
    banner: { js: '(function(require,$moduleUrl){"use strict";' },
    footer: { js: '})' },
  });

  // esbuild leaves other characters in regular expressions. ASCII is read without decoding.
  const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = withoutLeadingSpreads(readFileSync('dist/command.cjs', 'utf8'));
  writeFileSync('dist/command.cjs', code.replace(/[\u0080-\uffff]/g, escaped));

  await build({
    ...shared,
    entryPoints: ['src/cli/launch.ts'],
    outfile: 'dist/cli.cjs',
    format: 'cjs',
  });
  // The first release had the command under this name.
  writeFileSync('dist/cli.js', "#!/usr/bin/env node\nimport './cli.cjs';\n");
  for (const file of ['dist/cli.cjs', 'dist/cli.js']) chmodSync(file, 0o755);
  execFileSync(process.execPath, ['scripts/lib/warm-up.js', ...TYPICAL_INPUTS, '--fail-on=never']);
}
