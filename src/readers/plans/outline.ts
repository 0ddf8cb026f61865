/** A line of a plan, with the lines that are nested below it. */
export interface Item {
  text: string;
  children: Item[];
}

/** Deeper lines are taken as siblings, so that no walk can exhaust the stack. */
const MAX_DEPTH = 1000;

/** Nests lines by their indentation. */
export class Outliner {
  readonly root: Item = { text: '', children: [] };
  private readonly open: { indent: number; item: Item }[] = [];

  add(indent: number, text: string): void {
    while ((this.open.at(-1)?.indent ?? -1) >= indent) this.open.pop();
    const item: Item = { text, children: [] };
    (this.open.at(-1)?.item ?? this.root).children.push(item);
    if (this.open.length < MAX_DEPTH) this.open.push({ indent, item });
  }
}

/** EXPLAIN FORMATTED, as the lines that plain EXPLAIN prints for it. */
export function itemsOfJson(json: unknown, depth = 0): Item[] {
  if (typeof json !== 'object' || json === null || depth > MAX_DEPTH) return [];
  if (Array.isArray(json)) return json.flatMap((each) => itemsOfJson(each, depth + 1));
  return Object.entries(json).flatMap(([key, value]): Item[] => {
    if (key === 'children') return itemsOfJson(value, depth + 1);
    const isPlain = [value].flat().every((each) => typeof each !== 'object');
    if (isPlain) return [{ text: `${key} ${[value].flat().join(', ')}`.trim(), children: [] }];
    return [{ text: key, children: itemsOfJson(value, depth + 1) }];
  });
}

export function child(item: Item | undefined, start: string): Item | undefined {
  return item?.children.find(({ text }) => text.startsWith(start));
}

/** The rest of the line that starts so. */
export function attribute(item: Item | undefined, start: string): string | undefined {
  return child(item, start)?.text.slice(start.length).trim();
}

export function descendants(item: Item, found: Item[] = []): Item[] {
  for (const each of item.children) {
    found.push(each);
    descendants(each, found);
  }
  return found;
}
