import { refuseMarks } from '../../python/placeholders/marks';
import { truthy } from '../../python/compare';
import { NotSimulated, unlessRaised } from '../../python/errors';
import { readJson } from '../../python/modules/json-reader';
import { str } from '../../python/repr';
import { defineType, type PyType } from '../../python/type';
import { chargeScan } from '../../python/budget';
import { Undefined } from '../../jinja/runtime/undefined';
import { asString, PyObject, type Value } from '../../python/value';
import { installation } from '../installation';

/** A mock's name, given as an argument. Airflow fails on other values in ways that depend on its database. */
export function nameArgument(value: Value, what: string): string {
  const name = asString(value);
  if (name === undefined)
    throw new NotSimulated(
      `${value instanceof Undefined ? 'an undefined value' : 'something other than a string'} as ${what}`,
    );
  refuseMarks(name);
  return name;
}

/** `var.value` and `var.json` */
export class VariableAccessor extends PyObject {
  readonly type: PyType;
  #last: Value = null;

  constructor(private readonly readsJson: boolean) {
    super();
    const { getter } = installation().profile.variables;
    this.type = defineType(readsJson ? 'JsonAccessor' : 'VariableAccessor', () => [getter]);
  }

  repr() {
    return installation().profile.variables.text ?? str(this.#last);
  }

  find(name: string): Value | undefined {
    const { profile, masker } = installation();
    const text = installation().variable(name);
    if (text === undefined) return undefined;
    if (this.readsJson) chargeScan(text.length * 8);
    const value = this.readsJson
      ? unlessRaised(profile.variables.hidesBadJson ? ['JSONDecodeError'] : [], () => readJson(text))
      : text;
    if (
      value !== undefined &&
      truthy(value) &&
      (typeof value === 'string' || profile.masking?.masksInsideJsonVariables)
    )
      masker?.add(value, name);
    return value;
  }

  require(name: string): Value {
    const value = this.find(name);
    if (value !== undefined) return value;
    const { placeholders } = installation();
    if (installation().variable(name) === undefined) {
      if (placeholders)
        return this.readsJson ? placeholders.valueFor(`var.json.${name}`) : placeholders.textFor(`var.value.${name}`);
      installation().missing = { kind: 'variable', name, isJson: this.readsJson };
    }
    throw installation().profile.variables.missing(name);
  }

  dynamicAttribute(name: string) {
    return (this.#last = this.require(name));
  }
}

export const GET_VARIABLE_DOC = 'A variable by name, or the default where there is none.';

export function getVariable(accessor: VariableAccessor, key: Value, fallback?: Value): Value {
  const name = nameArgument(key, "a variable's name");
  const value = fallback === undefined ? accessor.require(name) : accessor.find(name);
  return value === undefined ? fallback! : value;
}
