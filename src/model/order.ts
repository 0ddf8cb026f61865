/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, listOf(item));
  }
  return groups;
}

/**
 * After many lasting groups, V8 would make a literal's arrays in the old generation. There a dead
 * group keeps all that it points to alive until a full collection.
 */
const listOf = <Item>(...items: Item[]): Item[] => items;

/** A sorted copy. A short one lies in Node's pool, because memory of its own costs more than the sort. */
export function ascending(values: readonly number[]): Float64Array {
  const { buffer, byteOffset } = Buffer.allocUnsafe(values.length * Float64Array.BYTES_PER_ELEMENT);
  const sorted = new Float64Array(buffer, byteOffset, values.length);
  sorted.set(values);
  return sorted.sort();
}
