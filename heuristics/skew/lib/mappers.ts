import { engineOf, formatBytes, type Skew, type Subjects } from '../../../src/diagnosis/api.js';
import type { CausedRemedy } from './seen.js';

export function remedyForMappers(
  { stage, settings }: Subjects['stage'],
  skew?: Skew,
): CausedRemedy {
  const { inputBytes, taskCount } = stage;
  if (skew?.measure !== 'bytes' || !inputBytes || !taskCount) {
    return {
      cause: 'mapper-skew',
      advice:
        'Some splits take far more work than others. Look for a file that cannot be split or that compresses much better than the rest, and for a map join that multiplies rows.',
    };
  }
  const largestBytes = skew.largestShare * inputBytes;
  const limitKey = engineOf(settings).mapperInputKey;
  const limit = settings.number(limitKey) ?? 0;
  const size = settings.isAssumed(limitKey)
    ? `the default of ${limitKey}. Unless that was raised,`
    : 'the split size, so';
  // The last two pieces of a file can make one split of nearly twice the limit.
  if (largestBytes > 2 * Math.max(limit, settings.blockBytes)) {
    return {
      cause: 'unsplittable-input',
      advice: `A split of ${formatBytes(largestBytes)} is far above ${size} its file cannot be split, like a gzip or Snappy text file. No setting helps. Rewrite the file as ORC, or as several smaller files.`,
    };
  }
  const splitBytes = Math.max(inputBytes / taskCount, settings.blockBytes);
  const canCut = largestBytes > 2 * splitBytes;
  return {
    cause: 'mapper-skew',
    advice: canCut
      ? `Lower the maximum split size to about ${formatBytes(splitBytes)}.`
      : 'The files differ in size. Rewrite them so that each file is about one block.',
    proposals: canCut
      ? [{ kind: 'tasks', stage, count: Math.ceil(inputBytes / splitBytes) + skew.light.count }]
      : [],
  };
}
