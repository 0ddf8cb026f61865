import { expect, test } from 'vitest';
import { join } from '../../src/join/join.js';

const refused = (path, id) => ({
  origin: 'log',
  path,
  query: { id, text: 'select nothing from t', status: 'failed', errors: [path] },
});

test('a statement that did not compile is one query in the console and the server log', () => {
  expect(join([refused('console'), refused('server', 'q1')]).queries).toMatchObject([
    { id: 'q1', errors: ['console', 'server'] },
  ]);
});

test('of two such statements in the server log, the console joins neither', () => {
  const parts = [refused('console'), refused('server', 'q1'), refused('server', 'q2')];
  expect(join(parts).queries).toHaveLength(3);
});
