import { assumeAll, union, type Reasons } from '../assumptions';
import { typeName } from '../attributes';
import { Dict } from '../builtins/dict';
import { BoundMethod, call, Module, PyClass } from '../callable';
import { typeError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { isIterable, toList } from '../sequences';
import { UnknownItems } from '../tracked';
import { asString, type Value } from '../value';
import { superOf } from './classes';
import { compileComprehension } from './comprehensions';
import { compileExpression, compileWalrus, guarded } from './expressions';
import { NamesDict, type Frame } from './frame';
import { Method, UserFunction } from './functions';
import { Instance } from './instance';
import { entriesOf, readAttribute } from './operations';
import { CHANGES_ITS_OWNER } from './reach';
import { session, type CallSite } from './session';
import { inBrackets, isComma, spanning, splitAt, Unreadable, type Node } from './syntax/tree';
import { Flow } from './taint';
import { change } from './targets';
import type { Expression, Unit } from './unit';
import { afterAbandonedCall, afterUnknownCall, type Call } from './unknown-calls';
import { madeFrom, OneOf } from './variables';

/** Built-in code passes over an opaque value, where it would fail on looking into a container. */
function opaqueIfUnknown(value: Value): Value {
  if (Array.isArray(value) && value[0] instanceof UnknownItems) return madeFrom(value, value[0]);
  return (value instanceof Dict && value.storage.size === 1 && value.unknownKeys) || value;
}

export class Arguments {
  readonly keywords = new Map<string, Value>();
  readonly flow = new Flow(this.keywords);
  /** What `*` or `**` spread, where that is opaque. */
  unknown?: Opaque;
  /** Of all the arguments together. */
  reasons: Reasons;

  constructor(readonly args: Value[] = []) {}

  add(name: string | undefined, given: Value, reasons: Reasons): void {
    const value = opaqueIfUnknown(given);
    if (name === undefined) this.args.push(value);
    else if (this.keywords.has(name)) throw new Unreadable(`the error of giving the keyword argument ${name} twice`);
    else this.keywords.set(name, value);
    if (!reasons) return;
    this.reasons = union(this.reasons, reasons);
    this.flow.add(name, value, reasons);
    // Built-in code goes through a dict long after it has read the name that held it.
    if (value instanceof Dict) session().taint.markMap(value.storage, reasons);
  }

  #spreadItems(value: Value, reasons: Reasons): void {
    if (!isIterable(value)) throw typeError(`Value after * must be an iterable, not ${typeName(value)}`);
    const [items, ofItems] = session().apart(() => toList(value));
    for (const item of items) this.add(undefined, item, union(reasons, ofItems));
    assumeAll(union(reasons, ofItems));
  }

  #spreadEntries(value: Value, reasons: Reasons): void {
    const [entries, ofEntries] = session().apart(() => entriesOf(value));
    for (const [key, item] of entries) {
      if (key instanceof Opaque) {
        this.unknown = key;
        continue;
      }
      const name = asString(key);
      if (name === undefined) throw typeError('keywords must be strings');
      const ofItem = value instanceof Dict ? session().apart(() => value.get(key))[1] : ofEntries;
      this.add(name, item, union(reasons, ofItem));
    }
    // Keywords that we do not see could bear on all that the call does.
    assumeAll(reasons);
    if (value instanceof Dict && !this.unknown) value.len();
  }

  spread(star: string, value: Value, reasons: Reasons): void {
    try {
      if (star === '*') this.#spreadItems(value, reasons);
      else this.#spreadEntries(value, reasons);
    } catch (error) {
      if (!session().canRecover(error)) throw error;
      this.unknown = session().unknown(error.message);
    }
  }
}

/** Also notes in `places` where each keyword argument stands. */
export function compileArguments(list: Node | undefined, unit: Unit, places = new Map<string, Span>()) {
  const nodes = list ? inBrackets(list) : [];
  const groups = nodes.some(({ name }) => name === 'for') ? [nodes] : splitAt(nodes, isComma);
  const steps = groups.map((group): { value: Expression; name?: string; star?: string } => {
    const [first, second, third] = group;
    if (!second) return { value: compileExpression(first, unit) };
    if (/^\*\*?$/.test(first.name)) return { value: compileExpression(second, unit), star: first.name };
    if (unit.textOf(second) === '=') {
      places.set(unit.textOf(first), spanning(group));
      return { value: compileExpression(third, unit), name: unit.textOf(first) };
    }
    if (second.name === 'AssignOp') return { value: compileWalrus(first, third, unit) };
    return { value: guarded(compileComprehension('generator', group, unit), spanning(group), unit) };
  });
  return (frame: Frame): Arguments => {
    const given = new Arguments();
    for (const { value, name, star } of steps) {
      const [result, reasons] = session().apart(() => value(frame));
      if (star) given.spread(star, result, reasons);
      else given.add(name, result, reasons);
    }
    return given;
  };
}

const changesItsOwner = (callee: Value) => callee instanceof BoundMethod && CHANGES_ITS_OWNER.test(callee.member.name);

function callUnknown(made: Call, cause: Opaque, spread?: Opaque): Value {
  const { callee, args, keywords } = made;
  if (!session().isLoading || changesItsOwner(callee)) cause.fail();
  const task = session().host.callUnknown(callee, args, keywords, spread);
  const shared = callee instanceof Opaque ? afterUnknownCall(made, callee, task !== undefined) : [];
  if (!(callee instanceof Opaque) && task === undefined) afterAbandonedCall(made, cause);
  const result = session().unknown(cause.reason);
  return task === undefined ? madeFrom([...shared, ...(callee instanceof OneOf ? [callee] : [])], result) : task;
}

function callKnown(made: Call): Value {
  const { callee, args, keywords } = made;
  // A library's functions go through nested lists by themselves.
  if (callee instanceof BoundMethod && callee.self instanceof Module && callee.self.name !== 'builtins')
    session().taint.readNested(args);
  try {
    return call(callee, args, keywords);
  } catch (error) {
    if (!session().canRecover(error)) throw error;
    if (error.call) afterUnknownCall(error.call, error.call.callee, false);
    afterAbandonedCall(made, new Opaque(error.message));
    if (!(callee instanceof BoundMethod || callee instanceof PyClass) || changesItsOwner(callee)) throw error;
    return madeFrom(callee instanceof BoundMethod ? [callee.self, ...args] : args, session().unknown(error.message));
  }
}

const isUsers = (callee: Value): boolean =>
  callee instanceof UserFunction || (callee instanceof Method && isUsers(callee.callee));

export function callAt(site: CallSite, callee: Value, given: Arguments, method?: Call['method']): Value {
  const { args, keywords, unknown, flow } = given;
  const { calls, taint } = session();
  const made = { callee, args, keywords, method };
  const cause = callee instanceof Opaque ? callee : unknown;
  const outer = taint.flow;
  calls.push(site);
  taint.flow = flow;
  try {
    const [result, reasons] = session().apart(() => (cause ? callUnknown(made, cause, unknown) : callKnown(made)));
    taint.endFlow(flow);
    // A function's parameters and an object's attributes keep their own marks, which spares the rest of the result.
    const hasOwnMarks = isUsers(callee) || (result instanceof Instance && flow.stored);
    const loose = hasOwnMarks ? given.reasons?.filter((reason) => !flow.stored?.includes(reason)) : given.reasons;
    if (loose?.length) assumeAll(loose);
    if (!hasOwnMarks || isUsers(callee)) assumeAll(reasons);
    return result;
  } catch (error) {
    assumeAll(given.reasons);
    throw error;
  } finally {
    taint.flow = outer;
    calls.pop();
  }
}

/** The builtins that read their caller's frame. */
const OF_FRAME = new Map<string, Expression>([
  ['super()', superOf],
  ['globals()', (frame) => new NamesDict(frame.module.variables, frame.module)],
  ['locals()', (frame) => frame.locals()],
  ['vars()', (frame) => frame.locals()],
]);

function compileCallee(node: Node, unit: Unit): (frame: Frame) => Pick<Call, 'callee' | 'method'> {
  const [first, second, last] = node.children;
  if (node.name !== 'MemberExpression' || second.name !== '.') {
    const calleeOf = compileExpression(node, unit);
    return (frame) => ({ callee: calleeOf(frame) });
  }
  const ownerOf = compileExpression(first, unit);
  const name = unit.textOf(last);
  const site = unit.siteOf(node);
  return (frame) => {
    const method = { owner: ownerOf(frame), name };
    try {
      return { callee: readAttribute(method.owner, name), method };
    } catch (error) {
      return { callee: session().recover(error, site), method };
    }
  };
}

export function compileCall(span: Span, calleeNode: Node, list: Node, unit: Unit): Expression {
  const ofFrame = list.children.length === 2 && OF_FRAME.get(unit.textOf(span));
  if (ofFrame) return ofFrame;
  const keywords = new Map<string, Span>();
  const calleeOf = compileCallee(calleeNode, unit);
  const argumentsOf = compileArguments(list, unit, keywords);
  const site = { ...unit.siteOf(span), keywords };
  return (frame) => {
    const [[{ callee, method }, given], reasons] = session().apart(
      () => [calleeOf(frame), argumentsOf(frame)] as const,
    );
    assumeAll(reasons);
    const run = () => session().taint.withControl(reasons, () => callAt(site, callee, given, method));
    if (!(callee instanceof BoundMethod && changesItsOwner(callee))) return run();
    let result: Value | undefined;
    change(callee.self, site, union(reasons, given.reasons), () => (result = run()));
    return result === undefined ? session().lastUnknown! : result;
  };
}
