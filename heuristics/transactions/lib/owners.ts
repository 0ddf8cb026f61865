import {
  type Evidence,
  fact,
  type Lock,
  type Model,
  type Settings,
  type Transaction,
} from '../../../src/diagnosis/api.js';

export const ABORT_LOSES =
  'Aborting a transaction makes its statement fail, and all that it has written is lost.';

const MAX_STATEMENT = 200;

/** Which query holds the lock: its id, and the start of its text if an input has that. */
export function holderFacts(holder: Lock, { queries }: Model): (Evidence | undefined)[] {
  const { queryId, statement = queries.find(({ id }) => id === queryId)?.text } = holder;
  const text = statement?.replace(/\s+/g, ' ').trim() ?? '';
  const start = text.length > MAX_STATEMENT ? `${text.slice(0, MAX_STATEMENT)}...` : text;
  return [fact('Holder', queryId), fact("Holder's statement", start || undefined)];
}

/** `etl on edge1`. */
export function ownerOf({ user, host }: Lock | Transaction): string {
  return [user ?? 'an unknown user', host].filter(Boolean).join(' on ');
}

/** Hive 1 has no such statement. */
export function abort(ids: number[], settings: Settings): string[] {
  if (ids.length === 0 || settings.mustBe({ before: '2.3' })) return [];
  const loss = '-- Ask the owner first. This fails the statement and discards its writes.';
  return [`${loss}\nABORT TRANSACTIONS ${ids.join(' ')};`];
}
