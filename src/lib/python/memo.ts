/** Remembers a function's last result, for as long as its arguments stay the very same. Typing changes few of them. */
export function keepingLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || args.some((argument, index) => argument !== last!.args[index]))
      last = { args, result: compute(...args) };
    return last.result;
  };
}
