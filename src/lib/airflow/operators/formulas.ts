import type { Value } from '../../python/value';

/**
 * Kinds of argument joined by `|`, or after `!` all but those. They are the kinds of load/argument-kinds.ts,
 * a class's `choices`, and `falsy` for all that are unset or false.
 */
export type Kinds = string;

const FALSY = new Set(['unset', 'none', 'false', 'zero', "''", '[]', '()', '{}']);

export function isAmong(kind: string, kinds: Kinds): boolean {
  if (kinds.startsWith('!')) return !isAmong(kind, kinds.slice(1));
  const listed = kinds.split('|');
  return listed.includes(kind) || (FALSY.has(kind) && listed.includes('falsy'));
}

export type Spread = ['*', argument: string];

/** What a constructor makes of its arguments. */
export type Expression =
  | string // an argument as it is
  | ['=', literal: string]
  | ['str' | 'repr' | 'lower' | 'upper' | 'strip' | 'isoformat', argument: string]
  | ['text', ...(string | Expression)[]] // plain text and expressions in turn
  | ['list' | 'tuple', ...(Expression | Spread)[]]
  | ['dict', ...([':', key: string, Expression] | Spread)[]];

/** False stands for an attribute that is not set, and null for one that the trials could not explain. */
export type Formula = Expression | false | null | ['if', argument: string, Kinds, then: Formula, otherwise: Formula];

export interface Arguments {
  /** What was given, or else the default. */
  value(name: string): Value;
  kind(name: string): string | undefined;
}

/** The branch that these arguments take. */
export function branchOf(formula: Formula, given: Arguments): Expression | false | null {
  if (!Array.isArray(formula) || formula[0] !== 'if') return formula;
  const [, name, kinds, then, otherwise] = formula;
  const kind = given.kind(name);
  return kind === undefined ? null : branchOf(isAmong(kind, kinds) ? then : otherwise, given);
}

/** The arguments that a formula reads. */
export function argumentsIn(formula: Formula | Spread | [':', string, Expression]): string[] {
  if (!formula) return [];
  if (typeof formula === 'string') return [formula];
  switch (formula[0]) {
    case '=':
      return [];
    case 'if':
      return [formula[1], ...argumentsIn(formula[3]), ...argumentsIn(formula[4])];
    case ':':
      return argumentsIn(formula[2]);
    default: {
      const [form, ...operands] = formula;
      return operands.filter((_, index) => form !== 'text' || index % 2 === 1).flatMap(argumentsIn);
    }
  }
}
