import { typeName } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { refuseMarks } from '../../python/placeholders/marks';
import { isFilled } from '../task/strings';
import { NotSimulated, PyError } from '../../python/errors';
import { entriesOf } from '../../python/interpreter/operations';
import { session } from '../../python/interpreter/session';
import { instance, pendulumAt } from '../../python/modules/pendulum/datetime';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import { isPendulum1 } from '../../python/runtime';
import { DateTime } from '../../python/time/datetime';
import { asString, type Value } from '../../python/value';
import { installation } from '../installation';
import { registry } from './registry';

/** What an action gives, or an opaque value where it cannot be simulated. */
export function orOpaque<T>(action: () => T): T | Opaque {
  try {
    return action();
  } catch (error) {
    if (error instanceof NotSimulated && error.constructor === NotSimulated) return new Opaque(error.message);
    throw error;
  }
}

/** Whether an argument is set to something other than None or an empty value. */
export const isSet = (value: Value | undefined): value is Value & {} =>
  value !== undefined && (value instanceof Opaque || isFilled(value));

/** Mappings laid over each other, or the first of them that is opaque. */
export const merged = (mappings: (Value | undefined)[]) =>
  orOpaque(() => new Dict(mappings.filter(isSet).flatMap((mapping) => entriesOf(session().known(mapping)))));

/** Airflow's `convert_to_utc`. */
export function inUtc(value: Value | undefined): Value {
  if (!isSet(value)) return null;
  return orOpaque(() => {
    if (!(value instanceof DateTime)) throw new NotSimulated(`a ${typeName(value)} as a start or end date`);
    const isPlain = isPendulum1() && value.tzinfo && value.type.key === 'datetime';
    return isPlain
      ? installation().profile.storedDate(value.utc)
      : pendulumAt(value.tzinfo ? value.utc : instance(value).utc);
  });
}

/** Airflow's `validate_key`. */
export function checkKey(value: Value): string {
  const key = asString(value);
  if (key === undefined || key.length > 250) throw new NotSimulated(`Airflow's error for the id ${repr(value)}`);
  refuseMarks(key);
  if (/^[\p{L}\p{N}_.-]+$/u.test(key)) return key;
  const [pythonClass, message] = registry().rules.badKey(key);
  throw new PyError(pythonClass, message);
}
