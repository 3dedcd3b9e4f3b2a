import { className, typeName } from './attributes';
import { dictOfStrings } from './builtins/dict';
import { typeError } from './errors';
import { literalEval } from './literal';
import { toIndex } from './numbers';
import { isPython36 } from './runtime';
import { asString, type Keywords, type Value } from './value';

/*
 * Signatures are written as in Python, with these additions:
 * - `def ` first marks a function written in Python. Others are written in C, whose argument errors are worded differently.
 * - `name?` is optional and arrives as undefined when left out.
 * - `: int` arrives as a JavaScript number and `: str` as a string, or the call fails as Python's would.
 * - Leading parameters that the caller does not pass (`self`, `environment`) only count in error messages.
 */

export interface Parameter {
  name: string;
  annotation?: string;
  required: boolean;
  fallback?: Value;
}

export interface Signature {
  inPython: boolean;
  owner?: string;
  name: string;
  parameters: Parameter[];
  implicit: number;
  positionalOnly: number;
  positional: number;
  takesRest: boolean;
  takesKeywords: boolean;
  /** Whether a full list of positional arguments needs nothing done to it. */
  isPlain?: boolean;
}

const IMPLICIT = new Set(['self', 'cls', 'environment', 'eval_ctx', 'context']);
const parsed = new Map<string, Signature>();

function parse(text: string): Signature {
  const [, def, owner, name, list] = /^(def )?(?:(.+?)\.)?(\w+)\((.*)\)$/.exec(text)!;
  const parameters: Parameter[] = [];
  const counts = { implicit: 0, positionalOnly: 0, positional: -1, takesRest: false, takesKeywords: false };
  for (const part of list ? list.split(', ') : []) {
    if (IMPLICIT.has(part)) counts.implicit++;
    else if (part === '/') counts.positionalOnly = parameters.length;
    else if (part.startsWith('**')) counts.takesKeywords = true;
    else if (part.startsWith('*')) Object.assign(counts, { positional: parameters.length, takesRest: part !== '*' });
    else {
      const [, name, optional, annotation, fallback] = /^(\w+)(\?)?(?:: (\w+))?(?: ?= ?(.+))?$/.exec(part)!;
      const required = !optional && !fallback;
      parameters.push({ name, annotation, required, fallback: fallback ? literalEval(fallback) : undefined });
    }
  }
  if (counts.positional < 0) counts.positional = parameters.length;
  const isPlain = !/[*:]/.test(list);
  return { inPython: !!def, owner, name, parameters, isPlain, ...counts };
}

const plural = (count: number) => (count === 1 ? '' : 's');

const counted = (count: number, kind: string) => `${count} ${kind} argument${plural(count)}`;

function qualifiedName({ owner, name }: Signature, self: Value | undefined): string {
  const prefix = owner ?? (self === undefined ? '' : className(self));
  return isPython36() || ['', 'module', 'type', 'MacrosAccessor'].includes(prefix) ? name : `${prefix}.${name}`;
}

function pythonMismatch(signature: Signature, args: Value[], keywords: Keywords): string | undefined {
  const { parameters, positional, positionalOnly, implicit } = signature;
  for (const keyword of keywords.keys()) {
    const index = parameters.findIndex(({ name }) => name === keyword);
    if (index >= positionalOnly) {
      if (index < Math.min(args.length, positional)) return `got multiple values for argument '${keyword}'`;
    } else if (!signature.takesKeywords) {
      const kind = 'some positional-only arguments passed as keyword arguments:';
      return `got ${index < 0 ? 'an unexpected keyword argument' : kind} '${keyword}'`;
    }
  }
  const [byPosition, byKeyword] = [parameters.slice(0, positional), parameters.slice(positional)];
  if (args.length > positional && !signature.takesRest) {
    const least = byPosition.filter(({ required }) => required).length + implicit;
    const [most, given] = [positional + implicit, args.length + implicit];
    const takes = least === most ? counted(most, 'positional') : `from ${least} to ${most} positional arguments`;
    const named = byKeyword.filter(({ name }) => keywords.has(name)).length;
    const found = named ? `${counted(given, 'positional')} (and ${counted(named, 'keyword-only')})` : given;
    return `takes ${takes} but ${found} ${found === 1 ? 'was' : 'were'} given`;
  }
  for (const [kind, unfilled] of [
    ['positional', byPosition.slice(args.length)],
    ['keyword-only', byKeyword],
  ] as const) {
    const missing = unfilled.filter(({ name, required }) => required && !keywords.has(name));
    const names = () => new Intl.ListFormat('en-US').format(missing.map(({ name }) => `'${name}'`));
    if (missing.length > 0) return `missing ${counted(missing.length, `required ${kind}`)}: ${names()}`;
  }
  return undefined;
}

const PARSED_THE_OLD_WAY = /^(count|r?find|r?index|startswith|endswith)$/;

function positionalMismatch(signature: Signature, args: Value[], keywords: Keywords, self?: Value): string | undefined {
  const { parameters, name } = signature;
  const least = parameters.filter(({ required }) => required).length;
  const [most, given] = [signature.takesRest ? Infinity : parameters.length, args.length];
  const isParsedTheOldWay = typeof self === 'string' && PARSED_THE_OLD_WAY.test(name);
  if (keywords.size > 0)
    return `${isParsedTheOldWay ? name : qualifiedName(signature, self)}() takes no keyword arguments`;
  if (given >= least && given <= most) return undefined;
  if (least === most && most < 2) {
    return `${qualifiedName(signature, self)}() takes ${most ? 'exactly one argument' : 'no arguments'} (${given} given)`;
  }
  const [bound, count] = given < least ? ['at least ', least] : ['at most ', most];
  const expected = `${least === most ? '' : bound}${count} argument${plural(count)}`;
  return isParsedTheOldWay
    ? `${name}() takes ${expected} (${given} given)`
    : `${name} expected ${expected}, got ${given}`;
}

function keywordMismatch(signature: Signature, args: Value[], keywords: Keywords): string | undefined {
  const { parameters, positional } = signature;
  // The datetime constructors do not know their own names.
  const [name, thisName] = signature.name === 'function' ? ['function', 'this function'] : [`${signature.name}()`];
  const given = args.length + keywords.size;
  if (given > parameters.length && !signature.takesKeywords && !signature.takesRest) {
    const kind = args.length === 0 ? 'keyword ' : '';
    return `${name} takes at most ${parameters.length} ${kind}argument${plural(parameters.length)} (${given} given)`;
  }
  if (args.length > positional && !signature.takesRest) {
    if (positional === 0) return `${name} takes no positional arguments`;
    return `${name} takes at most ${positional} positional argument${plural(positional)} (${args.length} given)`;
  }
  for (const [index, parameter] of parameters.entries()) {
    if (parameter.required && index >= args.length && !keywords.has(parameter.name)) {
      return isPython36()
        ? `Required argument '${parameter.name}' (pos ${index + 1}) not found`
        : `${name} missing required argument '${parameter.name}' (pos ${index + 1})`;
    }
  }
  for (const keyword of keywords.keys()) {
    const index = parameters.findIndex((parameter) => parameter.name === keyword);
    if (index < signature.positionalOnly && !signature.takesKeywords) {
      return `'${keyword}' is an invalid keyword argument for ${isPython36() ? 'this function' : (thisName ?? name)}`;
    }
    if (index >= 0 && index < Math.min(args.length, signature.positional))
      return `argument for ${name} given by name ('${keyword}') and position (${index + 1})`;
  }
  return undefined;
}

function mismatch(signature: Signature, args: Value[], keywords: Keywords, self?: Value): string | undefined {
  if (signature.inPython) {
    const problem = pythonMismatch(signature, args, keywords);
    return problem && `${qualifiedName(signature, self)}() ${problem}`;
  }
  return signature.positionalOnly === signature.parameters.length && !signature.takesKeywords
    ? positionalMismatch(signature, args, keywords, self)
    : keywordMismatch(signature, args, keywords);
}

function convert(value: Value, index: number, { parameters, name, positionalOnly }: Signature): Value {
  const parameter = parameters[index];
  if (value === null && parameter.fallback === null) return value;
  if (parameter.annotation === 'int') {
    if (isPython36() && typeof value === 'number') throw typeError('integer argument expected, got float');
    return toIndex(value);
  }
  const text = asString(value);
  if (text !== undefined) return text;
  const label = index >= positionalOnly ? ` '${parameter.name}'` : parameters.length > 1 ? ` ${index + 1}` : '';
  throw typeError(`${name}() argument${label} must be str, not ${value === null ? 'None' : typeName(value)}`);
}

export function signatureOf(text: string): Signature {
  let signature = parsed.get(text);
  if (!signature) parsed.set(text, (signature = parse(text)));
  return signature;
}

const otherKeywords = (keywords: Keywords, parameters: Parameter[]) =>
  dictOfStrings([...keywords].filter(([keyword]) => !parameters.some(({ name }) => name === keyword)));

/** The arguments in the signature's order, then a list for `*args` and a dict for `**kwargs`. */
export function bindTo(signature: Signature, args: Value[], keywords: Keywords, self?: Value): Value[] {
  const { parameters, positional } = signature;
  if (signature.isPlain && args.length === positional && keywords.size === 0) return args;
  const hasKeywordOnly = parameters.length > positional;
  if (keywords.size > 0 || args.length > positional || parameters[args.length]?.required || hasKeywordOnly) {
    const problem = mismatch(signature, args, keywords, self);
    if (problem) throw typeError(problem);
  }

  const bound: Value[] = [];
  for (let index = 0; index < parameters.length; index++) {
    const { name, fallback, annotation } = parameters[index];
    const value =
      index < args.length && index < positional ? args[index] : keywords.has(name) ? keywords.get(name) : fallback;
    bound.push(annotation && value !== undefined ? convert(value, index, signature) : value!);
  }
  if (signature.takesRest) bound.push(args.slice(positional));
  if (signature.takesKeywords) bound.push(otherKeywords(keywords, parameters));
  return bound;
}

/** The signature of a generated `__init__` or `__new__`. */
export const constructorOf = (owner: string, name: string, parameters: Parameter[]): Signature => ({
  ...signatureOf(`def ${name}(self)`),
  owner,
  parameters,
  positional: parameters.length,
  isPlain: false,
});
