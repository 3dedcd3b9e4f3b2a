import { Dict } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { equals } from '../compare';
import { literalEval } from '../literal';
import { Opaque } from '../opaque';
import type { Value } from '../value';
import { compileTest, deciding } from './branches';
import { isInstance } from './class-of';
import { compileItems } from './expressions';
import type { Frame } from './frame';
import { readAttribute } from './operations';
import { session } from './session';
import { compileBlock } from './statements';
import { childNamed, inBrackets, isComma, splitAt, type Node } from './syntax/tree';
import { either, runToEnd } from './uncertainty';
import type { Block, Unit } from './unit';

type Pattern = (value: Value, frame: Frame) => boolean;

function capture(name: string, unit: Unit): Pattern {
  if (name !== '_') unit.scope.bind(name);
  return (value, frame) => (name === '_' || frame.set(name, value), true);
}

function compileSequence(nodes: Node[], unit: Unit): Pattern {
  const starred = nodes.findIndex(({ name }) => name === 'StarPattern');
  const patterns = nodes.map((node) => compilePattern(node.name === 'StarPattern' ? node.children[1] : node, unit));
  return (value, frame) => {
    const items = value instanceof Tuple ? [...value.items] : Array.isArray(value) && [...value];
    if (!items || (starred < 0 ? items.length !== nodes.length : items.length < nodes.length - 1)) return false;
    if (starred >= 0) items.splice(starred, 0, items.splice(starred, items.length - nodes.length + 1));
    return patterns.every((pattern, index) => pattern(items[index], frame));
  };
}

const compileCommas = (nodes: Node[], unit: Unit) =>
  nodes.length === 1
    ? compilePattern(nodes[0], unit)
    : compileSequence(
        nodes.filter((node) => !isComma(node)),
        unit,
      );

function compilePattern(node: Node, unit: Unit): Pattern {
  const { children } = node;
  const dotted = (name: Node) => {
    const [first, ...path] = unit.textOf(name).split('.');
    return (frame: Frame) => path.reduce(readAttribute, frame.get(first));
  };
  switch (node.name) {
    case 'CapturePattern':
      return capture(unit.textOf(node), unit);
    case 'LiteralPattern': {
      const literal = literalEval(unit.textOf(node))!;
      return (value) => (literal === null || typeof literal === 'boolean' ? value === literal : equals(value, literal));
    }
    case 'AttributePattern': {
      const constant = dotted(node);
      return (value, frame) => equals(value, constant(frame));
    }
    case 'OrPattern': {
      const options = children.filter(({ name }) => name !== 'LogicOp').map((option) => compilePattern(option, unit));
      return (value, frame) => options.some((option) => option(value, frame));
    }
    case 'AsPattern': {
      const [inner, name] = [compilePattern(children[0], unit), capture(unit.textOf(children[2]), unit)];
      return (value, frame) => inner(value, frame) && name(value, frame);
    }
    case 'SequencePattern':
      return children[0].name === '('
        ? compileCommas(inBrackets(node), unit)
        : compileSequence(
            inBrackets(node).filter((child) => !isComma(child)),
            unit,
          );
    case 'MappingPattern': {
      const entries = splitAt(inBrackets(node), isComma);
      if (entries.some(([key]) => key.name !== 'LiteralPattern')) break;
      const patterns = entries.map(
        ([key, , item]) => [literalEval(unit.textOf(key))!, compilePattern(item, unit)] as const,
      );
      return (value, frame) =>
        value instanceof Dict &&
        patterns.every(([key, pattern]) => value.contains(key) && pattern(value.get(key)!, frame));
    }
    case 'ClassPattern': {
      if (children[1].children.length > 2) break;
      const ownClass = dotted(children[0]);
      return (value, frame) => isInstance(value, ownClass(frame));
    }
  }
  return unit.refuse('this kind of pattern', node);
}

function capturesIn(nodes: Node[], unit: Unit): string[] {
  return nodes.flatMap((node) => {
    const captured = node.name === 'AsPattern' ? node.children[2] : node.name === 'CapturePattern' && node;
    return [...(captured ? [unit.textOf(captured)] : []), ...capturesIn(node.children, unit)];
  });
}

export function compileMatch(node: Node, unit: Unit): Block {
  const subjectOf = deciding(compileItems(node.children.slice(1, -1), unit));
  const clauses = node.children
    .at(-1)!
    .children.slice(1)
    .map((clause) => {
      const guard = childNamed(clause, 'Guard');
      const patterns = clause.children.slice(1, guard ? -2 : -1);
      return {
        pattern: compileCommas(patterns, unit),
        captures: capturesIn(patterns, unit),
        test: guard && compileTest(guard.children[1], unit),
        body: compileBlock(clause.children.at(-1)!.children, unit),
      };
    });
  const site = unit.siteOf(node.children[1]);
  return function* (frame) {
    const subject = subjectOf(frame);
    for (const [index, { pattern, test, body }] of clauses.entries()) {
      let matches: Value;
      try {
        if (subject instanceof Opaque) subject.fail();
        matches = pattern(subject, frame) && (!test || test(frame));
      } catch (error) {
        matches = session().recover(error, site);
      }
      if (matches === true) return yield* body(frame);
      if (!(matches instanceof Opaque)) continue;
      const cause = matches;
      const alternatives = clauses.slice(index).map((clause) => () => {
        for (const name of clause.captures) frame.set(name, cause);
        return runToEnd(clause.body(frame), cause);
      });
      return void either(cause, [...alternatives, () => {}]);
    }
  };
}
