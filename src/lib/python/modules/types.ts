import { charge, COSTS } from '../budget';
import type { Dict } from '../builtins/dict';
import { Module } from '../callable';
import { equals, sorted } from '../compare';
import { typeError } from '../errors';
import { UserClass } from '../interpreter/classes';
import { NamesDict } from '../interpreter/frame';
import { perSession } from '../interpreter/host';
import { Instance, NOT_IMPLEMENTED } from '../interpreter/instance';
import { containerRepr, repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { method, property } from '../type';
import type { Value } from '../value';

const namesOf = (self: Instance) => new NamesDict(self.attributes);

function namespaceRepr(self: Instance): string {
  const name = self.ownClass === namespaceClass() ? 'namespace' : self.ownClass.name;
  const entries = [...namesOf(self).entries()];
  return containerRepr(self, `${name}(`, ')', () =>
    (isPython36() ? sorted(entries, ([key]) => key) : entries).map(([key, value]) => `${str(key)}=${repr(value)}`),
  );
}

const namespaceClass: () => UserClass = perSession(() => {
  const ownClass = new UserClass('SimpleNamespace', 'types');
  ownClass.instanceType.facts.nameInErrors = 'types.SimpleNamespace';
  return ownClass.declare<Instance>([
    method('def __init__(self, *args, **kwargs)', '', (self, args: Value[], keywords: Dict) => {
      if (args.length > 0) throw typeError('no positional arguments expected');
      charge(COSTS.call * 4);
      for (const [name, value] of keywords.entries()) self.attributes.set(str(name), value);
      return null;
    }),
    method('def __repr__(self)', '', namespaceRepr),
    method('def __eq__(self, other)', '', (self, other) =>
      other instanceof Instance && other.ownClass.order.includes(ownClass)
        ? equals(namesOf(self), namesOf(other))
        : NOT_IMPLEMENTED,
    ),
  ]);
});

export const typesModule = new Module('types', () => [
  property('SimpleNamespace', 'An object that holds the attributes that it is given.', namespaceClass),
]);
