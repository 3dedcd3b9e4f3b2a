import { NotSimulated } from '../errors';
import { floatRepr, isNegative } from '../text/number-text';
import { defineType, property, type PyType } from '../type';
import { PyObject } from '../value';

// Native rendering turns `5j` and `...` into these; templates have no other way to make them.

const complexType = defineType<Complex>('complex', () => [
  property('real', 'The real part.', (self) => self.real),
  property('imag', 'The imaginary part.', (self) => self.imaginary),
]);

function notSimulated(): never {
  throw new NotSimulated('arithmetic on complex numbers');
}

export class Complex extends PyObject {
  constructor(
    readonly real: number,
    readonly imaginary: number,
  ) {
    super();
  }

  get type(): PyType {
    return complexType;
  }

  binary = notSimulated;
  unary = notSimulated;
  equals = notSimulated;
  hash = notSimulated;
  format = notSimulated;
  bool = () => this.real !== 0 || this.imaginary !== 0;

  repr() {
    const [real, imaginary] = [this.real, this.imaginary].map((part) => floatRepr(part).replace(/\.0$/, ''));
    return Object.is(this.real, 0) ? `${imaginary}j` : `(${real}${isNegative(this.imaginary) ? '' : '+'}${imaginary}j)`;
  }
}

class Ellipsis extends PyObject {
  readonly type = defineType('ellipsis');
  repr = () => 'Ellipsis';
}

export const ELLIPSIS = new Ellipsis();
