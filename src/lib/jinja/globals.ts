import { buildDict, dictType, fromKeys, type Dict } from '../python/builtins/dict';
import { Range, rangeType } from '../python/builtins/range';
import { Tuple } from '../python/builtins/tuple';
import { BoundMethod, invoke, PyClass } from '../python/callable';
import { NotSimulated, overflowError, PyError } from '../python/errors';
import { repr } from '../python/repr';
import { defineType, func, method, property } from '../python/type';
import { PyObject, type Keywords, type Value } from '../python/value';

const namespaceType = defineType('Namespace');

export class Namespace extends PyObject {
  readonly type = namespaceType;

  constructor(readonly attributes: Dict) {
    super();
  }

  repr = () => `<Namespace ${repr(this.attributes)}>`;
  dynamicAttribute = (name: string) => this.attributes.get(name);
}

class Cycler extends PyObject {
  readonly type = cyclerType;
  position = 0;

  constructor(readonly items: Value[]) {
    super();
    if (items.length === 0) throw new PyError('RuntimeError', 'at least one item has to be provided');
  }
}

const cyclerType = defineType<Cycler>('Cycler', () => [
  property('items', 'The items that it goes through.', (self) => new Tuple(self.items)),
  property('pos', 'The index of the current item.', (self) => BigInt(self.position)),
  property('current', 'The item that next() will give.', (self) => self.items[self.position]),
  method('def next(self)', 'Gives the current item and moves on.', (self) => {
    const item = self.items[self.position];
    self.position = (self.position + 1) % self.items.length;
    return item;
  }),
  method('def reset(self)', 'Goes back to the first item.', (self) => {
    self.position = 0;
    return null;
  }),
]);

class Joiner extends PyObject {
  readonly type = joinerType;
  used = false;

  constructor(readonly separator: Value) {
    super();
  }

  call(args: Value[], keywords: Keywords) {
    const text = invoke('def Joiner.__call__(self)', () => (this.used ? this.separator : ''), args, keywords);
    this.used = true;
    return text;
  }
}

const joinerType = defineType<Joiner>('Joiner', () => [
  property('sep', 'The separator.', (self) => self.separator),
  property('used', 'Whether it has been called.', (self) => self.used),
]);

const MAX_SANDBOXED_RANGE = 100_000n;
const RANGE_DOC = 'The integers from start up to, but not including, stop.';

function safeRange(args: Value[]): Range {
  const range = Range.fromArguments(args);
  if (range.len() <= MAX_SANDBOXED_RANGE) return range;
  throw overflowError(`Range too big. The sandbox blocks ranges larger than MAX_RANGE (${MAX_SANDBOXED_RANGE}).`);
}

export const GLOBALS = new Map<string, Value>([
  ['range', new PyClass(() => rangeType, func('range(*args)', RANGE_DOC, Range.fromArguments))],
  [
    'dict',
    new PyClass(
      () => dictType,
      func('dict(*args, **kwargs)', 'A dict of keyword arguments or pairs.', (sources: Value[], keywords: Dict) =>
        buildDict(sources, keywords),
      ),
      defineType('class dict', () => [fromKeys]),
    ),
  ],
  [
    'namespace',
    new PyClass(
      () => namespaceType,
      func(
        'namespace(*args, **kwargs)',
        'An object whose attributes a loop can set.',
        (sources: Value[], keywords: Dict) => new Namespace(buildDict(sources, keywords)),
      ),
    ),
  ],
  [
    'cycler',
    new PyClass(
      () => cyclerType,
      func(
        'def Cycler.__init__(self, *items)',
        'Goes round its items, one for each next().',
        (items: Value[]) => new Cycler(items),
      ),
    ),
  ],
  [
    'joiner',
    new PyClass(
      () => joinerType,
      func(
        "def Joiner.__init__(self, sep=',\\x20')",
        'Gives nothing when first called, then the separator.',
        (separator) => new Joiner(separator),
      ),
    ),
  ],
  [
    'lipsum',
    new BoundMethod(
      null,
      func('def lipsum(*args, **kwargs)', 'Random placeholder text.', () => {
        throw new NotSimulated('lipsum(), whose text is random; write a text in its place');
      }),
    ),
  ],
]);

export const SANDBOXED_GLOBALS = new Map(GLOBALS).set(
  'range',
  new BoundMethod(null, func('def safe_range(*args)', RANGE_DOC, safeRange)),
);
