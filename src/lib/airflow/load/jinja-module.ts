import { UserClass } from '../../python/interpreter/classes';
import { PyFunction } from '../../python/interpreter/functions';
import { unknownImport } from '../../python/interpreter/imports';
import { OpenModule } from '../../python/interpreter/module';
import { PyObject, type Value } from '../../python/value';
import { installation } from '../installation';

/** The functions that `@pass_context` has marked. */
export const takesContext = new WeakSet<PyObject>();

/** The classes that `template_undefined` may name, and whether each is strict. */
export const UNDEFINED_CLASSES = new Map<Value, boolean>([
  [new UserClass('Undefined', 'jinja2.runtime'), false],
  [new UserClass('StrictUndefined', 'jinja2.runtime'), true],
]);

export const jinjaModule = (path: string) =>
  new OpenModule(path, (name) => {
    const marker = installation().profile.jinja.version === 2 ? /^context(function|filter)$/ : /^pass_context$/;
    if (marker.test(name))
      return new PyFunction(name, ([body]) => (body instanceof PyObject && takesContext.add(body), body));
    return (
      [...UNDEFINED_CLASSES.keys()].find((known) => (known as UserClass).name === name) ??
      unknownImport(`${path}.${name}`)
    );
  });
