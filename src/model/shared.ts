/** The first value that was seen of those equal to this one, so that one copy is enough. */
export function shared<Value>(value: Value, seen: Map<string, Value>): Value {
  const key = JSON.stringify(value);
  if (!seen.has(key)) seen.set(key, value);
  return seen.get(key) as Value;
}

/** Makes one copy of the texts that are equal anywhere in this plain data. Works in place. */
export function shareTexts(data: object, seen = new Map<string, string>()): void {
  const fields = data as Record<string, unknown>;
  for (const name of Array.isArray(data) ? data.keys() : Object.keys(data)) {
    const value = fields[name];
    if (typeof value === 'string') {
      const known = seen.get(value);
      if (known === undefined) seen.set(value, value);
      else fields[name] = known;
    } else if (typeof value === 'object' && value && !ArrayBuffer.isView(value))
      shareTexts(value, seen);
  }
}
