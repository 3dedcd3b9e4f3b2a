function areSame(items: unknown[], others: unknown[]): boolean {
  for (let index = 0; index < items.length; index++) if (items[index] !== others[index]) return false;
  return true;
}

/** Remembers a function's last result, for as long as its arguments stay the very same. Typing changes few of them. */
export function keepingLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || !areSame(args, last.args)) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Gives its last object again in place of a new one with the very same values, so that `keepingLast` knows it. */
export function reusingEqual<T extends object>(): (next: T) => T {
  let last: T | undefined;
  return (next) => (last && areSame(Object.values(next), Object.values(last)) ? last : (last = next));
}
