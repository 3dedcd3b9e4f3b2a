import { type Environment } from '../../jinja/environment';
import { UNDEFINED_KINDS, type UndefinedKind } from '../../jinja/runtime/undefined';
import { NotSimulated } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction } from '../../python/interpreter/functions';
import { perSession } from '../../python/interpreter/host';
import { unknownImport } from '../../python/interpreter/imports';
import { OpenModule } from '../../python/interpreter/open-module';
import { PyObject, type Value } from '../../python/value';
import { installation } from '../installation';

/** The functions that `@pass_context` has marked. */
export const takesContext = new WeakSet<PyObject>();

const undefinedClasses = perSession(
  () => new Map(UNDEFINED_KINDS.map((kind) => [kind, new UserClass(kind, 'jinja2.runtime')])),
);

/** The settings of an environment for a class that `template_undefined` names. */
export function undefinedSettings(given: Value): Pick<Environment, 'strictUndefined' | 'lenientUndefined'> {
  const kind = UNDEFINED_KINDS.find((kind) => undefinedClasses().get(kind) === given);
  if (!kind) throw new NotSimulated('this template_undefined');
  return { strictUndefined: kind === 'StrictUndefined', lenientUndefined: kind };
}

export const jinjaModule = (path: string) =>
  new OpenModule(path, (name) => {
    const marker = installation().profile.jinja.version === 2 ? /^context(function|filter)$/ : /^pass_context$/;
    if (marker.test(name))
      return new PyFunction(name, ([body]) => (body instanceof PyObject && takesContext.add(body), body));
    return undefinedClasses().get(name as UndefinedKind) ?? unknownImport(`${path}.${name}`);
  });
