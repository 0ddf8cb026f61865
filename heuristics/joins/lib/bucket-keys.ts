import type { SizedInput, Table } from '../../../src/diagnosis/api.js';

function keysOf({ keys = [] }: SizedInput): string[] {
  return keys.map((key) => key.replaceAll('`', '').toLowerCase());
}

export function isBucketedOnKeys(input: SizedInput): boolean {
  const { bucketCount, bucketColumns = [] } = input.described ?? {};
  return !!bucketCount && keysOf(input).toSorted().join() === bucketColumns.toSorted().join();
}

/** Equal keys land in matching buckets only if both tables hash the same types in the same way. */
export function hashAlike(...inputs: SizedInput[]): boolean {
  const hashes = inputs.map((input) => {
    const { bucketColumns = [], columns, bucketingVersion = 1 } = input.described ?? {};
    const keys = bucketColumns.map((name) => [
      keysOf(input).indexOf(name),
      columns?.find((column) => column.name === name)?.type,
    ]);
    return `${bucketingVersion} ${keys}`;
  });
  return new Set(hashes).size === 1;
}

export function countsDivide(
  { bucketCount: a = 1 }: Table,
  { bucketCount: b = 1 }: Table,
): boolean {
  return a % b === 0 || b % a === 0;
}

export function isSortedByBuckets({ bucketColumns = [], sortColumns = [] }: Table): boolean {
  return bucketColumns.every((name, at) => sortColumns[at] === name);
}
