// Watches every diagnosis that any test makes. A test fails if a built-in rule prints a line in it
// whose effect `npm run lab:settings` does not look for, or reports a cause that `explain` does not list it for.
import { afterEach, expect, vi } from 'vitest';
import { takeUnlisted } from './unlisted-causes.js';
import { takeUnprobed } from './unprobed-lines.js';

vi.mock('../../src/diagnosis/judge.js', async (original) => {
  const { judge } = await original();
  const { noteUnprobed } = await import('./unprobed-lines.js');
  const { noteUnlisted } = await import('./unlisted-causes.js');
  return {
    judge(subjects, ...rest) {
      const diagnosed = judge(subjects, ...rest);
      noteUnprobed(diagnosed, Object.values(subjects).flat()[0].settings);
      noteUnlisted(diagnosed);
      return diagnosed;
    },
  };
});

afterEach(() => {
  expect(takeUnprobed(), 'add a probe to test/lab/setting-effects/probes').toEqual([]);
  expect(takeUnlisted(), 'add it to RULES_BY_CAUSE in src/diagnosis/causes.ts').toEqual([]);
});
