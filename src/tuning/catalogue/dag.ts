import { checkedUpTo } from './key.js';

export const DAG_KEYS = checkedUpTo('4.0', [
  {
    name: 'tez.am.container.reuse.enabled',
    type: 'bool',
    engine: 'tez',
    default: 'true',
    scope: 'launch',
  },
]);
