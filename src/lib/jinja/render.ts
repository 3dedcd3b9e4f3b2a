import { shownText } from '../python/files/unknown-places';
import { runtime } from '../python/runtime';
import type { Value } from '../python/value';
import { renderTemplate } from './compose';
import { environment } from './environment';
import { lookUpAttribute, lookUpItem } from './runtime/lookup';
import { createOutput } from './runtime/output';
import type { Resolver } from './runtime/scope';
import type { Template } from './template';

const SANDBOX_ACCESS = { attribute: lookUpAttribute, item: lookUpItem };

/** In the sandbox, `str.format` reads fields as a template does. */
function withSandboxedFormat<T>(action: () => T): T {
  const previous = runtime.sandboxAccess;
  runtime.sandboxAccess = environment().sandboxed ? SANDBOX_ACCESS : undefined;
  try {
    return action();
  } finally {
    runtime.sandboxAccess = previous;
  }
}

/** A template's string, or its native value, in the current environment. */
export function renderToValue(template: Template, context: Resolver): Value {
  const names: Resolver = (name) => {
    const value = context(name);
    return value === undefined ? environment().globals.get(name) : value;
  };
  const output = createOutput();
  environment().observer?.started?.(output, template);
  withSandboxedFormat(() => renderTemplate(template, names, output));
  const result = output.result();
  environment().observer?.finished?.(result);
  return typeof result === 'string' ? shownText(result) : result;
}
