const DERIVED = Symbol('derived');

/** A link of a short list. As a literal, V8 would learn to make it in the old generation: see `groupBy`. */
class Derived {
  constructor(
    readonly derive?: unknown,
    readonly value?: unknown,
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
    const head = subject[DERIVED] ?? new Derived();
    // Not enumerable, so that a copy of the subject starts afresh.
    if (!subject[DERIVED]) Object.defineProperty(subject, DERIVED, { value: head });
    for (let known = head.next; known; known = known.next)
      if (known.derive === derive) return known.value as Value;
    const value = derive(subject);
    head.next = new Derived(derive, value, head.next);
    return value;
  };
}
