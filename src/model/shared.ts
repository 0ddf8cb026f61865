/** The first value that was seen of those equal to this one, so that one copy is enough. */
export function shared<Value>(value: Value, seen: Map<string, Value>): Value {
  const key = JSON.stringify(value);
  if (!seen.has(key)) seen.set(key, value);
  return seen.get(key) as Value;
}

/** Makes one copy of the texts that are equal anywhere in this plain data. Works in place. */
export function shareTexts<Data>(data: Data, seen = new Map<string, string>()): Data {
  if (typeof data === 'string') {
    const known = seen.get(data);
    if (known === undefined) seen.set(data, data);
    return (known ?? data) as Data;
  }
  if (Array.isArray(data))
    for (let at = 0; at < data.length; at++) data[at] = shareTexts(data[at], seen);
  else if (typeof data === 'object' && !ArrayBuffer.isView(data))
    for (const name in data) {
      const value = data[name];
      const same = shareTexts(value, seen);
      if (typeof value === 'string') data[name] = same;
    }
  return data;
}
