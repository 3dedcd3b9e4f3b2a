import { typeName } from './attributes';
import { allocateItems, allocateText, charge, chargeScan, COSTS } from './budget';
import { NotSimulated, typeError } from './errors';
import { runtime, isPython36 } from './runtime';
import { bindTo, signatureOf, type Signature } from './signature';
import { defineType, type FunctionBody, type Member, type PyType } from './type';
import { NO_KEYWORDS, PyObject, type Keywords, type Value } from './value';

/** Charges for a value that an operation has just made. */
export function made<T extends Value>(value: T): T {
  if (typeof value === 'string') allocateText(value.length);
  else if (Array.isArray(value)) allocateItems(value.length);
  return value;
}

function callWithMarks(signature: Signature, body: FunctionBody, args: Value[], keywords: Keywords, self?: Value) {
  const runOn = (text: string): Value =>
    typeof self === 'string'
      ? invokeParsed(signature, body, args, keywords, text)
      : invokeParsed(signature, body, [text, ...args.slice(1)], keywords, self);
  return runtime.placeholders?.callWithMarks({ signature, self, args, keywords, runOn });
}

/** Every declared function, method and filter runs through here, so none has to check arguments or charge for itself. */
export function invokeParsed(
  signature: Signature,
  body: FunctionBody,
  args: Value[],
  keywords: Keywords,
  self?: Value,
): Value {
  charge(COSTS.call);
  const marked = runtime.placeholders && callWithMarks(signature, body, args, keywords, self);
  if (marked !== undefined) return marked;
  const bound = bindTo(signature, args, keywords, self);
  if (typeof self === 'string') chargeScan(self.length);
  for (const argument of bound) if (typeof argument === 'string') chargeScan(argument.length);
  const result = self === undefined ? body(...bound) : body(self, ...bound);
  // A list comes back from lookups as often as it is made, and making one is charged by the iteration behind it.
  if (typeof result === 'string' && result !== (self ?? bound[0])) allocateText(result.length);
  return result;
}

export const invoke = (signature: string, body: FunctionBody, args: Value[], keywords: Keywords, self?: Value) =>
  invokeParsed(signatureOf(signature), body, args, keywords, self);

export function call(callee: Value, args: Value[], keywords = NO_KEYWORDS): Value {
  if (callee instanceof PyObject && callee.call) return callee.call(args, keywords);
  const hint = callee instanceof Module && callee.type.hasRealAttribute(callee.name) && !isPython36();
  const suggestion = hint ? `. Did you mean: '${callee.name}.${callee.name}(...)'?` : '';
  throw typeError(`'${typeName(callee)}' object is not callable${suggestion}`);
}

const builtinFunctionType = defineType('builtin_function_or_method');
const functionType = defineType('function');
const methodType = defineType('method');

export class BoundMethod extends PyObject {
  constructor(
    readonly self: Value,
    readonly member: Member,
  ) {
    super();
  }

  get type(): PyType {
    const signature = this.member.signature!;
    if (!signature.startsWith('def ')) return builtinFunctionType;
    return /\((self|cls)\b/.test(signature) ? methodType : functionType;
  }

  repr(): string {
    throw new NotSimulated(
      `the text of ${this.member.name} itself, a function that is not called here; add () to call it`,
    );
  }

  call(args: Value[], keywords: Keywords) {
    return invoke(this.member.signature!, this.member.run, args, keywords, this.self);
  }
}

export class Module extends PyObject {
  readonly type: PyType;

  constructor(
    readonly name: string,
    members: () => Member<unknown>[],
  ) {
    super();
    this.type = defineType(`module ${name}`, members);
  }

  repr(): string {
    throw new NotSimulated(
      `the text of the module ${this.name}, which holds a path of the installation; use one of its names`,
    );
  }
}

const plainClassType = defineType('class object');

/** A class, called to make an instance. */
export class PyClass extends PyObject {
  constructor(
    readonly instanceType: () => PyType,
    readonly construct: Member<unknown>,
    readonly type = plainClassType,
  ) {
    super();
  }

  repr() {
    const { module, name } = this.instanceType().facts;
    return `<class '${module === 'builtins' ? '' : `${module}.`}${name}'>`;
  }

  equals = (other: Value) => other instanceof PyClass && this.hash() === other.hash();
  hash = () => `\0class:${this.instanceType().key}`;

  call(args: Value[], keywords: Keywords) {
    return invoke(this.construct.signature!, this.construct.run, args, keywords, this);
  }

  dynamicAttribute(name: string): Value | undefined {
    const { facts } = this.instanceType();
    if (this.instanceType().hasRealAttribute(name)) throw new NotSimulated(`${facts.name}.${name} read from the class`);
    return undefined;
  }
}
