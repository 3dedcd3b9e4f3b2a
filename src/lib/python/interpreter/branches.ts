import { charge } from '../budget';
import { LimitExceeded, Failure } from '../errors';
import { Opaque } from '../opaque';
import { iterate } from '../sequences';
import type { Value } from '../value';
import { compileItems } from './expressions';
import type { Frame } from './frame';
import { session } from './session';
import { compileBlock, compileTest } from './statements';
import { spanning, type Node } from './syntax/tree';
import { compileTargets } from './targets';
import type { Block, Running, Unit } from './unit';

/**
 * Runs code that may or may not run, for the tasks that it defines, and makes what it changes opaque. If it may jump,
 * the doubt lasts until the loop or function that it leaves has ended.
 */
export function* perhaps(cause: Opaque, running: Running): Running {
  const doubts = session().doubts.length;
  session().doubt(cause);
  let mayJump = false;
  try {
    mayJump = !!(yield* running) || session().doubts.length > doubts + 1;
  } catch (error) {
    // A file is taken to load, so a branch that raises is not the one that runs.
    if (!(error instanceof Failure) || error instanceof LimitExceeded) throw error;
  }
  session().settle(doubts);
  if (mayJump) session().doubt(cause);
}

export function compileIf([, testNode, bodyNode, ...rest]: Node[], unit: Unit): Block {
  const [test, body] = [compileTest(testNode, unit), compileBlock(bodyNode.children, unit)];
  const otherwise = rest[0]?.name === 'elif' ? compileIf(rest, unit) : compileBlock(rest[1]?.children ?? [], unit);
  return function* (frame) {
    const holds = test(frame);
    if (!(holds instanceof Opaque)) return yield* (holds ? body : otherwise)(frame);
    yield* perhaps(holds, body(frame));
    yield* perhaps(holds, otherwise(frame));
  };
}

/** `advance` readies the next turn and says whether there is one. */
function compileLoop(nodes: Node[], unit: Unit): (frame: Frame, advance: () => Value) => Running {
  const [body, otherwise] = [0, 1].map((index) =>
    compileBlock(nodes.filter(({ name }) => name === 'Body')[index]?.children ?? [], unit),
  );
  const mayReturn = /\breturn\b/.test(unit.textOf(spanning(nodes)));
  return function* (frame, advance) {
    const doubts = session().doubts.length;
    try {
      for (let goesOn; (goesOn = advance());) {
        charge();
        if (goesOn instanceof Opaque) {
          yield* perhaps(goesOn, body(frame));
          return yield* perhaps(goesOn, otherwise(frame));
        }
        const jump = yield* body(frame);
        if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
        // With its exit in doubt, a `while` could run for ever.
        if (session().doubts.length > doubts && nodes[0].name === 'while') return;
      }
      return yield* otherwise(frame);
    } finally {
      const cause = session().settle(doubts);
      if (cause && mayReturn) session().doubt(cause);
    }
  };
}

export function compileWhile(nodes: Node[], unit: Unit): Block {
  const [test, loop] = [compileTest(nodes[1], unit), compileLoop(nodes, unit)];
  return (frame) => loop(frame, () => test(frame));
}

export function compileFor(nodes: Node[], unit: Unit): Block {
  const [itemsAt, bodyAt] = ['in', 'Body'].map((wanted) => nodes.findIndex(({ name }) => name === wanted));
  const [target, itemNodes] = [compileTargets(nodes.slice(1, itemsAt), unit), nodes.slice(itemsAt + 1, bodyAt)];
  const [itemsOf, site, loop] = [
    compileItems(itemNodes, unit),
    unit.siteOf(spanning(itemNodes)),
    compileLoop(nodes, unit),
  ];
  return (frame) => {
    let items: Iterator<Value> | undefined;
    return loop(frame, () => {
      try {
        const next = (items ??= iterate(itemsOf(frame))[Symbol.iterator]()).next();
        if (!next.done) target(frame, next.value);
        return !next.done;
      } catch (error) {
        const unknown = session().recover(error, site);
        target(frame, unknown);
        return unknown;
      }
    });
  };
}
