import { installation } from './installation';
import { className, typeOf } from '../python/attributes';
import { Dict } from '../python/builtins/dict';
import { equals } from '../python/compare';
import { exceeded, LIMITS } from '../python/budget';
import { Failure, PyError } from '../python/errors';
import { repr, str } from '../python/repr';
import { restoreSurrogates } from '../python/text/code-points';
import { asString, type Value } from '../python/value';
import type { Masker } from './masking';
import { withNextStep } from './next-step';
import type { FullScenario } from '../scenario/scenario';
import { placeOf, type Place } from './place';

export interface Rendered {
  /** The name of the value's Python class. */
  type: string;
  /** The string itself, or the `repr` of any other value. */
  text: string;
  /** The text as Airflow's Rendered Template view shows it, where that hides something. */
  masked?: string;
  /** Sentences that name the code which we do not have, and which could have changed this value. */
  assumed?: string;
  /** The mocks that have no value, and stand in the text as `‹var.value.bucket›`. */
  placeholders?: string[];
  /** The outcome of each of the scenario's `otherFields`. */
  otherFields?: Record<string, Outcome>;
}

export interface Raised {
  error: string;
  message: string;
  line?: number;
  /** As for a value: code that we do not have could have prevented this error. */
  assumed?: string;
  place?: Place;
}

export interface Unsupported {
  /** What is not simulated and, after a semicolon, what to do next. */
  unsupported: string;
  /** The mocks without a value that it waits for. */
  placeholders?: string[];
  place?: Place;
}

export type Outcome = Rendered | Raised | Unsupported;

export const textOf = (value: Value) => restoreSurrogates(asString(value) === undefined ? repr(value) : str(value));

const withPlaceholders = (outcome: Outcome) => installation().placeholders?.withPlaceholders(outcome) ?? outcome;

export const typeLabel = (value: Value) => (typeOf(value).key === 'placeholder' ? 'placeholder' : className(value));

/** Whether two values with marks in them are equal cannot be told, but their texts can be compared. */
const differs = (one: Value, other: Value) =>
  installation().placeholders ? textOf(one) !== textOf(other) : !equals(one, other);

export function describeValue(value: Value, masker?: Masker, field?: string): [outcome: Rendered, masked: Value] {
  const outcome: Rendered = { type: typeLabel(value), text: textOf(value) };
  const isMaskable = asString(value) !== undefined || Array.isArray(value) || value instanceof Dict;
  const masked = masker && isMaskable ? masker.redact(value, 0, masker.isSensitive(field ?? null)) : value;
  if (masked !== value && differs(masked, value)) outcome.masked = textOf(masked);
  return [withPlaceholders(outcome) as Rendered, masked];
}

export function describeFailure(failure: Failure, scenario: FullScenario): Outcome {
  const place = failure.source && failure.span && placeOf(failure.source, failure.span, scenario);
  const message = restoreSurrogates(failure.message);
  if (!(failure instanceof PyError))
    return withPlaceholders({ unsupported: withNextStep(message), ...(place && { place }) });
  const line = failure.line && { line: failure.line };
  return withPlaceholders({ error: failure.pythonClass, message, ...line, ...(place && { place }) });
}

/** What was thrown, if it is an outcome. Anything else is thrown on. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  // A long chain such as `a + b + …` nests without brackets, until JavaScript's own stack ends it.
  if (error instanceof Error && /call stack|too much recursion/.test(error.message))
    return exceeded(LIMITS.depth, 'levels of nesting');
  throw error;
}

/** Such as `helpers.install`. Any other cause is a phrase. */
const CODE_NAME = /^\S+$/;

/** An outcome with word of the unknown code that it rests on, and of what is assumed of its operator. */
export function assuming(outcome: Outcome, unknownCode: string[], ofOperator?: string): Outcome {
  if ('unsupported' in outcome || (unknownCode.length === 0 && !ofOperator)) return outcome;
  const causes = [...new Set(unknownCode)];
  const names = causes.filter((cause) => CODE_NAME.test(cause));
  const others = causes.filter((cause) => !CODE_NAME.test(cause)).map((cause) => cause.replace(/; .*/s, ''));
  const sentences = [
    ofOperator,
    names.length > 0 &&
      `The playground does not have ${names.join(', ')}, which could change this. Add its file to be sure.`,
    others.length > 0 && `This could be changed by what is not simulated: ${others.join('; ')}.`,
  ];
  return { ...outcome, assumed: sentences.filter(Boolean).join(' ') };
}
