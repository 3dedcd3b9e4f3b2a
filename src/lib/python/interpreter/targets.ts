import { assumeAll, union, type Reasons } from '../assumptions';
import { chargeScan } from '../budget';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { NotSimulated, valueError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { getSlice, sliceIndices, toList, unpack } from '../sequences';
import { readList } from '../tracked';
import type { Slice, Value } from '../value';
import { compileExpression, compileItems, compileSlice } from './expressions';
import type { Frame } from './frame';
import { readAttribute, readItem, writeAttribute, writeItem } from './operations';
import { handOver } from './reach';
import { session, type Site } from './session';
import { inBrackets, isComma, spanning, splitAt, type Node } from './syntax/tree';
import { forget } from './uncertainty';
import type { Unit } from './unit';
import { isWellKnown } from './unknown-calls';
import { madeFrom } from './variables';

/** Stores a value, or deletes for undefined. */
export type Target = (frame: Frame, value: Value | undefined) => void;

/** A name, attribute or item whose owner and key have been worked out, so that `+=` does that only once. */
interface Slot {
  get(): Value;
  set(value: Value | undefined): void;
}

function writeSlice(owner: Value, slice: Slice, value: Value | undefined): void {
  if (!Array.isArray(owner) || slice.step !== null) throw new NotSimulated('assigning to this slice');
  const [start, stop] = sliceIndices(slice, readList(owner).length);
  const [inserted, tail] = [value === undefined ? [] : toList(value), owner.slice(Math.max(start, stop))];
  chargeScan(tail.length * 8);
  runtime.journal?.willChange(owner);
  owner.length = start;
  for (const item of inserted.concat(tail)) owner.push(item);
}

/**
 * Changes an object, which is no longer known if the change cannot be followed. `reasons` bear on which object or which
 * part of it is changed, and so on all of it.
 */
export function change(owner: Value, site: Site, reasons: Reasons, action: () => void): void {
  const { taint } = session();
  try {
    action();
  } catch (error) {
    const held = owner instanceof Dict ? Array.from(owner.storage.entries(), ([, item]) => item) : [];
    const cause = (session().lastUnknown = madeFrom(held, session().recover(error, site)));
    if (!forget(owner, cause)) handOver([owner], cause);
  }
  if (Array.isArray(owner)) taint.markList(owner, union(union(reasons, taint.control), runtime.assumptions));
  if (!(owner instanceof Dict || owner instanceof PySet)) return;
  taint.markMap(owner.storage, reasons);
  taint.markOtherKeys(owner.storage, taint.control);
}

/** An attribute, item or slice of some owner. */
interface Part {
  get(owner: Value): Value;
  set(owner: Value, value: Value | undefined): void;
}

function compilePart({ children: [, second, nameNode] }: Node, unit: Unit): (frame: Frame) => Part {
  if (second.name === '.') {
    const name = unit.textOf(nameNode);
    return () => ({
      get: (owner) => readAttribute(owner, name),
      set: (owner, value) => writeAttribute(owner, name, value),
    });
  }
  const keys = inBrackets(second);
  if (keys[0].name === 'Slice') {
    const sliceOf = compileSlice(keys[0], unit);
    return (frame) => {
      const slice = sliceOf(frame);
      return { get: (owner) => getSlice(owner, slice), set: (owner, value) => writeSlice(owner, slice, value) };
    };
  }
  const keyOf = compileItems(keys, unit);
  return (frame) => {
    const key = keyOf(frame);
    return { get: (owner) => readItem(owner, key), set: (owner, value) => writeItem(owner, key, value) };
  };
}

export function compileSlot(node: Node, unit: Unit): (frame: Frame) => Slot {
  if (node.name === 'VariableName') {
    const name = unit.textOf(node);
    unit.scope.bind(name);
    return (frame) => ({ get: () => frame.get(name), set: (value) => frame.set(name, value) });
  }
  if (node.name !== 'MemberExpression') return unit.refuse('assigning to this, which is a syntax error', node);
  const ownerOf = compileExpression(node.children[0], unit);
  const site = unit.siteOf(node);
  const partOf = compilePart(node, unit);
  return (frame) => {
    const [[owner, part], reasons] = session().apart(() => [ownerOf(frame), partOf(frame)] as const);
    assumeAll(reasons);
    return {
      get: () => part.get(owner),
      set(value) {
        change(owner, site, reasons, () => part.set(owner, value));
        if (owner instanceof Opaque && value !== undefined && !isWellKnown(session().originOf(owner)))
          handOver([value], owner);
      },
    };
  };
}

function unpackAround(value: Value, count: number, starred: number): Value[] {
  if (value instanceof Opaque) return Array(count).fill(madeFrom([value], session().unknown(value.reason)));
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
