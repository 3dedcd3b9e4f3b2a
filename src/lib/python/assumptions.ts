import { runtime } from './runtime';

/** Names of code that we do not have, such as `helpers.install`. Undefined stands for none. */
export type Reasons = readonly string[] | undefined;

export function union(left: Reasons, right: Reasons): Reasons {
  if (!left || !right || left === right) return left ?? right;
  const added = right.filter((reason) => !left.includes(reason));
  return added.length > 0 ? [...left, ...added] : left;
}

export function assumeAll(reasons: Reasons): void {
  if (reasons) runtime.assumptions = union(runtime.assumptions, reasons);
}

/** Notes that what is being worked out could have been changed by code that we do not have. */
export const assume = (reason: string) => assumeAll([reason]);

/** Runs an action that only looks at values, to describe them, and that no outcome rests on. */
export function withoutAssumptions<T>(action: () => T): T {
  const { assumptions } = runtime;
  try {
    return action();
  } finally {
    runtime.assumptions = assumptions;
  }
}

/** Runs an action and gives what it assumed. An enclosing call learns of that too, even if the action throws. */
export function withAssumptions<T>(action: () => T): { result: T; assumptions: string[] } {
  const outer = runtime.assumptions;
  runtime.assumptions = undefined;
  try {
    const result = action();
    return { result, assumptions: (runtime.assumptions as Reasons)?.slice() ?? [] };
  } finally {
    runtime.assumptions = union(outer, runtime.assumptions);
  }
}
