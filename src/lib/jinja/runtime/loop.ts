import { allocateItems, charge } from '../../python/budget';
import { Tuple } from '../../python/builtins/tuple';
import { invoke } from '../../python/callable';
import { equals } from '../../python/compare';
import { NotSimulated, typeError } from '../../python/errors';
import { defineType, method, property, type PyType } from '../../python/type';
import { PyObject, type Keywords, type Value } from '../../python/value';
import { undefinedWith } from './undefined';

/** The `loop` variable. It reads ahead only as far as the template asks, since the items may be lazy. */
export class Loop extends PyObject {
  index = -1;
  previous?: Value;
  lastChanged?: Value;
  #current?: Value;
  #ahead: Value[] = [];
  #aheadStart = 0;

  constructor(
    private readonly items: Iterator<Value>,
    private size: number | undefined,
    readonly depth: number,
    private readonly recurse?: (items: Value) => Value,
  ) {
    super();
  }

  get type(): PyType {
    return loopType;
  }

  #readAhead(): boolean {
    const { done, value } = this.items.next();
    if (!done) this.#ahead.push(value);
    return !done;
  }

  peek(): Value | undefined {
    return this.#aheadStart < this.#ahead.length || this.#readAhead() ? this.#ahead[this.#aheadStart] : undefined;
  }

  advance(): Value | undefined {
    this.previous = this.#current;
    this.index++;
    if (this.#aheadStart < this.#ahead.length) return (this.#current = this.#ahead[this.#aheadStart++]);
    const { done, value } = this.items.next();
    return (this.#current = done ? undefined : value);
  }

  len() {
    while (this.size === undefined && this.#readAhead()) {
      charge();
      allocateItems(1);
    }
    return (this.size ??= this.index + 1 + this.#ahead.length - this.#aheadStart);
  }

  iter(): never {
    throw new NotSimulated('looping over the loop variable itself');
  }

  repr() {
    return `<LoopContext ${this.index + 1}/${this.len()}>`;
  }

  call(args: Value[], keywords: Keywords) {
    const recurse = (items: Value) => {
      if (!this.recurse) throw typeError("The loop must have the 'recursive' marker to be called recursively.");
      return this.recurse(items);
    };
    return invoke('def LoopContext.__call__(self, iterable)', recurse, args, keywords);
  }
}

const orMissing = (item: Value | undefined, which: string) =>
  item === undefined ? undefinedWith(`there is no ${which} item`) : item;

const loopType = defineType<Loop>('LoopContext', () => [
  property('index', 'The turn, counted from 1.', (self) => BigInt(self.index + 1)),
  property('index0', 'The turn, counted from 0.', (self) => BigInt(self.index)),
  property('revindex', 'The turn, counted from the end down to 1.', (self) => BigInt(self.len() - self.index)),
  property('revindex0', 'The turn, counted from the end down to 0.', (self) => BigInt(self.len() - self.index - 1)),
  property('first', 'Whether this is the first turn.', (self) => self.index === 0),
  property('last', 'Whether this is the last turn.', (self) => self.peek() === undefined),
  property('length', 'How many turns there are.', (self) => BigInt(self.len())),
  property('depth', 'The level of a recursive loop, from 1.', (self) => BigInt(self.depth + 1)),
  property('depth0', 'The level of a recursive loop, from 0.', (self) => BigInt(self.depth)),
  property('previtem', 'The item of the turn before.', (self) => orMissing(self.previous, 'previous')),
  property('nextitem', 'The item of the turn after.', (self) => orMissing(self.peek(), 'next')),
  method('def cycle(self, *args)', 'The arguments in turn, one for each turn.', (self, items: Value[]) => {
    if (items.length === 0) throw typeError('no items for cycling given');
    return items[self.index % items.length];
  }),
  method('def changed(self, *value)', 'Whether the arguments differ from the last call.', (self, values: Value[]) => {
    const last = self.lastChanged;
    self.lastChanged = new Tuple(values);
    return last === undefined || !equals(last, self.lastChanged);
  }),
]);
