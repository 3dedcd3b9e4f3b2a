import { chargeScan } from '../budget';
import { NotSimulated, valueError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { sliceIndices, toList, unpack } from '../sequences';
import type { Slice, Value } from '../value';
import { compileExpression, compileItems, compileSlice } from './expressions';
import type { Frame } from './frame';
import { readAttribute, readItem, writeAttribute, writeItem } from './operations';
import { session } from './session';
import { inBrackets, isComma, spanning, splitAt, type Node } from './syntax/tree';
import type { Unit } from './unit';

/** Stores a value, or deletes for undefined. */
export type Target = (frame: Frame, value: Value | undefined) => void;

/** A name, attribute or item whose owner and key have been worked out, so that `+=` does that only once. */
interface Slot {
  get(): Value;
  set(value: Value | undefined): void;
}

function writeSlice(owner: Value, slice: Slice, value: Value | undefined): void {
  if (!Array.isArray(owner) || slice.step !== null) throw new NotSimulated('assigning to this slice');
  const [start, stop] = sliceIndices(slice, owner.length);
  const [inserted, tail] = [value === undefined ? [] : toList(value), owner.slice(Math.max(start, stop))];
  chargeScan(tail.length * 8);
  runtime.journal?.willChange(owner);
  owner.length = start;
  for (const item of inserted.concat(tail)) owner.push(item);
}

/** Changes a container, which is no longer known if the change cannot be followed. */
export function change(container: Value, span: Span, unit: Unit, action: () => void): void {
  try {
    session().willChange(container);
    action();
  } catch (error) {
    session().spoil(container, session().recover(error, unit.siteOf(span)));
  }
}

export function compileSlot(node: Node, unit: Unit): (frame: Frame) => Slot {
  if (node.name === 'VariableName') {
    const name = unit.textOf(node);
    unit.scope.bind(name);
    return (frame) => ({ get: () => frame.get(name), set: (value) => frame.set(name, value) });
  }
  if (node.name !== 'MemberExpression') return unit.refuse('assigning to this, which is a syntax error', node);
  const [ownerNode, second, nameNode] = node.children;
  const [ownerOf, keys] = [compileExpression(ownerNode, unit), inBrackets(second)];
  const slot = (owner: Value, get: Slot['get'], set: Slot['set']): Slot => ({
    get,
    set: (value) => change(owner, node, unit, () => set(value)),
  });
  if (second.name === '.') {
    const name = unit.textOf(nameNode);
    return (frame) => {
      const owner = ownerOf(frame);
      return slot(
        owner,
        () => readAttribute(owner, name),
        (value) => writeAttribute(owner, name, value),
      );
    };
  }
  if (keys[0].name === 'Slice') {
    const [read, sliceOf] = [compileExpression(node, unit), compileSlice(keys[0], unit)];
    return (frame) => {
      const [owner, slice] = [ownerOf(frame), sliceOf(frame)];
      return slot(
        owner,
        () => read(frame),
        (value) => writeSlice(owner, slice, value),
      );
    };
  }
  const keyOf = compileItems(keys, unit);
  return (frame) => {
    const [owner, key] = [ownerOf(frame), keyOf(frame)];
    return slot(
      owner,
      () => readItem(owner, key),
      (value) => writeItem(owner, key, value),
    );
  };
}

function unpackAround(value: Value, count: number, starred: number): Value[] {
  if (value instanceof Opaque) return Array(count).fill(value);
  if (starred < 0) return unpack(value, count);
  const items = toList(value);
  if (items.length < count - 1)
    throw valueError(`not enough values to unpack (expected at least ${count - 1}, got ${items.length})`);
  items.splice(starred, 0, items.splice(starred, items.length - count + 1));
  return items;
}

function compileUnpacking(nodes: Node[], span: Span, unit: Unit): Target {
  const groups = splitAt(nodes, isComma);
  const targets = groups.map((group) => compileTargets(group.slice(-1), unit));
  const starred = groups.findIndex((group) => group.length > 1);
  return (frame, value) => {
    let items: Value[] = [];
    try {
      if (value !== undefined) items = unpackAround(value, targets.length, starred);
    } catch (error) {
      items = unpackAround(session().recover(error, unit.siteOf(span)), targets.length, starred);
    }
    targets.forEach((target, index) => target(frame, items[index]));
  };
}

/** The left of an `=`, or what follows `for` or `del`. */
export function compileTargets(nodes: Node[], unit: Unit): Target {
  const [node] = nodes;
  if (nodes.length > 1) return compileUnpacking(nodes, spanning(nodes), unit);
  if (node.name === 'ParenthesizedExpression') return compileTargets(inBrackets(node), unit);
  if (/^(Tuple|Array)Expression$/.test(node.name)) return compileUnpacking(inBrackets(node), node, unit);
  const slot = compileSlot(node, unit);
  return (frame, value) => slot(frame).set(value);
}
