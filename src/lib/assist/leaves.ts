import { textOf, typeLabel } from '../airflow/outcome';
import { Dict } from '../python/builtins/dict';
import { Tuple } from '../python/builtins/tuple';
import { attempt } from '../python/errors';
import { writeJson } from '../python/modules/json';
import { repr } from '../python/repr';
import { restoreSurrogates } from '../python/text/code-points';
import type { Value } from '../python/value';

const MAX_DEPTH = 20;
const MAX_LISTED = 200;

function childrenOf(value: Value): [key: Value, child: Value][] {
  if (value instanceof Dict) return [...value.entries()];
  const items = value instanceof Tuple ? value.items : value;
  return Array.isArray(items) ? items.map((item, index) => [BigInt(index), item]) : [];
}

/** The values inside a list, tuple or dict that hold no others, each with the keys that lead to it. */
export function* leavesOf(value: Value, keys: Value[] = []): Generator<[keys: Value[], leaf: Value]> {
  const children = keys.length < MAX_DEPTH ? childrenOf(value) : [];
  for (const [key, child] of children) yield* leavesOf(child, [...keys, key]);
  if (children.length === 0 && keys.length > 0) yield [keys, value];
}

export interface Leaf {
  path: string;
  type: string;
  text: string;
}

export interface Leaves {
  first: Leaf[];
  areAll: boolean;
}

function list(value: Value, describe: (keys: Value[], leaf: Value) => Leaf): Leaves {
  const first: Leaf[] = [];
  for (const [keys, leaf] of leavesOf(value)) {
    if (first.length === MAX_LISTED) return { first, areAll: false };
    first.push(describe(keys, leaf));
  }
  return { first, areAll: true };
}

const indexing = (key: Value) => `[${repr(key)}]`;

/** As Python would index and print them: `['env'][0]` and `'a\n'`. */
export const leavesInPython = (value: Value) =>
  list(value, (keys, leaf) => ({
    path: keys.map(indexing).join(''),
    type: typeLabel(leaf),
    text: restoreSurrogates(repr(leaf)),
  }));

export interface ValueTree extends Leaves {
  /** Absent for a value that JSON cannot hold. */
  json?: string;
}

const stepTo = (key: Value) => (typeof key === 'string' && /^[A-Za-z_][\w-]*$/.test(key) ? `.${key}` : indexing(key));

/** For reading: paths such as `query.tables[0]`, and strings as they are. A value that holds no others has none. */
export function treeOf(value: Value): ValueTree | undefined {
  const leaves = list(value, (keys, leaf) => ({
    path: keys.map(stepTo).join('').replace(/^\./, ''),
    type: typeLabel(leaf),
    text: textOf(leaf),
  }));
  if (leaves.first.length === 0) return undefined;
  const json = attempt(() => restoreSurrogates(writeJson(value, { indent: 2n, keepUnicode: true, refuseNan: true })));
  return { ...leaves, json };
}
