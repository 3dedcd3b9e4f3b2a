import { assumeAll, type Reasons } from '../assumptions';
import { nested } from '../budget';
import { Tuple } from '../builtins/tuple';
import { NotSimulated, PyError } from '../errors';
import { literalEval } from '../literal';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import type { Parameter, Signature } from '../signature';
import type { Value } from '../value';
import { compileAnnotations } from './annotations';
import { Arguments, callAt, compileArguments } from './calls';
import { makeClass } from './class-statement';
import { compileExpression, guarded } from './expressions';
import { Frame, Scope } from './frame';
import { UserFunction, UserGenerator } from './functions';
import { readAttribute } from './operations';
import { forgetAll } from './reach';
import { session } from './session';
import { compileBlock, finish, resume } from './statements';
import { childNamed, isComma, splitAt, type Node } from './syntax/tree';
import { isRaised, settle, type Exits } from './uncertainty';
import type { Block, Expression, Jump, Running, Statement, Unit } from './unit';
import { madeFrom, OneOf } from './variables';

type Shape = Omit<Signature, 'parameters' | 'name' | 'owner'>;

function compileParameters(list: Node, unit: Unit) {
  const parameters: { name: string; fallback?: Expression }[] = [];
  /** The names of `*args` and `**kwargs`. */
  const collectors: string[] = [];
  const shape: Shape = {
    inPython: true,
    implicit: 0,
    positionalOnly: 0,
    positional: -1,
    takesRest: false,
    takesKeywords: false,
  };
  let from = list.start;
  for (const group of splitAt(list.children, (node) => isComma(node) || /^[()]$/.test(node.name))) {
    // Lezer has no node for the slash.
    if (/^[^#]*\//m.test(unit.text.slice(from, group[0].start))) shape.positionalOnly = parameters.length;
    from = group.at(-1)!.end;
    const [star, name] = [group[0].name, group.find(({ name }) => name === 'VariableName')];
    if (star === '*') Object.assign(shape, { positional: parameters.length, takesRest: !!name });
    else if (star === '**') shape.takesKeywords = true;
    else if (name) {
      const hasDefault = group.some(({ name }) => name === 'AssignOp');
      parameters.push({
        name: unit.textOf(name),
        fallback: hasDefault ? compileExpression(group.at(-1)!, unit) : undefined,
      });
      continue;
    }
    if (name) collectors.push(unit.textOf(name));
  }
  if (/^[^#]*\//m.test(unit.text.slice(from, list.end))) shape.positionalOnly = parameters.length;
  if (shape.positional < 0) shape.positional = parameters.length;
  return { parameters, shape, names: [...parameters.map(({ name }) => name), ...collectors] };
}

export function docstringOf(statements: Node[], unit: Unit): Value {
  const first = statements.find(({ name }) => name !== ':');
  const isText = first?.name === 'ExpressionStatement' && first.children.map(({ name }) => name).join() === 'String';
  return (isText && literalEval(unit.textOf(first.children[0]))) || null;
}

function compileBody(node: Node, names: string[], unit: Unit): Block {
  for (const name of names) unit.scope.bind(name);
  const body = node.children.at(-1)!;
  if (node.children[0].name === 'async') return unit.refuse('async functions', node.children[0]);
  if (body.name === 'Body') return compileBlock(body.children, unit);
  const value = compileExpression(body, unit);
  // eslint-disable-next-line require-yield -- A lambda has no statements to pause in.
  return function* (frame) {
    return { returned: value(frame) };
  };
}

function runCall(running: Running): Value {
  const { branches, possibleResults, pendingCleanUps, calls, isLoading } = session();
  const depth = branches.length;
  const resultsBefore = possibleResults.length;
  let jump: Jump = undefined;
  try {
    jump = nested(() => finish(running));
  } catch (error) {
    // It may have returned before it got that far.
    if (!isRaised(error) || branches.length === depth) {
      settle(depth);
      throw error;
    }
  }
  const exits = settle(depth);
  if (!isLoading && calls.length === 0) session().checkCleanUps(pendingCleanUps);
  const result = typeof jump === 'object' ? jump.returned : null;
  if (exits) return madeFrom([result, ...possibleResults.splice(resultsBefore)], session().unknown(exits.cause.reason));
  // Built-in code that called it, such as a cache, may store the result.
  session().taint.flow?.add(undefined, result, runtime.assumptions);
  return result;
}

/** A function that walks an unknown value would call itself without end, as every alternative runs. */
function guardingRecursion(owner: UserFunction, args: Value[], run: () => Value): Value {
  const { branches, running } = session();
  const unknown = args.find((argument) => argument instanceof Opaque);
  if (!unknown) return run();
  const outer = running.get(owner);
  if (outer !== undefined && outer < branches.length) unknown.fail();
  running.set(owner, branches.length);
  try {
    return run();
  } finally {
    if (outer === undefined) running.delete(owner);
  }
}

function* generate(running: Running, owner: UserFunction): Generator<Value> {
  try {
    yield* yieldsOf(running);
  } catch (error) {
    // The rest of it does not run here.
    if (session().canRecover(error)) forgetAll([owner], new Opaque(error.message));
    throw error;
  }
}

function* yieldsOf(running: Running): Generator<Value> {
  const { branches, taint } = session();
  let ownControl: Reasons;
  for (;;) {
    const depth = branches.length;
    let step: IteratorResult<Value, Jump>;
    let exits: Exits | undefined;
    try {
      step = taint.withControl(ownControl, () => {
        const next = nested(() => resume(running));
        assumeAll((ownControl = taint.control));
        return next;
      });
    } catch (error) {
      if (error instanceof PyError && error.pythonClass === 'StopIteration')
        throw new NotSimulated('StopIteration inside a generator');
      throw error;
    } finally {
      exits = settle(depth);
    }
    if (step.done) return;
    // It may have returned, or skipped this yield.
    exits?.cause.fail();
    yield step.value;
  }
}

/** A `def` or a lambda, as an expression that makes the function. */
export function compileFunction(node: Node, outer: Unit): Expression {
  const name = node.name === 'LambdaExpression' ? '<lambda>' : outer.textOf(childNamed(node, 'VariableName')!);
  const { parameters, shape, names } = compileParameters(
    childNamed(node, 'ParamList') ?? { ...node, end: node.start, children: [] },
    outer,
  );
  const { prefix } = outer.scope;
  const unit = outer.within(new Scope('function', `${prefix}${name}.<locals>.`, outer.scope));
  const doc = docstringOf(childNamed(node, 'Body')?.children ?? [], outer);
  let body: Block | undefined;

  function run(owner: UserFunction, values: Value[]): Value {
    body ??= compileBody(node, names, unit);
    const frame = new Frame(unit.scope, owner.code.closure);
    if (shape.takesRest) values[parameters.length] = new Tuple(values[parameters.length] as Value[]);
    names.forEach((parameter, index) => frame.variables.set(parameter, values[index]));
    frame.self = values[0];
    return unit.scope.yields
      ? new UserGenerator(generate(body(frame), owner), unit.textOf(node))
      : guardingRecursion(owner, values, () => runCall(body!(frame)));
  }

  const checkAnnotations = compileAnnotations(
    [node, ...node.children.filter((child) => child.name === 'ParamList')].flatMap(({ children }) => children),
    outer,
  );

  return (frame) => {
    checkAnnotations(frame);
    const bound = parameters.map(({ name, fallback }): Parameter => ({
      name,
      required: !fallback,
      fallback: fallback?.(frame),
    }));
    const signature = { ...shape, name, owner: prefix.slice(0, -1), parameters: bound };
    const made: UserFunction = new UserFunction(signature, doc, { node, unit, closure: frame }, (values) =>
      run(made, values),
    );
    return made;
  };
}

function compileClass(node: Node, outer: Unit): Expression {
  const name = outer.textOf(childNamed(node, 'VariableName')!);
  const argumentsOf = compileArguments(childNamed(node, 'ArgList'), outer);
  const unit = outer.within(new Scope('class', `${outer.scope.prefix}${name}.`, outer.scope));
  const { children } = node.children.at(-1)!;
  const [body, doc] = [compileBlock(children, unit), docstringOf(children, unit)];
  const statements = children.flatMap((child) => (child.name === 'StatementGroup' ? child.children : child));
  const assigned = statements.flatMap((child) =>
    child.name === 'AssignStatement' ? unit.textOf(child.children[0]) : [],
  );
  const repeatsName = new Set(assigned).size < assigned.length;
  const annotations = new Map(
    statements
      .filter(({ children: [, annotation] }) => annotation?.name === 'TypeDef')
      .map(
        ({ children: [target, annotation] }) =>
          [unit.textOf(target), unit.textOf(annotation).replace(/^: *["']?/, '')] as const,
      )
      .filter(([, annotation]) => !/^(\w+\.)?ClassVar\b/.test(annotation)),
  );
  return (outerFrame) => {
    const { args, keywords, unknown, reasons } = argumentsOf(outerFrame);
    assumeAll(reasons);
    const frame = new Frame(unit.scope, outerFrame);
    const attributes = frame.variables.set('__doc__', doc).set('__module__', outerFrame.module.get('__name__'));
    finish(body(frame));
    const bases = unknown ? [unknown] : args;
    const statement = {
      name,
      qualifiedName: outer.scope.prefix + name,
      bases,
      keywords,
      attributes,
      annotations,
      repeatsName,
    };
    return makeClass(statement, (ownClass) => (frame.ownClass = ownClass));
  };
}

function compileDecorator(node: Node, unit: Unit) {
  const [first, ...path] = node.children.filter(({ name }) => name === 'VariableName').map((name) => unit.textOf(name));
  const [list, keywords] = [childNamed(node, 'ArgList'), new Map()];
  const [argumentsOf, site] = [compileArguments(list, unit, keywords), { ...unit.siteOf(node), keywords }];
  const decorator = guarded(
    (frame) => {
      const named = path.reduce(readAttribute, frame.get(first));
      return list ? callAt(site, named, argumentsOf(frame)) : named;
    },
    node,
    unit,
  );
  return (frame: Frame) => {
    const callee = decorator(frame);
    return (value: Value) => {
      const result = guarded(() => callAt(site, callee, new Arguments([value])), node, unit)(frame);
      // What an unknown decorator gives may well call the function.
      return result instanceof Opaque && value instanceof UserFunction ? new OneOf(result.reason, [value]) : result;
    };
  };
}

/** A `def` or `class` statement, with any decorators. */
export function compileDefinition(node: Node, unit: Unit): Statement {
  const isDecorated = node.name === 'DecoratedStatement';
  const definition = isDecorated ? node.children.at(-1)! : node;
  const decorators = isDecorated ? node.children.slice(0, -1).map((child) => compileDecorator(child, unit)) : [];
  const nameNode = childNamed(definition, 'VariableName')!;
  const compile = definition.name === 'ClassDefinition' ? compileClass : compileFunction;
  const [name, make] = [unit.textOf(nameNode), guarded(compile(definition, unit), nameNode, unit)];
  unit.scope.bind(name);
  return (frame) => {
    const decorations = decorators.map((decorator) => decorator(frame));
    frame.set(
      name,
      decorations.reduceRight((value, decorate) => decorate(value), make(frame)),
    );
  };
}
