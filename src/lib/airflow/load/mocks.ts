import { truthy } from '../../python/compare';
import { UserClass } from '../../python/interpreter/classes';
import { BoundMethod } from '../../python/callable';
import { NotSimulated } from '../../python/errors';
import { readJson } from '../../python/modules/json-reader';
import { func, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { ConnectionAccessor } from '../objects/connection';
import { getVariable, nameArgument, VariableAccessor } from '../objects/variables';
import { installation } from '../installation';

// Python reads the same mocks as templates do.

function withClassMethods(name: string, methods: Member<unknown>[]): UserClass {
  const refuse = () => {
    throw new NotSimulated(`making a ${name}`);
  };
  const attributes = new Map<string, Value>(methods.map((member) => [member.name, new BoundMethod(null, member)]));
  return new UserClass(name, 'airflow.models', [], attributes, { construct: refuse, findMissing: refuse });
}

export function variableClass(isOfSdk: boolean): UserClass {
  const signature = `def Variable.get(cls, key, ${isOfSdk ? 'default' : 'default_var'}?, deserialize_json=False)`;
  const get = func(signature, "A variable's value.", (key, fallback, isJson) => {
    const text = installation().variable(nameArgument(key, "a variable's name"));
    // Unlike `var.json`, it never takes bad JSON for a missing variable.
    if (text !== undefined && truthy(isJson) && !isOfSdk) readJson(text);
    return getVariable(new VariableAccessor(truthy(isJson)), key, fallback);
  });
  return withClassMethods('Variable', [get]);
}

export function connectionsClass(name: string): UserClass {
  const find = (id: Value) => new ConnectionAccessor().dynamicAttribute(nameArgument(id, 'a connection id'));
  // Connections are recorded only for the versions whose templates have them.
  if (!installation().profile.objects().classes.Connection) return withClassMethods(name, []);
  const methods = name === 'BaseHook' ? ['get_connection'] : ['get', 'get_connection_from_secrets'];
  return withClassMethods(
    name,
    methods.map((method) => func(`def ${name}.${method}(cls, conn_id)`, 'A connection.', find)),
  );
}
