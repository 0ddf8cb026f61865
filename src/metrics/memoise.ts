const DERIVED = Symbol('derived');

/** A link of a short list. As a literal, V8 would learn to make it in the old generation: see `groupBy`. */
class Derived {
  constructor(
    readonly derive: unknown,
    readonly value: unknown,
    public next?: Derived,
  ) {}
}

/**
 * A derived value that is computed once for each subject, however many rules ask. It is kept on
 * the subject: in a WeakMap it would keep each judged query alive until a full collection.
 */
export function memoise<Subject extends object, Value>(
  derive: (subject: Subject) => Value,
): (subject: Subject) => Value {
  return (subject: Subject & { [DERIVED]?: Derived }) => {
    for (let known = subject[DERIVED]; known; known = known.next)
      if (known.derive === derive) return known.value as Value;
    const value = derive(subject);
    const first = subject[DERIVED];
    const added = new Derived(derive, value, first?.next);
    if (first) first.next = added;
    // Not enumerable, so that a copy of the subject starts afresh.
    else Object.defineProperty(subject, DERIVED, { value: added });
    return value;
  };
}
