import { className } from '../../attributes';
import { charge, COSTS } from '../../budget';
import { Dict, dictMethods } from '../../builtins/dict';
import { made } from '../../callable';
import { typeError, valueError } from '../../errors';
import { perSession } from '../../interpreter/host';
import { session } from '../../interpreter/session';
import { Opaque } from '../../opaque';
import { runtime } from '../../runtime';
import { keyError } from '../../sequences';
import { defineType, method, type PyType } from '../../type';
import { asString, type Value } from '../../value';

function checkedText(value: Value): string {
  const text = asString(value);
  if (text === undefined) throw typeError(`str expected, not ${className(value)}`);
  return text;
}

/** `os.environ`, which tells the host of each name that is asked for. */
class Environ extends Dict {
  get type(): PyType {
    return environType;
  }

  get(key: Value): Value | undefined {
    session().host.noteVariable(checkedText(key));
    return super.get(key);
  }

  contains(key: Value): boolean {
    session().host.noteVariable(checkedText(key));
    return super.contains(key);
  }

  set(key: Value, value: Value): void {
    if (!(value instanceof Opaque)) checkedText(value);
    if (!(key instanceof Opaque) && checkedText(key).includes('='))
      throw valueError('illegal environment variable name');
    super.set(key, value);
  }

  *entries(): Generator<[Value, Value]> {
    for (const entry of super.entries()) {
      if (typeof entry[0] === 'string') session().host.noteVariable(entry[0]);
      yield entry;
    }
  }

  item(key: Value) {
    return this.get(key) ?? runtime.placeholders?.textFor(`environment.${checkedText(key)}`);
  }

  /** `getenv`, for which None counts as no default. */
  getOr(key: Value, fallback: Value): Value {
    return (fallback === null ? this.item(key) : this.get(key)) ?? fallback;
  }

  repr() {
    return `environ(${super.repr()})`;
  }
}

const environType = defineType<Environ>('os.environ', () => [
  ...dictMethods(),
  method(
    'def Mapping.get(self, key, default=None)',
    'A variable, or the default where it is unset.',
    (self, key, fallback) => self.getOr(key, fallback),
  ),
  method('def MutableMapping.pop(self, key, default?)', 'Unsets a variable.', (self, key, fallback?: Value) => {
    const value = self.get(key) ?? fallback;
    if (value === undefined) throw keyError(key);
    self.delete(key);
    return value;
  }),
]);

export const environ = perSession(() => new Environ(session().host.environment()));

export function readVariable(name: string): string | undefined {
  const value = environ().get(name);
  return value === undefined ? undefined : checkedText(value);
}

export const expandVariables = (text: string) =>
  text.replace(/\$(?:(\w+)|\{([^}]*)\}|\{[^}]*)/g, (whole, bare?: string, braced?: string) => {
    charge(COSTS.call);
    const name = bare ?? braced;
    return made((name === undefined ? undefined : readVariable(name)) ?? whole);
  });
