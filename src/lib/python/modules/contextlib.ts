import { callMethod } from '../attributes';
import { PyIterator } from '../builtins/iterator';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { NotSimulated, PyError } from '../errors';
import { isInstance } from '../interpreter/class-of';
import { UserClass } from '../interpreter/classes';
import { Wrapper } from '../interpreter/functions';
import { perSession } from '../interpreter/host';
import { Instance } from '../interpreter/instance';
import { func, method, property, type Member } from '../type';
import type { Value } from '../value';
import { wrapping } from './functools';

/** A class of context managers that each keep one value, which `parameter` names. */
function managerClass(name: string, parameter: string, members: Member<Instance>[]) {
  const keep = (self: Instance, value: Value) => (self.attributes.set('_kept', value), null);
  return perSession(() =>
    new UserClass(name, 'contextlib').declare<Instance>([
      method(`def ${name}.__init__(self, ${parameter})`, '', keep),
      ...members,
    ]),
  );
}

const kept = (self: Instance) => self.attributes.get('_kept')!;
const onEnter = (run: (self: Instance) => Value) => method('def __enter__(self)', '', run);
const onExit = (run: (self: Instance, exception: Value) => Value) =>
  method<Instance>('def __exit__(self, kind, exception, traceback)', '', (self, _, exception) => run(self, exception));

const suppressClass = managerClass('suppress', '*exceptions', [
  onEnter(() => null),
  onExit((self, exception) => exception !== null && isInstance(exception, new Tuple(kept(self) as Value[]))),
]);

const nullClass = managerClass('nullcontext', 'enter_result=None', [onEnter(kept), onExit(() => null)]);

const closingClass = managerClass('closing', 'thing', [
  onEnter(kept),
  onExit((self) => (callMethod(kept(self), 'close'), null)),
]);

/** Runs a manager's generator to its next `yield`, or gives undefined at its end. */
function advance(self: Instance): Value | undefined {
  const generator = kept(self);
  if (!(generator instanceof PyIterator)) throw new NotSimulated('@contextmanager on what is no generator');
  for (const value of generator.iter()) return value;
  return undefined;
}

const generatorClass = managerClass('_GeneratorContextManager', 'generator', [
  onEnter((self) => {
    const value = advance(self);
    if (value === undefined) throw new PyError('RuntimeError', "generator didn't yield");
    return value;
  }),
  onExit((self, exception) => {
    if (exception !== null) throw new NotSimulated('an exception inside the block of a @contextmanager');
    if (advance(self) !== undefined) throw new PyError('RuntimeError', "generator didn't stop");
    return false;
  }),
  method('def __call__(self, function)', '', () => {
    throw new NotSimulated('a @contextmanager used as a decorator');
  }),
]);

export const contextlibModule = new Module('contextlib', () => [
  property('suppress', 'A block that ends quietly on these exceptions.', suppressClass),
  property('nullcontext', 'A block that does nothing.', nullClass),
  property('closing', 'A block that closes something at its end.', closingClass),
  func('def contextmanager(func)', 'A generator as a context manager.', (body) =>
    wrapping(
      body,
      new Wrapper('helper', [body], (args, keywords) => call(generatorClass(), [call(body, args, keywords)])),
    ),
  ),
]);
