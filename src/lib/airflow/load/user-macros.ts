import type { Environment } from '../../jinja/environment';
import { environment } from '../../jinja/environment';
import type { Filter } from '../../jinja/filters/define';
import { assume } from '../../python/assumptions';
import { Dict } from '../../python/builtins/dict';
import { call } from '../../python/callable';
import { NotSimulated } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction, UserFunction } from '../../python/interpreter/functions';
import { OpenModule } from '../../python/interpreter/open-module';
import { readAttribute } from '../../python/interpreter/operations';
import { session } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { OwnType } from '../../python/own-type';
import { str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { PyObject, type Value } from '../../python/value';
import { installation } from '../installation';
import { registry } from './registry';
import { takesContext } from './jinja-module';
import { isSet, merged, orOpaque } from './values';

/** The task's context, as `@pass_context` and a callable field get it. */
export class Context extends PyObject {
  readonly type = new OwnType('Context', 'jinja2.runtime', 'Context');

  item = (key: Value): Value | undefined => {
    const value = installation().simulation!.context(str(key));
    return value === undefined ? environment().globals.get(str(key)) : value;
  };

  contains = (key: Value) => this.item(key) !== undefined;

  dynamicAttribute(name: string): Value {
    if (name !== 'get') throw new NotSimulated(`the context's ${name}`);
    return new PyFunction(name, ([key, fallback = null]) => (this.contains(key) ? this.item(key)! : fallback));
  }
}

/** A function as a template calls it. */
function forTemplates(value: Value): Value {
  if (!(value instanceof PyFunction && takesContext.has(value))) return value;
  return new PyFunction(value.name, (args, keywords) => call(value, [new Context(), ...args], keywords));
}

function addPlugin(plugin: UserClass): void {
  const name = plugin.find('name');
  if (typeof name !== 'string') return;
  const macros = orOpaque(
    () =>
      new Map(
        toList(plugin.find('macros') ?? []).map((macro) => [readAttribute(macro, '__name__'), forTemplates(macro)]),
      ),
  );
  registry().plugins.set(
    name,
    macros instanceof Opaque
      ? macros
      : Object.assign(new OpenModule(`airflow.macros.${name}`, (macro) => macros.get(macro)), {
          ownNames: () => [...macros.keys()].map(str),
        }),
  );
}

export const pluginClass = () =>
  new UserClass('AirflowPlugin', 'airflow.plugins_manager', [], new Map(), { onSubclass: addPlugin });

function asFilter(name: string, callable: Value): Filter {
  const declaration =
    callable instanceof UserFunction
      ? callable.declaration()
      : { signature: `def ${name}(value)`, doc: 'A filter of your own.' };
  return { names: [name], ...declaration, run: () => null, callable: forTemplates(callable) };
}

/** A table with the user's entries over it. If those are opaque, so is every name that it lacks. */
function extended<T>(
  table: ReadonlyMap<string, T>,
  given: Value | undefined,
  convert: (name: string, value: Value) => T,
) {
  if (!isSet(given)) return table;
  const entries = merged([given]);
  const result = new Map(table);
  if (entries instanceof Dict)
    for (const [name, value] of entries.entries()) result.set(str(name), convert(str(name), value));
  else {
    const get = (name: string) => {
      if (!table.has(name)) return convert(name, entries);
      assume(session().originOf(entries));
      return table.get(name);
    };
    Object.assign(result, { has: () => true, get });
  }
  return result;
}

export function addUserMacros(target: Environment, macros: Value | undefined, filters: Value | undefined): void {
  target.globals = extended(target.globals, macros, (_, value) => forTemplates(value));
  target.filters = extended(target.filters, filters, asFilter);
}
