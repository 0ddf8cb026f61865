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
export function itemsOfJson(json: unknown, depth = 0, found: Item[] = []): Item[] {
  if (typeof json !== 'object' || json === null || depth > MAX_DEPTH) return found;
  for (const [key, value] of Object.entries(json)) {
    const values = Array.isArray(value) ? value : [value];
    if (Array.isArray(json) || key === 'children') itemsOfJson(value, depth + 1, found);
    else if (values.every((each) => typeof each !== 'object'))
      found.push({ text: `${key} ${values.join(', ')}`.trim(), children: [] });
    else found.push({ text: key, children: itemsOfJson(value, depth + 1) });
  }
  return found;
}

export function child(item: Item | undefined, start: string): Item | undefined {
  // Each operator is asked for many lines that it lacks, and one letter rules out most.
  const first = start.charCodeAt(0);
  for (const each of item?.children ?? [])
    if (each.text.charCodeAt(0) === first && each.text.startsWith(start)) return each;
  return undefined;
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
