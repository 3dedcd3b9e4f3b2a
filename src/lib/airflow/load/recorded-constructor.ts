import { attempt, NotSimulated, PyError, typeError } from '../../python/errors';
import type { Instance } from '../../python/interpreter/instance';
import { literalEval } from '../../python/literal';
import { oncePer } from '../../python/once-per';
import { Opaque } from '../../python/opaque';
import { Placeholder } from '../../python/placeholders/placeholder';
import { str } from '../../python/repr';
import type { Keywords, Value } from '../../python/value';
import { own } from '../../scenario/scenario';
import type { OperatorFacts } from '../operators/facts';
import { argumentsIn, branchOf, isAmong, type Arguments } from '../operators/formulas';
import { formulaOf, type RecordedClass, type Refusal } from '../operators/recorded';
import { kindOf } from './argument-kinds';
import { evaluate } from './formula-values';
import { findTask } from './registry';
import { orOpaque } from './values';

/** What a constructor sets by itself, where we cannot tell what that is. No template of the user's is in it. */
export class UnknownDefault extends Opaque {}

const attributeNames = oncePer(({ parameters, attributes, fields, isUntried }: RecordedClass) => [
  ...new Set([...Object.keys(parameters), ...Object.keys(attributes), ...(isUntried ? fields : [])]),
]);

const constants = new Map<string, Value>();

/** A recorded default. Each task gets a list or dict of its own. */
function defaultFrom(literal: string): Value {
  if (constants.has(literal)) return constants.get(literal)!;
  const value = literalEval(literal)!;
  if (typeof value !== 'object' || value === null) constants.set(literal, value);
  return value;
}

/** One call of a constructor, worked out from what its trials showed. */
export class ConstructorCall implements Arguments {
  /** The arguments that it may refuse, and whose effects were therefore not seen. */
  readonly doubted = new Set<string>();

  constructor(
    readonly facts: OperatorFacts,
    readonly self: Instance,
    readonly keywords: Keywords,
  ) {}

  value(name: string): Value {
    if (name === 'self.task_id') return this.self.attributes.get('task_id') ?? null;
    if (name === 'self.dag_id') return findTask(this.self)?.dag?.id ?? '';
    const given = this.keywords.get(name);
    if (given !== undefined) return given;
    const literal = own(this.facts.recorded.parameters, name);
    return literal ? defaultFrom(literal) : new UnknownDefault(`the default of ${this.facts.name}'s ${name}`);
  }

  kind(name: string): string | undefined {
    return attempt(() => kindOf(this.keywords.get(name), own(this.facts.recorded.choices, name)));
  }

  #applies({ when }: Refusal): boolean {
    return Object.entries(when).every(([name, kinds]) => {
      const kind = this.kind(name);
      // A picked operator is given only the arguments that are being tried.
      const isLeftOut = kind === 'unset' && findTask(this.self)?.isPicked;
      return (
        kind !== undefined && !isLeftOut && !(this.keywords.get(name) instanceof Placeholder) && isAmong(kind, kinds)
      );
    });
  }

  /** Raises what the constructor would. A rule makes the checks of the `ruled` arguments that trials cannot word. */
  check(ruled: string[]): void {
    const { name: operator, recorded } = this.facts;
    const twice = Object.keys(recorded.fixed).find((name) => this.keywords.has(name));
    if (twice) throw typeError(recorded.fixed[twice]);
    for (const refusal of recorded.refusals.filter((each) => this.#applies(each))) {
      const { when, error, message } = refusal;
      const wording = branchOf(message ?? null, this);
      if (error && wording) throw new PyError(error, str(evaluate(wording, this)));
      const names = Object.keys(when);
      if (names.some((name) => ruled.includes(name))) continue;
      if (error) throw new NotSimulated(`the ${error} that ${operator} raises for this ${names.join(' and ')}`);
      for (const name of names.filter((each) => this.keywords.has(each))) this.doubted.add(name);
    }
  }

  #attribute(name: string): Value | undefined {
    const { name: operator, recorded } = this.facts;
    const formula = recorded.isUntried ? null : formulaOf(recorded, name);
    if (typeof formula === 'string') return this.value(formula);
    const causes = [name, ...argumentsIn(formula), ...(own(recorded.causes, name) ?? [])];
    const branch = causes.some((cause) => this.doubted.has(cause)) ? null : branchOf(formula, this);
    if (branch === false) return undefined;
    if (branch !== null) return orOpaque(() => evaluate(branch, this));
    const given = causes.find((cause) => this.keywords.has(cause));
    if (given === undefined && !recorded.isUntried && Object.hasOwn(recorded.causes, name))
      return new UnknownDefault(`the default of ${operator}'s ${name}`);
    // An argument that is itself unknown, or that holds something unknown, gives the better reason.
    const unknown = causes
      .map((cause) => orOpaque(() => kindOf(this.keywords.get(cause))))
      .find((kind) => kind instanceof Opaque);
    return unknown ?? new Opaque(`how ${operator} stores ${given ?? name}`);
  }

  setAttributes(): void {
    for (const name of attributeNames(this.facts.recorded)) {
      const value = this.#attribute(name);
      if (value !== undefined) this.self.attributes.set(name, value);
    }
  }
}
