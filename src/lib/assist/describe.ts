import type { Simulation } from '../airflow/task/simulation';
import { Macro } from '../jinja/runtime/macro';
import { Undefined } from '../jinja/runtime/undefined';
import { className, qualifiedClassName } from '../python/attributes';
import { BoundMethod, PyClass } from '../python/callable';
import { repr, str } from '../python/repr';
import { restoreSurrogates } from '../python/text/code-points';
import { PyObject, unproxied, type Value } from '../python/value';
import { attempt } from '../python/errors';
import { shorten } from './wording';

/** A value as people would look at it, masked if the view is. Undefined for one that has no text of its own. */
export function preview(
  given: Value,
  { scenario, installation: { masker } }: Simulation,
  length: number,
): string | undefined {
  if (given instanceof Undefined) return `undefined: ${given.explain()}`;
  const value = unproxied(given);
  const text = attempt(() => (value instanceof PyObject && !value.plain ? str(value) : repr(value)));
  if (text === undefined) return undefined;
  return restoreSurrogates(shorten(scenario.view.masked && masker ? str(masker.redact(text)) : text, length));
}

export const typeLabel = (value: Value) =>
  qualifiedClassName(unproxied(value)).startsWith('pendulum')
    ? `pendulum.${className(unproxied(value))}`
    : className(unproxied(value));

export interface Callable {
  name: string;
  parameters: string[];
  doc: string;
}

/** A declared signature without what callers never pass. `skipped` counts a filter's own input. */
export function callableOf(
  name: string,
  { signature, doc }: { signature?: string; doc: string },
  skipped = 0,
): Callable {
  const parameters = /\((.*)\)$/
    .exec(signature!)![1]
    .split(', ')
    .filter((part) => !/^(self|cls|environment|eval_ctx|context|\/|\*|)$/.test(part))
    .map((part) =>
      part
        .replace(/: \w+ ?/, '')
        .replace('= ', '=')
        .replace('?', '=…')
        .replaceAll('\\x20', ' '),
    );
  return { name, parameters: parameters.slice(parameters[0]?.startsWith('*') ? 0 : skipped), doc };
}

export function describeCallable(name: string, value: Value): Callable | undefined {
  if (value instanceof BoundMethod) return callableOf(name, value.member);
  if (value instanceof PyClass) return callableOf(name, value.construct);
  if (value instanceof PyObject && value.declaration) return callableOf(name, value.declaration());
  if (!(value instanceof Macro)) return undefined;
  const parameters = value.definition.parameters.map(([parameter, fallback]) =>
    fallback ? `${parameter}=…` : parameter,
  );
  return { name, parameters, doc: 'A macro of this template.' };
}

export const signatureText = ({ name, parameters }: Callable) => `${name}(${parameters.join(', ')})`;
