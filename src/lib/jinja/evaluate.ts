import { typeName } from '../python/attributes';
import { charge } from '../python/budget';
import { Dict } from '../python/builtins/dict';
import { Tuple } from '../python/builtins/tuple';
import { call, made } from '../python/callable';
import { comparison, truthy } from '../python/compare';
import { Failure, NotSimulated, PyError, typeError, unlessRaised } from '../python/errors';
import { Opaque } from '../python/opaque';
import { concatenate, unary } from '../python/operators';
import { repr, str } from '../python/repr';
import { getSlice, isIterable, toList } from '../python/sequences';
import { asString, NO_KEYWORDS, PyObject, type Keywords, type Slice, type Value } from '../python/value';
import { checkFoldedFloat, foldedBinary } from './constants';
import { environment } from './environment';
import { applyFilter } from './filters/define';
import { lookUpAt, lookUpItem } from './runtime/lookup';
import { escape, Markup } from './runtime/markup';
import type { Scope } from './runtime/scope';
import { Undefined, undefinedName, undefinedWith } from './runtime/undefined';
import {
  NO_ARGUMENTS,
  spanOf,
  type Arguments,
  type CallNode,
  type Expression,
  type FilterNode,
  type NodeOf,
  type TestNode,
} from './syntax/nodes';
import { lineAt } from './syntax/tokens';

// A function that makes a closure allocates its variables at every call, so the two that every node passes make none.

export function evaluate(node: Expression, scope: Scope): Value {
  try {
    charge();
    const value = evaluateNode(node, scope);
    if (typeof value === 'object' && (value as PyObject | null)?.isStandIn) meetStandIn(value as PyObject, node, scope);
    else if (typeof value === 'number' && !Number.isFinite(value)) checkFoldedFloat(node, value);
    environment().observer?.evaluated?.(node, value, scope.template.source);
    return value;
  } catch (error) {
    if (error instanceof Failure) error.span ??= spanOf(node);
    throw error;
  }
}

function evaluateNode(node: Expression, scope: Scope): Value {
  switch (node.typename) {
    case 'Symbol': {
      const value = scope.get(node.value);
      return value === undefined ? undefinedName(node.value) : value;
    }
    case 'Attribute':
      return lookUpAt(node, evaluate(node.target, scope));
    case 'Literal':
      return node.value;
    case 'Filter':
    case 'Is':
      return evaluateFilter(node, scope);
    case 'Compare':
      return evaluateComparisons(node, scope);
    case 'FunCall':
      return evaluateCall(node, scope);
    case 'LookupVal': {
      const target = evaluate(node.target, scope);
      if (node.val.typename === 'Slice') return getSlice(target, evaluateSlice(node.val, scope));
      return lookUpItem(target, evaluate(node.val, scope));
    }
    case 'BinOp':
      return foldedBinary(node, evaluate(node.left, scope), evaluate(node.right, scope));
    case 'Concat':
      return concatenateAll(evaluateAll(node.children, scope), scope.autoescape);
    case 'InlineIf': {
      if (truthy(evaluate(node.cond, scope))) return evaluate(node.body, scope);
      return node.else_ ? evaluate(node.else_, scope) : missingElse(node.start, scope);
    }
    case 'Or':
    case 'And': {
      const left = evaluate(node.left, scope);
      return truthy(left) === (node.typename === 'Or') ? left : evaluate(node.right, scope);
    }
    case 'Not':
      return !truthy(evaluate(node.target, scope));
    case 'Neg':
    case 'Pos':
      return unary(node.typename === 'Neg' ? '-' : '+', evaluate(node.target, scope));
    case 'Array':
      return made(evaluateAll(node.children, scope));
    case 'Tuple':
      return new Tuple(made(evaluateAll(node.children, scope)));
    case 'Dict':
      return evaluateDict(node, scope);
    case 'Slice':
      throw new NotSimulated('a slice among several indexes');
  }
}

/** Notes where an undefined value comes from, and stops at an unknown one. */
function meetStandIn(value: PyObject, node: Expression, scope: Scope): void {
  if (value instanceof Undefined) value.origin ??= { span: spanOf(node), source: scope.template.source };
  else if (value instanceof Opaque) value.fail();
}

const evaluateAll = (nodes: Expression[], scope: Scope) => nodes.map((node) => evaluate(node, scope));

const evaluateDict = ({ pairs }: NodeOf<'Dict'>, scope: Scope) =>
  new Dict(pairs.map(([key, value]) => [evaluate(key, scope), evaluate(value, scope)]));

function evaluateSlice({ bounds }: NodeOf<'Slice'>, scope: Scope): Slice {
  const [start, stop, step] = bounds.map((bound) => bound && evaluate(bound, scope));
  return { start, stop, step };
}

function evaluateComparisons({ expr, ops }: NodeOf<'Compare'>, scope: Scope): boolean {
  let left = evaluate(expr, scope);
  for (const { operator, operand } of ops) {
    const right = evaluate(operand, scope);
    if (!comparison(operator, left, right)) return false;
    left = right;
  }
  return true;
}

function concatenateAll(values: Value[], autoescape: boolean): Value {
  const isMarkup = autoescape && values.some((value) => value instanceof Markup);
  let text = '';
  for (const value of values) text = concatenate(text, isMarkup ? escape(value).text : str(value));
  return isMarkup ? new Markup(text) : text;
}

export function describePlace(offset: number, { template }: Scope): string {
  const { name, isInlined } = template.source;
  return `line ${lineAt(template.normalized, offset)}${name === null || isInlined ? '' : ` in ${repr(name)}`}`;
}

function missingElse(offset: number, scope: Scope): Undefined {
  const explain = () =>
    `the inline if-expression on ${describePlace(offset, scope)} evaluated to false and no else section was defined.`;
  // Lenient even where other undefined values are strict, so that `{{ 'x' if false }}` prints nothing.
  return new Undefined(explain, { kind: 'Undefined' });
}

/** Adds to the positional arguments, and gives the others. */
function evaluateArguments(args: Arguments, scope: Scope, positional: Value[]): Keywords {
  for (const argument of args.positional) positional.push(evaluate(argument, scope));
  if (args.rest) {
    const rest = evaluate(args.rest, scope);
    if (!isIterable(rest)) throw typeError(`Value after * must be an iterable, not ${typeName(rest)}`);
    for (const item of toList(rest)) positional.push(item);
  }
  return args.keywords.length > 0 || args.restKeywords ? evaluateKeywords(args, scope) : NO_KEYWORDS;
}

function evaluateKeywords(args: Arguments, scope: Scope): Keywords {
  const keywords = new Map(args.keywords.map(([name, value]) => [name, evaluate(value, scope)]));
  if (!args.restKeywords) return keywords;
  const rest = evaluate(args.restKeywords, scope);
  const caller = `jinja2.${environment().sandboxed ? 'sandbox.SandboxedEnvironment' : 'runtime.Context'}.call()`;
  if (rest instanceof Undefined) rest.fail();
  if (!(rest instanceof Dict)) throw typeError(`${caller} argument after ** must be a mapping, not ${typeName(rest)}`);
  for (const [key, value] of rest.entries()) {
    const name = asString(key);
    if (name === undefined) throw typeError('keywords must be strings');
    if (keywords.has(name)) throw typeError(`${caller} got multiple values for keyword argument '${name}'`);
    keywords.set(name, value);
  }
  return keywords;
}

export function evaluateCall(node: CallNode, scope: Scope, caller?: Value): Value {
  const callee = evaluate(node.name, scope);
  const args: Value[] = [];
  const keywords = evaluateArguments(node.args, scope, args);
  // Jinja first reads an attribute of the callee, which `var.value` and `conn` take for the name of a mock.
  if (callee instanceof PyObject && !callee.call)
    callee.dynamicAttribute?.(environment().sandboxed ? 'unsafe_callable' : '__call__');
  const result = unlessRaised(['StopIteration'], () =>
    call(callee, args, caller ? new Map(keywords).set('caller', caller) : keywords),
  );
  return result === undefined
    ? undefinedWith('value was undefined because a callable raised a StopIteration exception')
    : result;
}

/** One name is one object, which equal strings and numbers cannot show by themselves. */
function comparesNameToItself({ typename, name, target, args }: FilterNode | TestNode): boolean {
  if (typename !== 'Is' || name !== 'sameas') return false;
  const [other] = args.positional;
  return target.typename === 'Symbol' && other?.typename === 'Symbol' && target.value === other.value;
}

/** `body` is the text of a filter block, which goes to the first filter of its chain. */
function evaluateSubject({ target }: FilterNode | TestNode, scope: Scope, body?: Value): Value {
  if (body !== undefined) return target ? evaluateFilter(target as FilterNode, scope, body) : body;
  if (!target) throw new NotSimulated("a filter block's filter without its text");
  return evaluate(target, scope);
}

export function evaluateFilter(node: FilterNode | TestNode, scope: Scope, body?: Value): Value {
  const args = [evaluateSubject(node, scope, body)];
  const keywords = node.args === NO_ARGUMENTS ? NO_KEYWORDS : evaluateArguments(node.args, scope, args);
  if (comparesNameToItself(node) && args[0] === args[1]) return true;
  const filter = (node.typename === 'Is' ? environment().tests : environment().filters).get(node.name);
  if (filter) return applyFilter(filter, args, keywords);
  const error = new PyError(
    'TemplateRuntimeError',
    `No ${node.typename === 'Is' ? 'test' : 'filter'} named '${node.name}' found.`,
  );
  throw Object.assign(error, { span: node.nameSpan });
}
