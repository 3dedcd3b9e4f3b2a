import { findAttribute, getAttribute, typeName, typeOf } from '../attributes';
import { Dict } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { BoundMethod, call, PyClass } from '../callable';
import { NotSimulated, typeError } from '../errors';
import { OwnNamedTuple } from '../modules/named-tuples';
import { PendulumDate } from '../modules/pendulum/date';
import { PendulumDateTime } from '../modules/pendulum/datetime';
import { Duration } from '../modules/pendulum/duration';
import { isPython36 } from '../runtime';
import { PyDate } from '../time/date';
import { DateTime } from '../time/datetime';
import { TimeOfDay } from '../time/time-of-day';
import { TimeDelta } from '../time/timedelta';
import { TzInfo } from '../time/tzinfo';
import { func, type Member, type PyType } from '../type';
import { asInt, asString, unproxied, type Value } from '../value';
import { builtinsModule } from './builtins';
import { objectClass, UserClass } from './classes';
import { PyFunction } from './functions';
import { Instance } from './instance';
import { OwnType } from '../own-type';

/** A built-in or library class, whose methods can also be read from the class, as in `map(str.strip, …)`. */
export class LibraryClass extends PyClass {
  /** `statics` matches the members of its instances that need none. `extras` are more of those. */
  constructor(
    instanceType: () => PyType,
    construct?: Member<unknown>,
    private readonly statics = /^$/,
    private readonly extras: Member<unknown>[] = [],
  ) {
    const refuse = () => {
      throw new NotSimulated(`calling the class ${instanceType().facts.name}`);
    };
    super(
      instanceType,
      construct ?? func('def __init__(*args, **kwargs)', '', refuse),
      new OwnType(`class ${instanceType().key}`, 'builtins', 'type'),
    );
  }

  dynamicAttribute(name: string): Value | undefined {
    const type = this.instanceType();
    const member = type.hasRealAttribute(name)
      ? (this.extras.find((extra) => extra.name === name) ?? type.members.get(name))
      : undefined;
    if (member && this.statics.test(name)) return member.signature ? new BoundMethod(this, member) : member.run(this);
    if (!member?.signature) return super.dynamicAttribute(name);
    return new PyFunction(name, ([self = null, ...args], keywords) => {
      if (typeOf(self).key !== type.key) throw new NotSimulated(`${type.facts.name}.${name} of a ${typeName(self)}`);
      return call(getAttribute(self, name), args, keywords);
    });
  }
}

/** `type(value)` */
export function classOf(value: Value): Value {
  if (value instanceof Instance || value instanceof OwnNamedTuple) return value.ownClass;
  if (value instanceof UserClass && value.hooks.onSubclass) throw new NotSimulated(`the metaclass of ${value.name}`);
  const type = typeOf(value);
  const { module, name } = type.facts;
  const builtin = module === 'builtins' && builtinsModule.type.members.has(name) && findAttribute(builtinsModule, name);
  return builtin || new LibraryClass(() => type);
}

/** The classes that have subclasses, by their keys. */
const FAMILIES = new Map<string, (value: Value) => boolean>(
  Object.entries({
    str: (value: Value) => asString(value) !== undefined,
    int: (value: Value) => asInt(value) !== undefined,
    dict: (value: Value) => value instanceof Dict && value.isDict,
    tuple: (value: Value) => value instanceof Tuple,
    date: (value: Value) => value instanceof PyDate,
    datetime: (value: Value) => value instanceof DateTime,
    time: (value: Value) => value instanceof TimeOfDay,
    timedelta: (value: Value) => value instanceof TimeDelta,
    tzinfo: (value: Value) => value instanceof TzInfo,
    'pendulum.Date': (value: Value) => value instanceof PendulumDate || value instanceof PendulumDateTime,
    'pendulum.Duration': (value: Value) => value instanceof Duration,
  }),
);

export function isInstance(argument: Value, given: Value): boolean {
  const [value, classes] = [argument, given].map(unproxied);
  if (classes instanceof Tuple) return classes.items.some((one) => isInstance(value, one));
  if (classes instanceof UserClass) {
    if (classes === objectClass) return true;
    if (value instanceof Instance || value instanceof OwnNamedTuple) return value.ownClass.order.includes(classes);
    if (classes.module.startsWith('airflow')) throw new NotSimulated(`whether something is a ${classes.name}`);
    return false;
  }
  if (!(classes instanceof PyClass))
    throw typeError(
      `isinstance() arg 2 must be a type${isPython36() ? ' or tuple of types' : ', a tuple of types, or a union'}`,
    );
  const { key } = classes.instanceType();
  if (key === 'type') return value instanceof PyClass || value instanceof UserClass;
  return FAMILIES.get(key)?.(value) ?? typeOf(value).key === key;
}
