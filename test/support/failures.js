import { expect } from 'vitest';
import { classifyError } from '../../heuristics/failures/lib/classify.js';
import { findingOf, reportOf } from './builders.js';

/** The text is matched by this entry, and gives a complete finding on each engine. */
export async function expectFailure(text, { id, cause }) {
  expect(classifyError(text).failure.id).toBe(id);
  const queries = ['mr', 'tez'].map((engine) => ({
    id: engine,
    engine,
    status: 'failed',
    errors: [text],
  }));
  for (const query of (await reportOf({ queries })).queries) {
    const finding = findingOf(query, 'failure');
    expect(finding).toMatchObject({ cause, severity: 'critical' });
    expect(`${finding.summary} ${finding.advice}`).not.toMatch(/\{\w+\}/);
    expect(JSON.stringify([query.findings, query.settings, query.withheld])).not.toMatch(
      /undefined|NaN|not in the settings catalogue/,
    );
  }
}
