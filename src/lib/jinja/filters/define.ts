import { call, invokeParsed } from '../../python/callable';
import { PyError } from '../../python/errors';
import { repr } from '../../python/repr';
import { signatureOf, type Signature } from '../../python/signature';
import type { FunctionBody } from '../../python/type';
import { asString, type Keywords, type Value } from '../../python/value';
import { environment, isJinja2 } from '../environment';
import type { JinjaVersion } from '../options';
import { Undefined } from '../runtime/undefined';

/** A filter or a test. Its signature carries the name of Jinja's own function, which argument errors show. */
export interface Filter {
  names: string[];
  signature: string;
  /** The signature, once it has been used. */
  parsed?: Signature;
  doc: string;
  run: FunctionBody;
  /** The only Jinja version that has it in this form. */
  version?: JinjaVersion;
  /** For the user's own, which checks its arguments itself. */
  callable?: Value;
}

/** `names` holds the name and any aliases, separated by spaces. */
export function filter(
  names: string,
  signature: string,
  doc: string,
  run: FunctionBody,
  version?: JinjaVersion,
): Filter {
  return { names: names.split(' '), signature, parsed: undefined, doc, run, version };
}

export function tableOf(filters: Filter[], version: JinjaVersion): Map<string, Filter> {
  const available = filters.filter((entry) => (entry.version ?? version) === version);
  return new Map(available.flatMap((entry) => entry.names.map((name) => [name, entry])));
}

export function applyFilter(filter: Filter, args: Value[], keywords: Keywords): Value {
  if (filter.callable !== undefined) return call(filter.callable, args, keywords);
  return invokeParsed((filter.parsed ??= signatureOf(filter.signature)), filter.run, args, keywords);
}

export const filterArgumentError = (message: string) => new PyError('FilterArgumentError', message);

/** Applies a filter or test that a template names with a string, as in `map('upper')`. */
export function applyNamed(kind: 'filter' | 'test', name: Value, args: Value[], keywords: Keywords): Value {
  const found = (kind === 'test' ? environment().tests : environment().filters).get(asString(name) ?? '');
  if (found) return applyFilter(found, args, keywords);
  const advice = name instanceof Undefined ? ` (${name.explain()}; did you forget to quote the callable name?)` : '';
  throw new PyError(
    'TemplateRuntimeError',
    isJinja2() ? `no ${kind} named ${repr(name)}` : `No ${kind} named ${repr(name)}.${advice}`,
  );
}
