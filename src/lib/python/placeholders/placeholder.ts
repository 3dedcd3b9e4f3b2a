import type { ClassFacts } from '../runtime';
import { PyType } from '../type';
import { asString, PyObject, type BinaryOperator, type Keywords, type Value } from '../value';
import { markOf, marksIn, nameIn, undecided } from './marks';

/** Its class is unknown, so an error that would name it is not simulated. */
class UnknownType extends PyType {
  constructor(private readonly mark: string) {
    super('placeholder');
  }

  get facts(): ClassFacts {
    throw undecided(this.mark);
  }

  hasRealAttribute = () => false;
}

const CHANGING_METHODS = /\.(append|extend|insert|remove|clear|sort|reverse|pop\w*|update|setdefault|add)›$/;

/** A mock of any type that has no value. It and its parts stand for themselves, and print as their marks. */
export class Placeholder extends PyObject {
  readonly type: PyType;

  constructor(
    readonly mark: string,
    /** Whether Airflow would leave it undefined, so that a template's own default applies. */
    readonly mayBeUndefined = false,
  ) {
    super();
    this.type = new UnknownType(mark);
  }

  #fail = (): never => {
    throw undecided(this.mark);
  };

  #followedBy = (text: string) => new Placeholder(markOf(nameIn(this.mark) + text));

  plain = () => this.mark;
  repr = () => this.mark;
  format = (spec: string) => (spec === '' ? this.mark : this.#fail());
  equals = (other: Value): boolean => (other === this || other === null ? other === this : this.#fail());
  bool = this.#fail;
  compare = this.#fail;
  toNumber = this.#fail;
  unary = this.#fail;
  len = this.#fail;
  iter = this.#fail;
  contains = this.#fail;
  slice = this.#fail;

  /** Only text can be added to text. */
  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value {
    if (operator !== '+' || typeof other !== 'string') this.#fail();
    return reflected ? `${other}${this.mark}` : `${this.mark}${other}`;
  }

  item(key: Value): Value {
    if (typeof key === 'bigint') return this.#followedBy(`[${key}]`);
    const name = asString(key) ?? this.#fail();
    return marksIn(name).length > 0 ? this.#fail() : this.#followedBy(`.${name}`);
  }

  dynamicAttribute(name: string): Value {
    return name.startsWith('__') ? this.#fail() : this.#followedBy(`.${name}`);
  }

  call(args: Value[], keywords: Keywords): Value {
    if (CHANGING_METHODS.test(this.mark) || keywords.size > 0) this.#fail();
    if (this.mark.endsWith('.get›') && args.length > 0)
      return new Placeholder(this.mark.replace(/\.get›$/, '›')).item(args[0]);
    return this.#followedBy(`(${argumentsText(args) ?? this.#fail()})`);
  }
}

/** Arguments as they are written in a mark, if they are plain. */
export function argumentsText(args: Value[]): string | undefined {
  const isPlain = (value: Value) => typeof value === 'bigint' || (typeof value === 'string' && !marksIn(value).length);
  return args.every(isPlain) ? args.join(', ') : undefined;
}
