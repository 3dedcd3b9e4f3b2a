import { className } from '../../python/attributes';
import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Range } from '../../python/builtins/range';
import { Tuple } from '../../python/builtins/tuple';
import { indexError, PyError, typeError, valueError } from '../../python/errors';
import { session } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import { length } from '../../python/sequences';
import type { Keywords, Value } from '../../python/value';
import { orOpaque } from '../load/values';
import { RETURN_KEY } from '../objects/xcom-table';
import {
  isSequence,
  isXComArg,
  mappingRules,
  runTimeValueOf,
  type TaskInstance,
  type XComReference,
} from './run-time-value';
import { itemOf, product } from './sequences';

export interface MappedArguments {
  keywords: Keywords;
  /** The values among them that Airflow does not render. */
  resolved: Value[];
}

/** The scheduler makes the instances, and sees the DAG only as it was serialized. A worker has the file itself. */
export type Counter = 'scheduler' | 'worker';

/** What `expand` or `expand_kwargs` was given. */
export interface ExpandInput {
  /** As it was given: a dict of lists, or a list of dicts. */
  given: Value;
  /** The XComs that decide how many instances there are. */
  references: XComReference[];
  count(counter: Counter): number;
  argumentsFor(instance: TaskInstance): MappedArguments;
}

const referencesOf = (values: Value[]) => values.flatMap((value) => runTimeValueOf(value)?.references ?? []);

function known(value: Value): Value {
  const whole = session().known(value);
  return whole instanceof Opaque ? whole.fail() : whole;
}

const lengthOf = (value: Value) => runTimeValueOf(value)?.length() ?? length(known(value));

/** A range is serialized as its text, so the scheduler counts the characters of `range(0, 5)`. */
const lengthFor = (counter: Counter, value: Value) =>
  counter === 'scheduler' && value instanceof Range ? repr(value).length : lengthOf(value);

function resolve(value: Value, instance: TaskInstance): Value {
  const later = runTimeValueOf(value);
  return later ? later.resolve(instance) : known(value);
}

/** `expand`: every combination of its arguments, of which the last changes fastest. */
export function dictOfLists(keywords: Keywords): ExpandInput {
  const values = [...keywords.values()];

  function lengthOnWorker(value: Value): number {
    const miscount = mappingRules()!.pullsFromApi ? runTimeValueOf(value)?.lengthOnWorker : undefined;
    if (lengthOf(value) === 0) throw new PyError('RuntimeError', 'cannot expand field mapped to length 0');
    return miscount ? miscount(lengthOf(value)) : lengthOf(value);
  }

  function itemFor(position: number, instance: TaskInstance): Value {
    const { mapIndex } = instance;
    const isPlaced = mapIndex === 0 || values.length === 1;
    const standIn = isPlaced ? runTimeValueOf(values[position])?.placeholderItem?.(mapIndex) : undefined;
    if (standIn !== undefined) return standIn;
    // The first instance has the first of each, however long the others are.
    const stride = mapIndex === 0 ? 1 : product(values.slice(position + 1).map(lengthOnWorker));
    const index = Math.floor(mapIndex / stride) % lengthOnWorker(values[position]);
    const source = resolve(values[position], instance);
    if (isSequence(source) || typeof source === 'string') return itemOf(source, index);
    if (!(source instanceof Dict)) throw typeError(`can't map over value of type <class '${className(source)}'>`);
    const entry = [...source.entries()].at(index);
    if (!entry) throw indexError(`index ${mapIndex} is over mapped length`);
    return new Tuple(entry);
  }

  return {
    given: new Dict(keywords),
    references: referencesOf(values),
    count: (counter) => product(values.map((value) => lengthFor(counter, value))),
    argumentsFor(instance) {
      const items = values.map((_, position) => orOpaque(() => itemFor(position, instance)));
      return {
        keywords: new Map([...keywords.keys()].map((name, position) => [name, items[position]])),
        resolved: items.filter((item, position) => runTimeValueOf(values[position]) && !(item instanceof Opaque)),
      };
    },
  };
}

const describeType = (value: Value) => (value === null ? 'None' : className(value));

function checkListOfDicts(given: Value): void {
  const whole = session().known(given);
  if (whole instanceof Opaque || isXComArg(whole)) return;
  const items = whole instanceof Tuple ? whole.items : whole;
  const isKwargs = (item: Value) => item instanceof Dict || item instanceof Opaque || isXComArg(item);
  if (!Array.isArray(items) || !items.every(isKwargs))
    throw typeError(`expected XComArg or list[dict], not ${className(whole)}`);
}

/** `expand_kwargs`: an instance for each dict. */
export function listOfDicts(given: Value): ExpandInput {
  checkListOfDicts(given);
  return {
    given,
    references: referencesOf([given]),
    count: () => lengthOf(given),
    argumentsFor(instance) {
      lengthOf(given);
      const all = resolve(given, instance);
      if (!isSequence(all)) throw valueError(`expand_kwargs() expects a list[dict], not ${describeType(all)}`);
      const chosen = known(resolve(itemOf(all, instance.mapIndex), instance));
      if (!(chosen instanceof Dict))
        throw valueError(`expand_kwargs() expects a list[dict], not list[${describeType(chosen)}]`);
      const entries = Array.from(chosen.entries(), ([key, value]): [string, Value] => {
        if (typeof key === 'string') return [key, value];
        throw valueError(
          `expand_kwargs() input dict keys must all be str, but ${repr(key)} is of type ${describeType(key)}`,
        );
      });
      // Unlike `expand`, it renders what an XCom held, and leaves an XComArg in a dict as it is.
      return { keywords: new Map(entries), resolved: entries.map(([, value]) => value).filter(runTimeValueOf) };
    },
  };
}

/** Only what a task returns can be mapped over. */
export function checkReturnValues(value: Value): void {
  const custom = isXComArg(value) && runTimeValueOf(value)!.references.find(({ key }) => key !== RETURN_KEY);
  if (custom)
    throw valueError(`cannot map over XCom with custom key ${repr(custom.key)} from ${repr(custom.task.object)}`);
  const items = value instanceof Tuple ? value.items : value;
  if (Array.isArray(items)) nested(() => items.forEach(checkReturnValues));
  if (value instanceof Dict) checkReturnValues(Array.from(value.entries(), ([, item]) => item));
}

export function preventDuplicates(first: Iterable<string>, second: Keywords, reason: string): void {
  const names = [...new Set(first)].filter((name) => second.has(name)).sort();
  if (names.length > 0) throw typeError(`${reason} argument${names.length > 1 ? 's' : ''}: ${names.join(', ')}`);
}

export function unexpectedKeywords(callee: string, names: string[]): PyError {
  const kind = names.length > 1 ? 'unexpected keyword arguments' : 'an unexpected keyword argument';
  return typeError(`${callee}() got ${kind} ${names.map(repr).join(', ')}`);
}
