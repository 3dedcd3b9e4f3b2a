import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { truthy } from '../compare';
import { LimitExceeded, NotSimulated, PyError, typeError, type Failure } from '../errors';
import { literalEval } from '../literal';
import { Opaque } from '../opaque';
import { repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { method } from '../type';
import type { Value } from '../value';
import { UserClass } from './classes';
import { Instance } from './instance';

/** Each class, then those derived from it. */
const FAMILIES = {
  BaseException: 'Exception KeyboardInterrupt SystemExit',
  Exception:
    'ArithmeticError AssertionError AttributeError ImportError LookupError NameError OSError RuntimeError StopIteration SyntaxError TypeError ValueError Warning',
  ArithmeticError: 'OverflowError ZeroDivisionError',
  ImportError: 'ModuleNotFoundError',
  LookupError: 'IndexError KeyError',
  NameError: 'UnboundLocalError',
  OSError: 'ConnectionError FileNotFoundError PermissionError TimeoutError',
  RuntimeError: 'NotImplementedError RecursionError',
  ValueError: 'UnicodeError',
  UnicodeError: 'UnicodeDecodeError UnicodeEncodeError',
  Warning: 'DeprecationWarning UserWarning',
};

/** Those of libraries, which are no builtins. */
const LIBRARY_FAMILIES = {
  Exception: 'AirflowException AirflowRuntimeError TemplateError',
  ValueError: 'JSONDecodeError ParserError IllegalMonthError InvalidTimezone Error',
  AttributeError: 'FrozenInstanceError',
  KeyError: 'ZoneInfoNotFoundError UnknownTimeZoneError',
  TemplateError: 'TemplateRuntimeError',
  TemplateRuntimeError: 'UndefinedError SecurityError FilterArgumentError',
  AirflowException:
    'AirflowSkipException AirflowFailException AirflowNotFoundException AirflowConfigException ParamValidationError DuplicateTaskIdFound XComNotFound',
  AirflowNotFoundException: 'TaskNotFound',
};

const basesIn = (families: Record<string, string>) =>
  Object.entries(families).flatMap(([base, names]) => names.split(' ').map((name) => [name, base] as const));
const BASES = new Map([...basesIn(FAMILIES), ...basesIn(LIBRARY_FAMILIES)]);

export const BUILTIN_EXCEPTIONS = ['BaseException', ...basesIn(FAMILIES).map(([name]) => name)];
export const isKnownException = (name: string) => BASES.has(name);

const argumentsOf = (self: Instance) => (self.attributes.get('args') as Tuple).items;

function baseException(): UserClass {
  const base = new UserClass('BaseException', 'builtins', [], new Map(), {
    construct(ownClass, args, keywords) {
      const self = new Instance(ownClass);
      self.attributes.set('args', new Tuple(args));
      return ownClass.initialize(self, args, keywords);
    },
    findMissing({ ownClass }, name) {
      const hasMore = ownClass.order.some((base) => /^(OS|JSONDecode|Unicode|Import|Template|Airflow)/.test(base.name));
      if (hasMore || /^(__|with_traceback$|add_note$)/.test(name)) throw new NotSimulated(`${ownClass.name}.${name}`);
      return undefined;
    },
  });
  return base.declare<Instance>([
    method(
      'def __init__(self, *args)',
      '',
      (self, args: Value[]) => (self.attributes.set('args', new Tuple(args)), null),
    ),
    method('def __str__(self)', '', (self) => {
      const args = argumentsOf(self);
      if (args.length > 1 && self.ownClass.order.includes(exceptionClass('OSError')))
        throw new NotSimulated('the text of an OSError');
      if (args.length !== 1) return args.length === 0 ? '' : repr(new Tuple(args));
      return self.ownClass.order.includes(exceptionClass('KeyError')) ? repr(args[0]) : str(args[0]);
    }),
    method('def __repr__(self)', '', (self) => {
      const args = argumentsOf(self);
      return self.ownClass.name + (args.length === 1 && !isPython36() ? `(${repr(args[0])})` : repr(new Tuple(args)));
    }),
  ]);
}

const classes = new Map<string, UserClass>();

export function exceptionClass(name: string): UserClass {
  if (!classes.has(name)) {
    const derived = () => new UserClass(name, 'builtins', [exceptionClass(BASES.get(name) ?? 'Exception')]);
    classes.set(name, name === 'BaseException' ? baseException() : derived());
  }
  return classes.get(name)!;
}

/** An exception class that a module holds, such as `json.JSONDecodeError`. */
export const libraryException = (owner: Value, name: string) =>
  owner instanceof Module && BASES.has(name) && owner.type.hasRealAttribute(name) ? exceptionClass(name) : undefined;

const exceptions = new WeakMap<PyError, Instance>();

/** The object that `except … as` binds. */
export function exceptionOf(error: PyError): Instance {
  if (!exceptions.has(error)) {
    const ownClass = exceptionClass(error.pythonClass);
    const key = ownClass.order.includes(exceptionClass('KeyError')) ? literalEval(error.message) : error.message;
    exceptions.set(
      error,
      ownClass.call([key === undefined ? new Opaque(`the key ${error.message}`) : key]) as Instance,
    );
  }
  return exceptions.get(error)!;
}

/** An opaque value that is raised. Nothing after it runs, so no value can stand in for it. */
export class UnknownException extends LimitExceeded {}

/** What `raise value` throws. */
export function errorFrom(value: Value): Failure {
  if (value instanceof Opaque) return new UnknownException(value.reason);
  const exception = value instanceof UserClass ? value.call([]) : value;
  if (!(exception instanceof Instance && exception.ownClass.order.includes(exceptionClass('BaseException'))))
    return typeError('exceptions must derive from BaseException');
  const message = exception.attributes.get('message') ?? null;
  const error = new PyError(exception.ownClass.name, str(truthy(message) ? message : exception));
  exceptions.set(error, exception);
  return error;
}
