import { expect, test } from 'vitest';
import { releasesLike, versionNote } from '../../src/engines/index.js';
import { run } from '../support/cli.js';

test.each([
  ['3.1.3000.7.1.7.0-551', 'is a vendor build', '3.1'],
  ['3.1.0.3.1.4.0-315', 'is a vendor build', '3.1'],
  ['3.1.3-amzn-8', 'is a vendor build', '3.1'],
  ['2.1.1-cdh6.3.2', 'is a vendor build', '1.2 and 2.3'],
  ['4.3.0', 'is newer than hive-doctor knows', '4.2'],
  ['4.10', 'is newer than hive-doctor knows', '4.2'],
  ['5', 'is newer than hive-doctor knows', '4.2'],
])('Hive %s %s, and gets the facts of %s', (version, reason, releases) => {
  expect(versionNote(version)).toBe(
    `Hive ${version} ${reason}: using the facts of Apache Hive ${releases}.`,
  );
});

test.each([undefined, '4', '2.3.10', '3.1', '4.0.0-beta-1', '4.2.1'])(
  'Hive %s needs no note',
  (version) => expect(versionNote(version)).toBeUndefined(),
);

test('each release of Hive 4 has its own facts', () => {
  expect(['4', '4.1.0', '4.2.1'].map(releasesLike)).toEqual([
    ['4.0', '4.1', '4.2'],
    ['4.1'],
    ['4.2'],
  ]);
});

test.each(
  [
    ['fixtures/demo'],
    ['fixtures/demo', '--format', 'json'],
    ['fixtures/demo', '--format', 'markdown'],
    ['fixtures/demo', '--format', 'html'],
    ['settings', 'fixtures/demo'],
    ['fixtures/tables/describe-formatted.txt'],
  ].map((args) => [args]),
)('%j says whose facts a vendor build gets', (args) => {
  const outputOn = (version) => run([...args, '--hive-version', version]).stdout;
  expect(outputOn('3.1.3000')).toContain('is a vendor build: using the facts of Apache Hive 3.1');
  expect(outputOn('3.1.3')).not.toContain('using the facts');
});
