import { typeName } from '../attributes';
import { Dict } from '../builtins/dict';
import { BoundMethod, call } from '../callable';
import { NotSimulated, typeError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { isIterable, toList } from '../sequences';
import { asString, type Value } from '../value';
import { superOf } from './classes';
import { compileComprehension } from './comprehensions';
import { compileExpression, compileWalrus, guarded } from './expressions';
import { NamesDict, type Frame } from './frame';
import { entriesOf } from './operations';
import { session, type CallSite } from './session';
import { inBrackets, isComma, spanning, splitAt, type Node } from './syntax/tree';
import { change } from './targets';
import type { Expression, Unit } from './unit';

interface Arguments {
  args: Value[];
  keywords: Map<string, Value>;
  /** What `*` or `**` spread, where that is opaque. */
  unknown?: Opaque;
}

const CHANGES_ITS_OWNER = /^(append|extend|insert|remove|clear|reverse|sort|pop\w*|\w*update|setdefault|add|discard)$/;

function spread(into: Arguments, star: string, value: Value): void {
  if (value instanceof Opaque) into.unknown = value;
  else if (star === '*') {
    if (!isIterable(value)) throw typeError(`Value after * must be an iterable, not ${typeName(value)}`);
    for (const item of toList(value)) into.args.push(item);
  } else {
    for (const [key, item] of entriesOf(value)) {
      const name = asString(key);
      if (name === undefined) throw typeError('keywords must be strings');
      addKeyword(into, name, item);
    }
  }
}

function addKeyword({ keywords }: Arguments, name: string, value: Value): void {
  if (keywords.has(name)) throw new NotSimulated(`the error of giving the keyword argument ${name} twice`);
  keywords.set(name, value);
}

/** Also notes in `places` where each keyword argument stands. */
export function compileArguments(list: Node | undefined, unit: Unit, places = new Map<string, Span>()) {
  const nodes = list ? inBrackets(list) : [];
  const groups = nodes.some(({ name }) => name === 'for') ? [nodes] : splitAt(nodes, isComma);
  const steps = groups.map((group): ((frame: Frame, into: Arguments) => void) => {
    const [first, second, third] = group;
    if (/^\*\*?$/.test(first.name)) {
      const value = compileExpression(second, unit);
      return (frame, into) => spread(into, first.name, value(frame));
    }
    if (second && unit.textOf(second) === '=') {
      const [name, value] = [unit.textOf(first), compileExpression(third, unit)];
      places.set(name, spanning(group));
      return (frame, into) => addKeyword(into, name, value(frame));
    }
    const value = !second
      ? compileExpression(first, unit)
      : second.name === 'AssignOp'
        ? compileWalrus(first, third, unit)
        : guarded(compileComprehension('generator', group, unit), spanning(group), unit);
    return (frame, into) => into.args.push(value(frame));
  });
  return (frame: Frame): Arguments => {
    const into: Arguments = { args: [], keywords: new Map() };
    for (const step of steps) step(frame, into);
    return into;
  };
}

export function callAt(site: CallSite, callee: Value, { args, keywords, unknown }: Arguments): Value {
  session().calls.push(site);
  try {
    const opaque = callee instanceof Opaque ? callee : unknown;
    if (!opaque) return call(callee, args, keywords);
    const known = session().isLoading ? session().host.callUnknown(callee, args, keywords, unknown) : undefined;
    return known === undefined ? opaque.fail() : known;
  } finally {
    session().calls.pop();
  }
}

/** The builtins that read their caller's frame. */
const OF_FRAME = new Map<string, Expression>([
  ['super()', superOf],
  ['globals()', (frame) => new NamesDict(frame.module.variables)],
  ['locals()', (frame) => (frame === frame.module ? new NamesDict(frame.variables) : new Dict(frame.variables))],
]);

export function compileCall(span: Span, calleeNode: Node, list: Node, unit: Unit): Expression {
  const ofFrame = list.children.length === 2 && OF_FRAME.get(unit.textOf(span));
  if (ofFrame) return ofFrame;
  const keywords = new Map<string, Span>();
  const [calleeOf, argumentsOf] = [compileExpression(calleeNode, unit), compileArguments(list, unit, keywords)];
  const site = { ...unit.siteOf(span), keywords };
  return (frame) => {
    const [callee, given] = [calleeOf(frame), argumentsOf(frame)];
    if (!(callee instanceof BoundMethod && CHANGES_ITS_OWNER.test(callee.member.name)))
      return callAt(site, callee, given);
    let result: Value | undefined;
    change(callee.self, span, unit, () => (result = callAt(site, callee, given)));
    return result === undefined ? session().lastUnknown! : result;
  };
}
