import { expect, test } from 'vitest';
import { ENGINES, isIn } from '../src/engines/index.js';
import { findKey } from '../src/tuning/catalogue/index.js';

test.each(Object.entries(ENGINES))(
  'every key that %s names has an effect on it',
  (name, engine) => {
    const keys = [
      ...Object.values(engine.ownKeys),
      ...Object.values(engine.masterKeys),
      ...['map', 'reduce'].flatMap((side) => [
        ...Object.values(engine.taskKeys(side)),
        engine.mergeKey(side),
      ]),
      ...engine.slowStartKeys,
      ...engine.mapJoinLimitKeys,
      engine.mapperInputKey,
      engine.containerReuseKey ?? [],
    ].flat();
    for (const key of keys) expect(findKey(key).engine ?? name, key).toBe(name);
  },
);

test('a range holds its first release and not its last', () => {
  const inside = ['1.2', '2.3', '3.1', '4.0'].filter((release) =>
    isIn({ since: '2.3', before: '4.0' }, release),
  );
  expect(inside).toEqual(['2.3', '3.1']);
});
