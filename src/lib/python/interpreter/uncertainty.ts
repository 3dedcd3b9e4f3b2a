import { charge, COSTS } from '../budget';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { PySet } from '../builtins/set';
import { PyError } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { UnknownItems } from '../tracked';
import type { HashKey, Value } from '../value';
import { UnknownException } from './exceptions';
import { Journal, type AnyMap, type Changes } from './journal';
import { UserModule } from './module';
import { session } from './session';
import type { Jump, Running } from './unit';
import { madeFrom, objectsAmong, PossiblyUnbound, Variables } from './variables';

/*
 * Where an opaque value decides what runs, each alternative runs from the same state under a journal, for the tasks
 * that it defines. Whatever they do not all leave the same becomes opaque.
 */

type Exit = 'break' | 'continue' | 'return';

/** Jumps that may or may not have been made. */
export interface Exits {
  cause: Opaque;
  kinds: Set<Exit>;
}

/** Code that may not run: a branch, or what follows a jump that may have been made. */
export interface Branch extends Exits {
  journal: Journal;
  /** What `Taint.overwrites` was before it. */
  overwrites: boolean;
}

export const NO_CHANGES: Changes = { maps: new Map(), appended: new Map(), lists: new Map(), iterators: new Set() };

export const isRaised = (error: unknown): error is PyError | UnknownException =>
  error instanceof PyError || error instanceof UnknownException;

function replaceItems(list: Value[], items: Value[]): void {
  charge(items.length);
  runtime.journal?.willChange(list);
  list.length = 0;
  for (const item of items) list.push(item);
}

/** Makes what a container holds unknown. Says whether it is of a kind that can be. */
export function forget(container: Value, { reason }: Opaque): boolean {
  if (Array.isArray(container)) replaceItems(container, [new UnknownItems(reason, objectsAmong(container))]);
  else if (container instanceof Dict || container instanceof PySet || container instanceof PyIterator)
    container.forget(new Opaque(reason));
  else return false;
  return true;
}

/** The value of something that is one of these. */
export function oneOf(cause: Opaque, values: Value[]): Value {
  const [first] = values;
  // As after `try: from new import X` and `except ImportError: from old import X`.
  const areImports = values.every((value) => value instanceof Opaque && value.path);
  if (areImports || values.every((value) => value === first)) return first;
  return madeFrom(values, cause);
}

function mergeSlot(map: AnyMap, key: unknown, outcomes: unknown[], cause: Opaque): void {
  const values = outcomes.filter((value) => value !== undefined) as Value[];
  const { owner } = map;
  if (outcomes.every((value) => value === map.peek(key))) return;
  if (values.length === 0) return void map.delete(key);
  const isAlwaysSet = values.length === outcomes.length && !values.some((value) => value instanceof PossiblyUnbound);
  // A cache may as well keep its entry, and a package its module.
  const isModule =
    values.every((value) => value instanceof UserModule && value === values[0]) && map.peek(key) === undefined;
  if (!owner && (isModule || !(map instanceof Variables))) map.set(key, values[0]);
  else if (isAlwaysSet) map.set(key, oneOf(cause, values));
  else if (owner instanceof Dict) owner.forgetKey(key as HashKey, new Opaque(cause.reason));
  else if (owner) forget(owner, cause);
  else {
    const bound = values.map((value) => (value instanceof PossiblyUnbound ? (value.value ?? value) : value));
    const value = map instanceof Variables && map.hasNoFallback ? oneOf(cause, bound) : undefined;
    map.set(key, new PossiblyUnbound(cause.reason, bound, value));
  }
}

const areAllSame = ([first, ...others]: unknown[][]) =>
  others.every((items) => items.length === first.length && items.every((item, at) => item === first[at]));

/** Alternatives may leave a dict the same keys in different orders. */
function mergeOrder(dict: Dict, alternatives: Changes[], cause: Opaque): void {
  if (dict.unknownKeys) return;
  const map: AnyMap = dict.storage;
  const isHeld = (key: unknown) => map.peek(key) !== undefined;
  const orders = alternatives.map(({ appended }) => [...(appended.get(map) ?? [])].filter(isHeld));
  if (!areAllSame(orders)) return dict.forgetOtherKeys(new Opaque(cause.reason));
  for (const key of orders[0]) {
    const value = map.peek(key);
    map.delete(key);
    map.set(key, value);
  }
}

/** Applies what the alternatives agree on, and makes the rest of what they changed opaque. */
export function merge(cause: Opaque, alternatives: Changes[]): void {
  const { taint } = session();
  const { overwrites } = taint;
  taint.overwrites = false;
  for (const map of new Set(alternatives.flatMap(({ maps }) => [...maps.keys()]))) {
    const written = alternatives.map(({ maps }) => maps.get(map));
    const keys = new Set(written.flatMap((values) => [...(values?.keys() ?? [])]));
    const outcomesOf = (key: unknown) => written.map((values) => (values?.has(key) ? values.get(key) : map.peek(key)));
    charge(keys.size * COSTS.call);
    for (const key of keys) mergeSlot(map, key, outcomesOf(key), cause);
    if (map.owner instanceof Dict) mergeOrder(map.owner, alternatives, cause);
  }
  for (const list of new Set(alternatives.flatMap(({ lists }) => [...lists.keys()]))) {
    const outcomes = alternatives.map(({ lists }) => lists.get(list) ?? list);
    if (!areAllSame(outcomes)) replaceItems(list, [new UnknownItems(cause.reason, objectsAmong(outcomes.flat(1)))]);
    else if (outcomes[0] !== list) replaceItems(list, outcomes[0]);
  }
  for (const { iterators } of alternatives) for (const iterator of iterators) forget(iterator, cause);
  taint.overwrites = overwrites;
}

/** From here on, code may not run. That lasts until `settle` is called where the jumps land. */
export function openBranch(cause: Opaque, kinds: Iterable<Exit> = []): void {
  const { branches, taint } = session();
  charge(COSTS.branch);
  branches.push({ cause, kinds: new Set(kinds), journal: new Journal(), overwrites: taint.overwrites });
  taint.overwrites = false;
}

function closeBranch(): Changes {
  const { journal, overwrites } = session().branches.pop()!;
  const changes = journal.changes();
  journal.undo();
  session().taint.overwrites = overwrites;
  return changes;
}

/** Ends the branches past the first `depth`, and gives the jumps that opened them together with `jump`, their last. */
export function settle(depth: number, jump?: Jump): Exits | undefined {
  const { branches } = session();
  if (branches.length <= depth) return undefined;
  const exits: Exits = { cause: branches[depth].cause, kinds: new Set(exitsOf(jump)) };
  while (branches.length > depth) {
    const { cause, kinds } = branches.at(-1)!;
    for (const kind of kinds) exits.kinds.add(kind);
    merge(cause, [closeBranch(), NO_CHANGES]);
  }
  return exits;
}

function exitsOf(jump: Jump): Exit[] {
  if (!jump) return [];
  return [typeof jump === 'object' ? 'return' : jump];
}

/** Runs one alternative and takes its changes back. Gives nothing for one that can be ruled out. */
function explore(cause: Opaque, run: () => Jump, exits: Set<Exit>): Changes | undefined {
  const depth = session().branches.length + 1;
  const { assumptions } = runtime;
  let isPossible = true;
  let changes: Changes;
  openBranch(cause);
  try {
    const jump = run();
    for (const kind of exitsOf(jump)) exits.add(kind);
    if (typeof jump === 'object') session().possibleResults.push(jump.returned);
  } catch (error) {
    if (!isRaised(error)) throw error;
    // A file is taken to load, so a branch that raises is not the one that runs, unless something may catch it.
    isPossible = session().catching.length > 0 || session().branches.length > depth;
    runtime.assumptions = assumptions;
  } finally {
    for (const kind of settle(depth)?.kinds ?? []) exits.add(kind);
    changes = closeBranch();
  }
  return isPossible ? changes : undefined;
}

/** Runs alternatives of which `cause` picks one, and gives what they changed. */
export function either(cause: Opaque, alternatives: (() => Jump)[]): Changes[] {
  const exits = new Set<Exit>();
  const changes = alternatives.flatMap((run) => explore(cause, run, exits) ?? []);
  merge(cause, changes);
  if (exits.size > 0) openBranch(cause, exits);
  return changes;
}

/** Runs code that may not run. */
export const perhaps = (cause: Opaque, run: () => Jump) => either(cause, [run, () => {}]);

/** Runs the statements of an alternative. Whether a `yield` among them is reached cannot be told. */
export function runToEnd(running: Running, cause: Opaque): Jump {
  const step = running.next();
  return step.done ? step.value : cause.fail();
}

/** The value of one of several expressions, of which `cause` picks one. */
export function eitherValue(cause: Opaque, alternatives: (() => Value)[]): Value {
  const values: Value[] = [];
  either(
    cause,
    alternatives.map((evaluate) => () => void values.push(evaluate())),
  );
  return values.length > 0 ? oneOf(cause, values) : cause;
}
