import { findAttribute, getAttribute } from '../../python/attributes';
import { nested } from '../../python/budget';
import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { isFilled } from './strings';
import { Placeholder } from '../../python/placeholders/placeholder';
import { attempt, NotSimulated } from '../../python/errors';
import { UserFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { PyObject, type Value } from '../../python/value';
import { installation } from '../installation';
import { registry, type Task } from '../load/registry';
import { rulesFor } from '../load/rules';
import { Context } from '../load/user-macros';
import type { ObjectRenderer, TaskDefinition } from './definition';
import { heldStrings } from './untemplated';

export function namesIn(owner: Value, attribute: string): string[] {
  const names = getAttribute(owner, attribute);
  return typeof names === 'string' && attribute === 'template_fields' ? [names] : toList(names).map(str);
}

function renderAttributes(owner: Instance, names: string[], render: (item: Value) => Value): void {
  for (const name of names)
    if (isFilled(getAttribute(owner, name)))
      owner.setAttribute(
        name,
        nested(() => render(getAttribute(owner, name))),
      );
}

const renderObject: ObjectRenderer = (value, render, isWholeField) => {
  const { rules, resolvers } = registry();
  if (!(value instanceof PyObject) || value instanceof Placeholder) return value;
  if (value instanceof Opaque) value.fail();
  if (resolvers.has(value)) return resolvers.get(value)!(installation().simulation!);
  if (isWholeField && value.call && rules.callsFields) {
    if (!(value instanceof UserFunction)) throw new NotSimulated('this function as the value of a field');
    return call(
      value,
      [],
      new Map<string, Value>([
        ['context', new Context()],
        ['jinja_env', new Opaque('jinja_env')],
      ]),
    );
  }
  const items = (all: Iterable<Value>) => nested(() => Array.from(all, (item) => render(item)));
  if (value instanceof PySet) return new PySet(items(value.members.values()));
  if (value instanceof Tuple && value.type.key === 'tuple') return new Tuple(items(value.items));
  const isResolved =
    rules.resolvesAnyObject &&
    !registry().tasks.has(value) &&
    attempt(() => findAttribute(value, 'resolve')) !== undefined;
  if (value instanceof Tuple || value.plain || isResolved)
    throw new NotSimulated(`a ${value.type.facts.name} in a template field`);
  if (
    value instanceof Instance &&
    !registry().tasks.has(value) &&
    findAttribute(value, 'template_fields') !== undefined
  )
    renderAttributes(value, namesIn(value, 'template_fields'), render);
  return value;
};

/** The steps of rendering that depend on a task's operator. */
export function renderingOf({
  object,
  facts,
}: Task): Pick<TaskDefinition, 'prepare' | 'renderObject' | 'heldStrings' | 'operatorNames'> {
  const rules = rulesFor(facts);
  const seen = new Set<Value>();
  return {
    heldStrings,
    operatorNames: object.ownClass.order.map(({ name }) => name),
    prepare: () => rules.find((rule) => rule.prepare)?.prepare?.(object),
    renderObject(value, render, isWholeField) {
      const names = rules.flatMap((rule) => rule.nestedFields?.(value) ?? []);
      if (names.length === 0) return renderObject(value, render, isWholeField);
      if (!seen.has(value)) renderAttributes(value as Instance, names, render);
      seen.add(value);
      return value;
    },
  };
}
