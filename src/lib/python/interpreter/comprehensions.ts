import { allocateItems } from '../budget';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { PySet } from '../builtins/set';
import { truthy } from '../compare';
import { Opaque } from '../opaque';
import { eachItem, iterate } from '../sequences';
import type { Value } from '../value';
import { repeatUnknown } from './branches';
import { compileExpression, newList, orMadeFrom } from './expressions';
import { Frame, Scope } from './frame';
import { session } from './session';
import type { Node } from './syntax/tree';
import { compileTargets, type Target } from './targets';
import type { Expression, Unit } from './unit';
import { madeFrom } from './variables';

interface Clause {
  target: Target;
  items: Expression;
  tests: Expression[];
}

function compileClauses(nodes: Node[], outer: Unit, unit: Unit): Clause[] {
  const clauses: Clause[] = [];
  for (let at = 0; at < nodes.length; at += 2) {
    if (nodes[at].name === 'if') clauses.at(-1)!.tests.push(compileExpression(nodes[at + 1], unit));
    else {
      const start = at + 1;
      while (nodes[at].name !== 'in') at++;
      // The first sequence is read outside the comprehension, at once.
      const items = compileExpression(nodes[at + 1], clauses.length === 0 ? outer : unit);
      clauses.push({ target: compileTargets(nodes.slice(start, at), unit), items, tests: [] });
    }
  }
  return clauses;
}

function* turns([clause, ...inner]: Clause[], items: Value, frame: Frame): Generator<void> {
  for (const item of eachItem(items)) {
    clause.target(frame, item);
    if (!clause.tests.every((test) => truthy(test(frame)))) continue;
    if (inner.length > 0) yield* turns(inner, inner[0].items(frame), frame);
    else yield;
  }
}

/** `kind` is Lezer's name for it; any other name gives a generator. */
export function compileComprehension(kind: string, nodes: Node[], outer: Unit): Expression {
  const head = nodes.slice(
    0,
    nodes.findIndex(({ name }) => name === 'for'),
  );
  if (head.length === 2 || nodes.some(({ name }) => name === 'async'))
    return outer.refuse('this form of comprehension', nodes[0]);
  const unit = outer.within(new Scope('comprehension', outer.scope.prefix, outer.scope));
  const clauses = compileClauses(nodes.slice(head.length), outer, unit);
  const [first, , second] = head.map((node) => (node.name === ':' ? undefined : compileExpression(node, unit)));

  function* results(items: Value, frame: Frame): Generator<Value> {
    for (const steps = turns(clauses, items, frame); !steps.next().done;) {
      allocateItems(1);
      yield second ? [first!(frame), second(frame)] : first!(frame);
    }
  }

  /** Runs one more turn, with what is not known as opaque, for the tasks and changes that the turns left would make. */
  function runUnknownTurn(frame: Frame, sequence: Value, cause: Opaque): void {
    repeatUnknown(cause, () => {
      for (const [index, { target, items, tests }] of clauses.entries()) {
        target(frame, madeFrom([index === 0 ? sequence : items(frame)], cause));
        for (const test of tests) test(frame);
      }
      first!(frame);
      second?.(frame);
    });
  }

  function* all(items: Value, frame: Frame): Generator<Value> {
    try {
      yield* results(items, frame);
    } catch (error) {
      if (session().canRecover(error)) runUnknownTurn(frame, items, session().unknown(error.message));
      throw error;
    }
  }

  return (outerFrame) => {
    const items = clauses[0].items(outerFrame);
    if (!(items instanceof Opaque)) iterate(items);
    const values = all(items, new Frame(unit.scope, outerFrame));
    return orMadeFrom([items], () => {
      if (kind.startsWith('Array')) return newList([...values]);
      if (kind.startsWith('Set')) return new PySet(values);
      return second ? new Dict(values as Iterable<[Value, Value]>) : new PyIterator(values);
    });
  };
}
