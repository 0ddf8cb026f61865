import {
  type Proposal,
  type QueryMetrics,
  type Settings,
  set,
  tokenize,
} from '../../../src/diagnosis/api.js';

const SORT_SWITCH = 'hive.optimize.sort.dynamic.partition';

/** An INSERT whose PARTITION clause ends in a column without a value. */
export function writesDynamicPartitions({ text = '' }: QueryMetrics): boolean {
  const words = tokenize(text)
    .map((token) => (token.kind === 'string' ? '?' : token.text))
    .join(' ');
  return (
    words.includes('insert ') && / partition \( (?:[^()]{0,1000} , )?[^\s(),=]+ \)/.test(words)
  );
}

/** Sorts rows by partition. That is not enough if sorting is on, or the version is not known. */
export function sortedPartitions(settings: Settings): { proposal: Proposal; isEnough: boolean } {
  const threshold = `${SORT_SWITCH}.threshold`;
  const [key, value] = settings.exists(threshold) ? [threshold, '1'] : [SORT_SWITCH, 'true'];
  return {
    proposal: set({ [key]: value }),
    isEnough: settings.exists(key) && settings.text(key) !== value,
  };
}
