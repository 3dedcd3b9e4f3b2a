import { findAttribute } from './attributes';
import { equals, hashKey, truthy } from './compare';
import { NotSimulated, typeError } from './errors';
import { toFloat, toInt } from './numbers';
import { binary, unary } from './operators';
import { str } from './repr';
import { contains, findItem, getSlice, iterate, length } from './sequences';
import { defineType, type PyType } from './type';
import { PyObject, type BinaryOperator, type Slice, type UnaryOperator, type Value } from './value';
import { formats } from './text/on-demand';
import { isPython36 } from './runtime';

const proxyType = defineType('Proxy');

/** `lazy_object_proxy.Proxy`: it acts as its target does, but is not None even when its target is. */
export class LazyProxy extends PyObject {
  constructor(private readonly value: Value) {
    super();
  }

  get type(): PyType {
    return proxyType;
  }

  target = () => this.value;
  str = () => str(this.value);
  bool = () => truthy(this.value);
  hash = () => hashKey(this.value);
  len = () => length(this.value);
  iter = () => iterate(this.value);
  equals = (other: Value) => equals(this.value, other);
  contains = (item: Value) => contains(this.value, item);
  item = (key: Value) => findItem(this.value, key);
  slice = (slice: Slice) => getSlice(this.value, slice);
  unary = (operator: UnaryOperator) => unary(operator, this.value);
  toNumber = (kind: 'int' | 'float') => (kind === 'int' ? toInt : toFloat)(this.value);
  dynamicAttribute = (name: string) => findAttribute(this.value, name);

  binary(operator: BinaryOperator, other: Value, reflected: boolean) {
    return reflected ? binary(operator, other, this.value) : binary(operator, this.value, other);
  }

  format(spec: string) {
    if (spec && isPython36()) throw typeError('unsupported format string passed to Proxy.__format__');
    return spec ? formats().formatValue(this.value, spec) : this.str();
  }

  repr(): string {
    throw new NotSimulated('the repr of a lazy Proxy, which holds memory addresses; use it outside a list or dict');
  }
}
