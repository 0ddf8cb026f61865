/** A plugin that always makes these proposals. */
export function proposing(proposals, fields) {
  return {
    id: 'proposer',
    scope: 'query',
    title: 'Proposes',
    explanation: 'Always.',
    remedy: 'Whatever it was given.',
    needs: 'Nothing',
    options: {},
    judge: () => ({
      cause: 'test',
      severity: 'severe',
      summary: 'Found.',
      proposals: [proposals].flat(),
      ...fields,
    }),
  };
}
