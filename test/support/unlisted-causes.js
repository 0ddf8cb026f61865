import { knownFailures } from '../../heuristics/failures/known/index.js';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { RULES_BY_CAUSE } from '../../src/diagnosis/causes.js';

/** The causes of `failure` are listed by its entries. */
const LISTED = new Set(BUILT_IN_RULES.map(({ id }) => id).filter((id) => id !== 'failure'));
const noted = new Set();

/** `retries` passes on the cause of its attempts' error, which `explain` shows by its entries. */
const isPassedOn = (rule, cause) =>
  rule === 'retries' && knownFailures().some((entry) => entry.cause === cause);

/** Notes each finding whose rule `explain CAUSE` would not name. */
export function noteUnlisted({ findings }) {
  for (const { rule, cause } of findings)
    if (LISTED.has(rule) && !RULES_BY_CAUSE[cause]?.includes(rule) && !isPassedOn(rule, cause))
      noted.add(`${cause}: ${rule}`);
}

export function takeUnlisted() {
  const pairs = [...noted];
  noted.clear();
  return pairs;
}
