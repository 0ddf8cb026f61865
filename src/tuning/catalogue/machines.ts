import { checkedUpTo } from './key.js';

export const MACHINES_KEYS = checkedUpTo('4.0', [
  { name: 'HADOOP_HEAPSIZE', type: 'int', scope: 'cluster' },
]);
