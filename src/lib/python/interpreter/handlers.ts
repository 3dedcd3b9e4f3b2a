import { assume, assumeAll } from '../assumptions';
import { findAttribute, typeName } from '../attributes';
import { charge, COSTS } from '../budget';
import { call } from '../callable';
import { truthy } from '../compare';
import { PyError, typeError } from '../errors';
import { Opaque } from '../opaque';
import { isPython36, runtime } from '../runtime';
import type { Value } from '../value';
import { isInstance } from './class-of';
import { exceptionOf } from './exceptions';
import { compileExpression } from './expressions';
import type { Frame } from './frame';
import { UserFunction, UserGenerator } from './functions';
import { Instance } from './instance';
import { Journal } from './journal';
import { session } from './session';
import { compileBlock } from './statements';
import { managerIn } from './syntax/respelling';
import { isComma, spanning, splitAt, Unreadable, type Node } from './syntax/tree';
import { compileTargets, type Target } from './targets';
import { either, isRaised, merge, NO_CHANGES, openBranch, runToEnd, settle } from './uncertainty';
import type { Block, Expression, Jump, Running, Unit } from './unit';
import { isWellKnown } from './unknown-calls';

interface Handler {
  classes?: Expression;
  target?: Target;
  body: Block;
}

/** What runs after a block: when it ends as usual, and, for each way of catching it, when unknown code in it raises. */
interface Sequel {
  onEnd?: Block;
  onUnknownError: ((cause: Opaque) => Jump)[];
}

const holdsYield = (nodes: Node[], unit: Unit) => /\byield\b/.test(unit.textOf(spanning(nodes))) && unit.scope.yields;

/**
 * Runs a block whose exceptions may be caught. If it does something unknown, it may have stopped anywhere, so its
 * changes are uncertain and this deals with what follows. Otherwise it gives the block's jump, or throws its error.
 */
function runCatchable(body: Block, frame: Frame, sequel: Sequel): { jump: Jump } | undefined {
  const before = session().lastUnknown;
  const depth = session().branches.length;
  const journal = new Journal();
  let jump: Jump = undefined;
  let error: unknown;
  session().catching.push(before);
  try {
    jump = body(frame).next().value as Jump;
  } catch (thrown) {
    error = thrown;
  }
  session().catching.pop();
  const exits = settle(depth, jump);
  const cause = exits?.cause ?? (session().lastUnknown === before ? undefined : session().lastUnknown);
  if (!cause || (error && !isRaised(error))) {
    journal.keep();
    if (error) throw error;
    return { jump };
  }
  const changes = journal.changes();
  journal.undo();
  const ended = () => {
    merge(cause, [changes]);
    if (exits) openBranch(exits.cause, exits.kinds);
    if (error) throw error;
    return jump || (sequel.onEnd && runToEnd(sequel.onEnd(frame), cause));
  };
  const stopped = sequel.onUnknownError.map((handle) => () => {
    merge(cause, [changes, NO_CHANGES]);
    return handle(cause);
  });
  either(cause, [ended, ...stopped]);
  return undefined;
}

/** The same for a block that pauses, which no journal can span. */
function* runPausing(body: Block, frame: Frame): Generator<Value, { jump: Jump }> {
  const running = body(frame);
  for (;;) {
    const before = session().lastUnknown;
    const step = running.next();
    if (session().lastUnknown !== before) session().lastUnknown?.fail();
    if (step.done) return { jump: step.value };
    yield step.value;
  }
}

function* runHandler({ target, body }: Handler, exception: Value, frame: Frame): Running {
  target?.(frame, exception);
  try {
    return yield* body(frame);
  } finally {
    target?.(frame, null);
    target?.(frame, undefined);
  }
}

function* handle(error: unknown, handlers: Handler[], frame: Frame): Running {
  if (!(error instanceof PyError)) throw error;
  charge(COSTS.exception);
  const handler = handlers.find(({ classes }) => !classes || isInstance(exceptionOf(error), classes(frame)));
  if (!handler) throw error;
  session().handling.push(error);
  try {
    return yield* runHandler(handler, exceptionOf(error), frame);
  } finally {
    session().handling.pop();
  }
}

function withCleanUp(body: Block, block: Block): Block {
  function* cleanUp(frame: Frame): Running {
    // These bear on the value or the error that is on its way out.
    const reasons = runtime.assumptions;
    const jump = yield* block(frame);
    assumeAll(reasons);
    return jump;
  }

  return function* (frame) {
    let jump: Jump;
    session().pendingCleanUps++;
    try {
      jump = yield* body(frame);
    } catch (error) {
      session().pendingCleanUps--;
      const overriding = isRaised(error) && (yield* cleanUp(frame));
      if (overriding) return overriding;
      throw error;
    }
    session().pendingCleanUps--;
    return (yield* cleanUp(frame)) || jump;
  };
}

export function compileTry(nodes: Node[], unit: Unit): Block {
  const handlers: Handler[] = [];
  const blocks = new Map<string, Block>();
  for (let at = 0; at < nodes.length; at++) {
    const start = at;
    while (nodes[at].name !== 'Body') at++;
    const [word, classes, , name] = nodes.slice(start, at);
    const body = compileBlock(nodes[at].children, unit);
    if (word.name !== 'except') blocks.set(word.name, body);
    else if (classes?.name === '*') return unit.refuse('except*', classes);
    else
      handlers.push({
        classes: classes && compileExpression(classes, unit),
        target: name && compileTargets([name], unit),
        body,
      });
  }
  const body = blocks.get('try')!;
  const onEnd = blocks.get('else');
  const cleanUp = blocks.get('finally');
  const pauses = holdsYield(nodes, unit);

  function* attempt(frame: Frame): Running {
    const onUnknownError = handlers.map(
      (handler) => (cause: Opaque) => runToEnd(runHandler(handler, cause, frame), cause),
    );
    let ended: { jump: Jump } | undefined;
    try {
      if (!session().isLoading) ended = { jump: yield* body(frame) };
      else ended = pauses ? yield* runPausing(body, frame) : runCatchable(body, frame, { onEnd, onUnknownError });
    } catch (error) {
      return yield* handle(error, handlers, frame);
    }
    return ended && (ended.jump || (onEnd && (yield* onEnd(frame))));
  }

  const guarded = handlers.length > 0 ? attempt : body;
  return cleanUp ? withCleanUp(guarded, cleanUp) : guarded;
}

/** Whether a manager could swallow an exception of its block. */
function maySuppress(manager: Value): boolean {
  if (manager instanceof Opaque) return /suppress/.test(manager.reason) || !isWellKnown(session().originOf(manager));
  if (!(manager instanceof Instance)) return true;
  const owner = manager.ownClass.order.find(({ attributes }) => attributes.peek('__exit__'));
  const exit = owner?.attributes.peek('__exit__');
  // That of a `@contextmanager`.
  const generator = Array.from(manager.attributes.entries(), ([, value]) => value).find(
    (value) => value instanceof UserGenerator,
  );
  if (!(exit instanceof UserFunction))
    return generator ? /\bexcept\b/.test(generator.definition) : owner?.name === 'suppress';
  return /\breturn[ \t]+(?!False\b|None\b|super\(\))/.test(exit.code.unit.textOf(exit.code.node));
}

function* runManaged(manager: Value, body: Block, frame: Frame, pauses: boolean): Running {
  if (!session().isLoading || !maySuppress(manager)) return yield* body(frame);
  const ended = pauses ? yield* runPausing(body, frame) : runCatchable(body, frame, { onUnknownError: [() => {}] });
  return ended?.jump;
}

function* withUnknown(manager: Opaque, running: Running): Running {
  if (!session().isLoading) manager.fail();
  session().unknownContexts.push(manager);
  try {
    return yield* running;
  } catch (error) {
    if (error instanceof PyError && maySuppress(manager)) assume(session().originOf(manager));
    throw error;
  } finally {
    session().unknownContexts.pop();
  }
}

function methodsOf(manager: Value): Value[] {
  return ['__enter__', '__exit__'].map((name) => {
    const method = findAttribute(manager, name);
    if (method !== undefined) return method;
    if (isPython36()) throw new PyError('AttributeError', name);
    if (name === '__exit__') throw new Unreadable('the error of a context manager without __exit__');
    throw typeError(`'${typeName(manager)}' object does not support the context manager protocol`);
  });
}

function managed(managerOf: Expression, target: Target | undefined, body: Block, pauses: boolean): Block {
  return function* (frame) {
    const manager = managerOf(frame);
    if (manager instanceof Opaque) {
      target?.(frame, manager);
      return yield* withUnknown(manager, runManaged(manager, body, frame, pauses));
    }
    const [enter, exit] = methodsOf(manager);
    const entered = call(enter, []);
    let jump: Jump;
    session().pendingCleanUps++;
    try {
      target?.(frame, entered);
      jump = yield* runManaged(manager, body, frame, pauses);
    } catch (error) {
      session().pendingCleanUps--;
      if (!isRaised(error)) throw error;
      const exception = error instanceof PyError ? exceptionOf(error) : new Opaque(error.message);
      const ownClass = exception instanceof Instance ? exception.ownClass : exception;
      if (truthy(call(exit, [ownClass, exception, new Opaque('tracebacks')]))) return;
      throw error;
    }
    session().pendingCleanUps--;
    call(exit, [null, null, null]);
    return jump;
  };
}

export function compileWith(nodes: Node[], unit: Unit): Block {
  const items = splitAt(nodes.slice(1, -1), isComma).map(
    ([manager, , name]) =>
      [compileExpression(managerIn(manager, unit.text), unit), name && compileTargets([name], unit)] as const,
  );
  const block = compileBlock(nodes.at(-1)!.children, unit);
  const pauses = holdsYield(nodes, unit);
  return items.reduceRight((body, [manager, target]) => managed(manager, target, body, pauses), block);
}
