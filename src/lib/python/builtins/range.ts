import { taggedKey } from '../compare';
import { overflowError, typeError, valueError } from '../errors';
import { floorDivide, requireInt } from '../numbers';
import { repr } from '../repr';
import { contains, sliceIndices, toList } from '../sequences';
import { defineType, method, property, type PyType } from '../type';
import { asInt, PyObject, type Slice, type Value } from '../value';
import { PyIterator } from './iterator';

export class Range extends PyObject {
  readonly size: bigint;

  constructor(
    readonly start: bigint,
    readonly stop: bigint,
    readonly step: bigint,
  ) {
    super();
    const count = -floorDivide(start - stop, step);
    this.size = count > 0n ? count : 0n;
  }

  static fromArguments(args: Value[]): Range {
    if (args.length === 0) throw typeError('range expected at least 1 argument, got 0');
    if (args.length > 3) throw typeError(`range expected at most 3 arguments, got ${args.length}`);
    const [start, stop, step = 1n] = (args.length === 1 ? [0n, ...args] : args).map(requireInt);
    if (step === 0n) throw valueError('range() arg 3 must not be zero');
    return new Range(start, stop, step);
  }

  get type(): PyType {
    return rangeType;
  }

  repr() {
    return `range(${this.start}, ${this.stop}${this.step === 1n ? '' : `, ${this.step}`})`;
  }

  hash() {
    return taggedKey('range', [this.size, this.size > 0n && this.start, this.size > 1n && this.step].join());
  }

  equals(other: Value) {
    return other instanceof Range ? this.hash() === other.hash() : undefined;
  }

  len() {
    if (this.size >= 2n ** 63n) throw overflowError('Python int too large to convert to C ssize_t');
    return Number(this.size);
  }

  *iter() {
    for (let value = this.start; this.step > 0n ? value < this.stop : value > this.stop; value += this.step)
      yield value;
  }

  reversed() {
    return new PyIterator(this.slice({ start: null, stop: null, step: -1n }).iter(), 'reversed');
  }

  contains(item: Value): boolean {
    const integer = asInt(item);
    if (integer === undefined) return contains(toList(this), item);
    const index = (integer - this.start) / this.step;
    return index >= 0n && this.item(index) === integer;
  }

  item(key: Value) {
    const index = asInt(key);
    if (index === undefined || index >= this.size || index < -this.size) return undefined;
    return this.start + (index < 0n ? index + this.size : index) * this.step;
  }

  slice(slice: Slice) {
    const [start, stop, step] = sliceIndices(slice, this.len()).map(BigInt);
    return new Range(this.start + start * this.step, this.start + stop * this.step, step * this.step);
  }
}

export const rangeType = defineType<Range>('range', () => [
  property('start', 'The first number.', (self) => self.start),
  property('stop', 'The number that it stops before.', (self) => self.stop),
  property('step', 'The gap between numbers.', (self) => self.step),
  method('count(value, /)', '1 if the number is in the range, else 0.', (self, value) => BigInt(self.contains(value))),
  method('index(value, /)', 'Where the number stands.', (self, value) => {
    const isInt = asInt(value) !== undefined;
    if (!self.contains(value))
      throw valueError(isInt ? `${repr(value)} is not in range` : 'sequence.index(x): x not in sequence');
    return (BigInt(asInt(value) ?? (value as number)) - self.start) / self.step;
  }),
]);
