import { charge, COSTS } from '../budget';
import { findAttribute, typeName } from '../attributes';
import { call } from '../callable';
import { truthy } from '../compare';
import { PyError, typeError } from '../errors';
import { Opaque } from '../opaque';
import { perhaps } from './branches';
import { isInstance } from './class-of';
import { exceptionOf } from './exceptions';
import { compileExpression } from './expressions';
import type { Frame } from './frame';
import { session } from './session';
import { compileBlock } from './statements';
import { isComma, splitAt, type Node } from './syntax/tree';
import { compileTargets, type Target } from './targets';
import type { Block, Expression, Jump, Running, Unit } from './unit';

interface Handler {
  classes?: Expression;
  target?: Target;
  body: Block;
}

function* handle(error: unknown, handlers: Handler[], frame: Frame): Running {
  if (!(error instanceof PyError)) throw error;
  charge(COSTS.exception);
  const handler = handlers.find(({ classes }) => !classes || isInstance(exceptionOf(error), classes(frame)));
  if (!handler) throw error;
  handler.target?.(frame, exceptionOf(error));
  session().handling.push(error);
  try {
    return yield* handler.body(frame);
  } finally {
    session().handling.pop();
    handler.target?.(frame, undefined);
  }
}

export function compileTry(nodes: Node[], unit: Unit): Block {
  const handlers: Handler[] = [];
  const blocks = new Map<string, Block>();
  for (let at = 0; at < nodes.length; at++) {
    const start = at;
    while (nodes[at].name !== 'Body') at++;
    const [[word, classes, , name], body] = [nodes.slice(start, at), compileBlock(nodes[at].children, unit)];
    if (word.name !== 'except') blocks.set(word.name, body);
    else if (classes?.name === '*') return unit.refuse('except*', classes);
    else
      handlers.push({
        classes: classes && compileExpression(classes, unit),
        target: name && compileTargets([name], unit),
        body,
      });
  }

  function* attempt(frame: Frame): Running {
    const before = session().lastUnknown;
    let jump: Jump;
    try {
      jump = yield* blocks.get('try')!(frame);
    } catch (error) {
      return yield* handle(error, handlers, frame);
    }
    const unknown = session().lastUnknown === before ? undefined : session().lastUnknown;
    if (!jump && blocks.has('else')) jump = yield* blocks.get('else')!(frame);
    // What could not be followed may have raised.
    for (const { target, body } of unknown ? handlers : []) {
      target?.(frame, unknown);
      yield* perhaps(unknown!, body(frame));
    }
    return jump;
  }

  const cleanUp = blocks.get('finally');
  if (!cleanUp) return attempt;
  return function* (frame) {
    let jump: Jump;
    try {
      jump = yield* attempt(frame);
    } catch (error) {
      const overriding = error instanceof PyError && (yield* cleanUp(frame));
      if (overriding) return overriding;
      throw error;
    }
    return (yield* cleanUp(frame)) || jump;
  };
}

function managed(managerOf: Expression, target: Target | undefined, body: Block): Block {
  return function* (frame) {
    const manager = managerOf(frame);
    if (manager instanceof Opaque) {
      target?.(frame, manager);
      session().unknownContexts.push(manager);
      try {
        return yield* body(frame);
      } finally {
        session().unknownContexts.pop();
      }
    }
    const [enter, exit] = ['__enter__', '__exit__'].map((name) => findAttribute(manager, name));
    if (!enter || !exit) throw typeError(`'${typeName(manager)}' object does not support the context manager protocol`);
    const entered = call(enter, []);
    let jump: Jump;
    try {
      target?.(frame, entered);
      jump = yield* body(frame);
    } catch (error) {
      if (!(error instanceof PyError)) throw error;
      const exception = exceptionOf(error);
      if (truthy(call(exit, [exception.ownClass, exception, new Opaque('tracebacks')]))) return;
      throw error;
    }
    call(exit, [null, null, null]);
    return jump;
  };
}

export function compileWith(nodes: Node[], unit: Unit): Block {
  const items = splitAt(
    nodes.slice(1, -1).filter(({ name }) => name !== '(' && name !== ')'),
    isComma,
  ).map(([manager, , name]) => [compileExpression(manager, unit), name && compileTargets([name], unit)] as const);
  return items.reduceRight(
    (body, [manager, target]) => managed(manager, target, body),
    compileBlock(nodes.at(-1)!.children, unit),
  );
}
