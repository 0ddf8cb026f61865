const SOURCE = Symbol('source');

/** Makes a function that gives an object these fields. Each time that one is read, it is taken from `source()`. */
export function fieldsOnDemand<Whole, Name extends keyof Whole & string>(
  names: readonly Name[],
): (rest: Omit<Whole, Name>, source: () => Pick<Whole, Name>) => Whole {
  // All objects share these functions, and so their hidden class.
  const fields = names.map((name): [Name, PropertyDescriptor] => [
    name,
    {
      enumerable: true,
      configurable: true,
      get(this: { [SOURCE]: () => Pick<Whole, Name> }) {
        return this[SOURCE]()[name];
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true });
      },
    },
  ]);
  return (rest, source) => {
    for (const [name, field] of fields) Object.defineProperty(rest, name, field);
    return Object.defineProperty(rest, SOURCE, { value: source }) as Whole;
  };
}
