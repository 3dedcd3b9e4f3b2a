import { charge, COSTS } from '../budget';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { BoundMethod } from '../callable';
import { Opaque } from '../opaque';
import { wordSet } from '../text/word-set';
import { UnknownItems } from '../tracked';
import type { Value } from '../value';
import { builtinsModule } from './builtins';
import { UserClass } from './classes';
import { NamesDict } from './frame';
import { Method, UserFunction, Wrapper } from './functions';
import { Instance } from './instance';
import type { AnyMap } from './journal';
import { UserModule } from './module';
import { session } from './session';
import { inBrackets, isComma, splitAt, type Node } from './syntax/tree';
import { forget } from './uncertainty';
import { OneOf, Variables } from './variables';

// What code that does not run here could change, given some values.

export const CHANGES_ITS_OWNER =
  /^(append|extend|insert|remove|clear|reverse|sort|pop\w*|\w*update|setdefault|add|discard|subtract|move_to_end)$/;

/** Methods that only read their owner and arguments, whatever the owner is. */
export const ONLY_READS = wordSet(`
  copy count critical debug dumps endswith error exception find format format_map get index info items join keys log
  lower most_common replace split startswith strftime strip upper values warn warning
`);

/** Arguments by which an operator is placed, and which it only reads. */
export const PLACES_A_TASK = wordSet('dag task_group default_args params');

interface Visitor {
  list(list: Value[]): void;
  map(map: AnyMap): void;
  variable(variables: Variables, name: string): void;
}

/** The names in a function's text: those whose values it changes, calls methods of or rebinds, and all of them. */
function namesIn({ code: { node, unit } }: UserFunction) {
  const changed = new Set<string>();
  const called = new Set<string>();
  const rebound = new Set<string>();
  const mentioned = new Set<string>();
  const change = (target: Node): unknown =>
    target.name === 'VariableName'
      ? changed.add(unit.textOf(target))
      : target.children[0] && change(target.children[0]);

  function visitCall(callee: Node, list: Node): void {
    const calleeName = /\w*$/.exec(unit.textOf(callee))![0];
    const isBuiltin = callee.name === 'VariableName' && builtinsModule.type.members.has(calleeName);
    if (isBuiltin || ONLY_READS.has(calleeName)) return;
    if (callee.children[0]?.name === 'VariableName') called.add(unit.textOf(callee.children[0]));
    for (const group of splitAt(inBrackets(list), isComma)) {
      const isPlacing = group.length === 3 && PLACES_A_TASK.has(unit.textOf(group[0]));
      if (group.at(-1)!.name === 'VariableName' && !isPlacing) change(group.at(-1)!);
    }
  }

  function visit({ name, children }: Node): void {
    charge();
    const [first, second] = children;
    const names = children.filter((child) => child.name === 'VariableName').map((child) => unit.textOf(child));
    for (const each of names) (name === 'ScopeStatement' ? rebound : mentioned).add(each);
    if (name === 'UpdateStatement') change(first);
    if (name === 'AssignStatement' || name === 'DeleteStatement') {
      const end = name === 'DeleteStatement' ? Infinity : children.findLastIndex((child) => child.name === 'AssignOp');
      for (const target of children.slice(0, end)) if (target.name === 'MemberExpression') change(target);
    }
    if (name === 'MemberExpression' && second.name === '.' && CHANGES_ITS_OWNER.test(unit.textOf(children[2])))
      change(first);
    if (name === 'CallExpression' && /^(set|del)attr$/.test(unit.textOf(first))) change(second.children[1]);
    // What it passes on, or gives another name, may be changed there.
    if (name === 'AssignStatement' && children.at(-1)!.name === 'VariableName') change(children.at(-1)!);
    if (name === 'CallExpression') visitCall(first, second);
    children.forEach(visit);
  }

  visit(node.children.at(-1)!);
  return { changed, called, rebound, mentioned };
}

/** What calling a function could change, besides its arguments. */
function reachedByCalling(callee: UserFunction, visitor: Visitor): Value[] {
  const { changed, called, rebound, mentioned } = namesIn(callee);
  const reached: Value[] = [];
  for (const name of new Set([...mentioned, ...rebound])) {
    if (callee.signature.parameters.some((parameter) => parameter.name === name)) continue;
    const { variables } = callee.code.closure.holderOf(name);
    const value = variables.peek(name);
    if (rebound.has(name)) visitor.variable(variables, name);
    const runsMethod = called.has(name) && value instanceof Instance && value.ownClass.isUsers;
    if (value !== undefined && (changed.has(name) || runsMethod || value instanceof UserFunction)) reached.push(value);
  }
  return reached;
}

function storageOf(value: Value): AnyMap | undefined {
  if (value instanceof NamesDict) return value.names;
  if (value instanceof Dict || value instanceof PySet) return value.storage;
  if (value instanceof UserModule) return value.variables as Variables;
  return value instanceof Instance || (value instanceof UserClass && value.isUsers) ? value.attributes : undefined;
}

/** Shows the visitor one value, and gives those that can be reached through it. */
function enter(value: Value, visitor: Visitor): Value[] {
  if (Array.isArray(value)) {
    const items = [...value];
    visitor.list(value);
    return items;
  }
  if (value instanceof Tuple) return value.items;
  if (value instanceof OneOf || value instanceof UnknownItems) return value.candidates;
  if (value instanceof BoundMethod) return CHANGES_ITS_OWNER.test(value.member.name) ? [value.self] : [];
  if (value instanceof Method) return [value.self, value.callee];
  if (value instanceof Wrapper) return value.held;
  if (value instanceof UserFunction) return reachedByCalling(value, visitor);
  const storage = storageOf(value);
  const held = Array.from(storage?.entries() ?? [], ([, item]) => item as Value);
  const ownClass = value instanceof Instance ? value.ownClass : value;
  if (storage && !(ownClass instanceof UserClass && ownClass.hooks.isImmutable)) visitor.map(storage);
  return held;
}

function walk(values: Value[], cause: Opaque, visitor: Visitor, seen = new Set<unknown>()): void {
  const pending = [...values];
  for (const value of pending) {
    if (!value || typeof value !== 'object' || seen.has(value)) continue;
    seen.add(value);
    charge(COSTS.handOver);
    if (value instanceof PyIterator) forget(value, cause);
    const held = enter(value, visitor);
    charge(held.length);
    for (const inner of held) pending.push(inner);
  }
}

/** Unknown code is taken to change nothing that it is handed, and whatever is read from there says so. */
export function handOver(values: Value[], cause: Opaque): void {
  if (values.length === 0) return;
  const { taint } = session();
  const origin = session().originOf(cause);
  const reasons = [origin];
  if (!taint.handed.has(origin)) taint.handed.set(origin, new Set());
  const visitor: Visitor = {
    list: (list) => taint.markList(list, reasons),
    map: (map) => taint.markMap(map, reasons),
    variable: (variables, name) => taint.markSlot(variables, name, reasons),
  };
  walk(values, cause, visitor, taint.handed.get(origin));
}

/** Makes opaque what code could change that is known to change things, and that we do not run. */
export function forgetAll(values: Value[], cause: Opaque): void {
  const unknown = new Opaque(cause.reason);
  walk(values, cause, {
    list: (list) => forget(list, cause),
    variable: (variables, name) => variables.set(name, unknown),
    map(map) {
      if (map.owner) forget(map.owner, cause);
      else session().taint.markMap(map, [session().originOf(cause)]);
    },
  });
}
