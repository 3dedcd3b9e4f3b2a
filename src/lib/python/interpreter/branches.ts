import { assumeAll, union } from '../assumptions';
import { charge } from '../budget';
import { truthy } from '../compare';
import { Opaque } from '../opaque';
import { iterate } from '../sequences';
import type { Value } from '../value';
import { compileExpression, compileItems, guarded } from './expressions';
import type { Frame } from './frame';
import type { AnyMap } from './journal';
import { CHANGES_ITS_OWNER } from './reach';
import { session } from './session';
import { compileBlock } from './statements';
import { spanning, type Node } from './syntax/tree';
import { compileTargets } from './targets';
import { either, isRaised, openBranch, perhaps, runToEnd, settle } from './uncertainty';
import type { Block, Expression, Jump, Running, Unit } from './unit';
import { madeFrom, OneOf } from './variables';

/** A value that decides what runs. While loading, one that unknown code could have changed counts as opaque. */
export function deciding(value: Expression): Expression {
  return (frame) => {
    const [result, reasons] = session().apart(() => value(frame));
    return reasons && session().isLoading && !(result instanceof Opaque) ? session().decidedBy(reasons) : result;
  };
}

/** The test of an `and`, `or` or conditional expression, which matters beyond its value if that changes a container. */
export function decidingChanges(test: Expression, text: string): Expression {
  const methods = Array.from(text.matchAll(/\.(\w+)\(/g), ([, name]) => name);
  return methods.some((name) => CHANGES_ITS_OWNER.test(name)) ? deciding(test) : test;
}

/** A test as a bool, or as the opaque value that it depends on. */
export function compileTest(node: Node, unit: Unit): Expression {
  const value = compileExpression(node, unit);
  return deciding(guarded((frame) => truthy(value(frame)), node, unit));
}

export function compileIf([, testNode, bodyNode, ...rest]: Node[], unit: Unit): Block {
  const test = compileTest(testNode, unit);
  const body = compileBlock(bodyNode.children, unit);
  const otherwise = rest[0]?.name === 'elif' ? compileIf(rest, unit) : compileBlock(rest[1]?.children ?? [], unit);
  return function* (frame) {
    const holds = test(frame);
    if (!(holds instanceof Opaque)) return yield* (holds ? body : otherwise)(frame);
    either(
      holds,
      [body, otherwise].map((block) => () => runToEnd(block(frame), holds)),
    );
  };
}

/** Runs a turn that may come any number of times. */
export function repeatUnknown(cause: Opaque, turn: () => Jump): void {
  const depth = session().branches.length;
  const [changes] = perhaps(cause, turn);
  // A later turn sees what this one replaced, and so may take another path.
  const isReplaced = ([map, values]: [AnyMap, Map<unknown, unknown>]) =>
    [...values].some(([key, value]) => !(value instanceof Opaque) && map.peek(key)?.constructor === OneOf);
  if (changes && [...changes.maps].some(isReplaced)) perhaps(cause, turn);
  const exits = settle(depth);
  if (exits?.kinds.has('return')) openBranch(cause, ['return']);
}

/** Readies the next turn and says whether there is one. */
type Advance = () => Value;

function compileLoop(nodes: Node[], unit: Unit): (frame: Frame, advance: Advance) => Running {
  const [body, otherwise] = [0, 1].map((index) =>
    compileBlock(nodes.filter(({ name }) => name === 'Body')[index]?.children ?? [], unit),
  );
  const isWhile = nodes[0].name === 'while';

  return function* (frame, advance) {
    const { branches, taint } = session();
    const { control } = taint;
    const depth = branches.length;
    /** Why the loop may have been left, or may go on for turns that we cannot count. */
    let unknown: Opaque | undefined;
    let jump: Jump = undefined;
    try {
      while (!jump) {
        // With its exit uncertain, a `while` could run for ever.
        const goesOn = (isWhile && unknown) || advance();
        if (!goesOn) break;
        charge();
        if (goesOn instanceof Opaque) {
          repeatUnknown((unknown = goesOn), () => runToEnd(body(frame), goesOn));
          break;
        }
        const turnDepth = branches.length;
        jump = yield* body(frame);
        const exits = settle(turnDepth, jump);
        if (exits || jump === 'continue') jump = undefined;
        exits?.kinds.delete('continue');
        if (!exits?.kinds.size) continue;
        if (unknown) exits.kinds.forEach((kind) => branches[depth].kinds.add(kind));
        else openBranch((unknown = exits.cause), exits.kinds);
      }
    } catch (error) {
      // The turn that raised may have been skipped.
      if (!isRaised(error) || branches.length === depth) throw error;
      unknown = branches[depth].cause;
    } finally {
      taint.control = control;
    }
    if (!unknown && !jump) return yield* otherwise(frame);
    if (!unknown) return jump === 'break' ? undefined : jump;
    const cause = unknown;
    if (settle(depth, jump)?.kinds.has('return')) openBranch(cause, ['return']);
    perhaps(cause, () => runToEnd(otherwise(frame), cause));
  };
}

export function compileWhile(nodes: Node[], unit: Unit): Block {
  const test = compileTest(nodes[1], unit);
  const loop = compileLoop(nodes, unit);
  return (frame) => loop(frame, () => test(frame));
}

export function compileFor(nodes: Node[], unit: Unit): Block {
  const [itemsAt, bodyAt] = ['in', 'Body'].map((wanted) => nodes.findIndex(({ name }) => name === wanted));
  const target = compileTargets(nodes.slice(1, itemsAt), unit);
  const itemNodes = nodes.slice(itemsAt + 1, bodyAt);
  const itemsOf = compileItems(itemNodes, unit);
  const site = unit.siteOf(spanning(itemNodes));
  const loop = compileLoop(nodes, unit);
  return (frame) => {
    let sequence: Value = null;
    let items: Iterator<Value> | undefined;
    const next = () => (items ??= iterate((sequence = itemsOf(frame)))[Symbol.iterator]()).next();
    return loop(frame, () => {
      const { taint } = session();
      const isFirst = !items;
      let unknown: Opaque;
      try {
        const [{ done, value }, reasons] = session().apart(next);
        taint.control = union(taint.control, reasons);
        if (!done) target(frame, value);
        // With no turn at all, nothing would show what unknown code could make the loop do.
        if (!(done && isFirst && reasons && session().isLoading)) return !done;
        unknown = session().decidedBy(reasons);
      } catch (error) {
        assumeAll(taint.control);
        unknown = session().recover(error, site);
      }
      target(frame, madeFrom([sequence], unknown));
      return unknown;
    });
  };
}
