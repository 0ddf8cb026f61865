import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { importSource } from './lib/import-source.js';

const { ruleReference } = await importSource('scripts/lib/rule-reference.js');
writeFileSync('docs/rules.md', ruleReference());

const { withFailureList } = await importSource('scripts/lib/failure-list.js');
writeFileSync('docs/failures.md', withFailureList(readFileSync('docs/failures.md', 'utf8')));

await import('./build.js');
const report = execFileSync(process.execPath, ['dist/cli.js', 'demo'], {
  encoding: 'utf8',
  env: {},
});
const readme = readFileSync('README.md', 'utf8');
writeFileSync(
  'README.md',
  readme.replace(/(?<=^```text\n).*?(?=^```$)/ms, () => report),
);
