import { attempt, typeError, valueError } from '../../python/errors';
import type { UserFunction } from '../../python/interpreter/functions';
import { repr } from '../../python/repr';
import type { Parameter, Signature } from '../../python/signature';
import type { Keywords, Value } from '../../python/value';
import { installation } from '../installation';
import { contextName } from '../task/context';
import { registry } from './registry';

// How `@task` checks its function, whose parameters named after the context need no argument.

export function isContextKey(name: string): boolean {
  if (registry().rules.otherContextKeys.includes(name)) return true;
  return contextName(name)?.versions.includes(installation().profile.version) ?? false;
}

function parameterList({ parameters, takesRest, takesKeywords, positional }: Signature): string {
  const spell = ({ name, required, fallback }: Parameter) =>
    required ? name : `${name}=${attempt(() => repr(fallback!)) ?? '…'}`;
  const names = parameters.map(spell);
  if (takesRest) names.splice(positional, 0, '*args');
  return [...names, ...(takesKeywords ? ['**kwargs'] : [])].join(', ');
}

export function checkContextParameters({ name, signature }: UserFunction): void {
  const faulty = signature.parameters.find(
    (parameter) => isContextKey(parameter.name) && !parameter.required && parameter.fallback !== null,
  );
  if (faulty) throw valueError(`Context key parameter ${faulty.name} can't have a default other than None`);
  const parameters = signature.parameters.map((parameter) =>
    isContextKey(parameter.name) ? { ...parameter, required: false, fallback: null } : parameter,
  );
  const positional = parameters.slice(0, signature.positional);
  if (!positional.some(({ required }, index) => required && index > 0 && !positional[index - 1].required)) return;
  throw valueError(
    [
      '\nThe function signature broke while assigning defaults to context key parameters.',
      `The decorator is replacing the signature\n> ${name}(${parameterList(signature)})`,
      `with\n> ${name}(${parameterList({ ...signature, parameters })})`,
      "which isn't valid: non-default argument follows default argument\n",
    ].join('\n\n'),
  );
}

/** As `inspect.Signature.bind`. */
export function checkCall({ signature }: UserFunction, args: Value[], keywords: Keywords): void {
  const { parameters, positional, takesRest, takesKeywords } = signature;
  if (args.length > positional && !takesRest) throw typeError('too many positional arguments');
  const twice = parameters.slice(0, Math.min(args.length, positional)).find(({ name }) => keywords.has(name));
  if (twice) throw typeError(`multiple values for argument '${twice.name}'`);
  const missing = parameters
    .slice(Math.min(args.length, positional))
    .find(({ name, required }) => required && !keywords.has(name) && !isContextKey(name));
  if (missing)
    throw typeError(
      `missing a required${parameters.indexOf(missing) < positional ? '' : ' keyword-only'} argument: '${missing.name}'`,
    );
  const extra = [...keywords.keys()].find((keyword) => !parameters.some(({ name }) => name === keyword));
  if (extra && !takesKeywords) throw typeError(`got an unexpected keyword argument '${extra}'`);
}
