import { buildDict, Dict, dictMethods } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { sorted, truthy } from '../compare';
import { NotSimulated } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { binary } from '../operators';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { eachItem } from '../sequences';
import { defineType, method, type PyType } from '../type';
import type { Value } from '../value';
import { namedTupleFunction } from './named-tuples';

/** `defaultdict`, `Counter` and `OrderedDict`. */
class SpecialDict extends Dict {
  constructor(
    private readonly ownType: PyType,
    private readonly print: (self: SpecialDict) => string,
    private readonly missing?: (self: SpecialDict, key: Value) => Value,
  ) {
    super();
  }

  get type(): PyType {
    return this.ownType;
  }

  get isDict() {
    return true;
  }

  repr() {
    return `${this.type.facts.name}(${this.print(this)})`;
  }

  item(key: Value) {
    return this.contains(key) ? this.get(key) : this.missing?.(this, key);
  }

  equals(other: Value) {
    // Order counts between two OrderedDicts, and a count of zero does not between two Counters.
    if (other instanceof SpecialDict && other.type === this.type && this.type !== defaultDictType)
      throw new NotSimulated(`comparing two of ${this.type.facts.name}`);
    return super.equals(other);
  }

  binary(): undefined {
    if (this.type === counterType) throw new NotSimulated('arithmetic on a Counter');
  }
}

const sharedMethods = (except: RegExp) => () => dictMethods().filter(({ name }) => !except.test(name));
const byCount = (counts: Dict) => sorted([...counts.entries()], ([, count]) => count, true);
const plainRepr = (entries: Iterable<[Value, Value]>) => new Dict(entries).repr().replace(/^\{\}$/, '');

const defaultDictType = defineType('defaultdict', sharedMethods(/copy|fromkeys/));
const orderedType = defineType('OrderedDict', sharedMethods(/copy|fromkeys|popitem/));
const counterType = defineType<Dict>('Counter', () => [
  ...sharedMethods(/copy|fromkeys|update/)(),
  method(
    'def most_common(self, n: int = None)',
    'The items and their counts, the commonest first.',
    (self, count: number) =>
      byCount(self)
        .slice(0, count ?? undefined)
        .map((pair) => new Tuple(pair)),
  ),
]);

export const collectionsModule = new Module('collections', () => [
  namedTupleFunction,
  libraryClass(
    defaultDictType,
    'defaultdict(factory=None, /, *args, **kwargs)',
    'A dict that makes missing values.',
    (factory, sources: Value[], keywords: Dict) => {
      const fill = (self: Dict, key: Value) => (self.set(key, call(factory, [])), self.get(key)!);
      const print = (self: Dict) => `${repr(factory)}, ${plainRepr(self.entries()) || '{}'}`;
      return buildDict(sources, keywords, new SpecialDict(defaultDictType, print, factory === null ? undefined : fill));
    },
  ),
  libraryClass(orderedType, 'OrderedDict(*args, **kwargs)', 'A dict.', (sources: Value[], keywords: Dict) => {
    const print = (self: Dict) =>
      isPython36() && truthy(self)
        ? repr(Array.from(self.entries(), (pair) => new Tuple(pair)))
        : plainRepr(self.entries());
    return buildDict(sources, keywords, new SpecialDict(orderedType, print));
  }),
  libraryClass(counterType, 'def Counter(iterable=(), /)', 'How often each item occurs.', (items) => {
    const counts = new SpecialDict(
      counterType,
      (self) => plainRepr(byCount(self)),
      () => 0n,
    );
    if (items instanceof Dict) counts.update(items);
    else for (const item of eachItem(items)) counts.set(item, binary('+', counts.item(item)!, 1n));
    return counts;
  }),
]);
