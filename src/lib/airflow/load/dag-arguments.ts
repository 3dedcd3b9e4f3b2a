import { Dict } from '../../python/builtins/dict';
import { PyError, typeError, valueError } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import type { Keywords, Value } from '../../python/value';
import { checkTypes, classText, findWrongType } from './argument-types';
import { registry } from './registry';
import { isSet } from './values';

// The arguments that DAG's constructor refuses.

const MAX_TAG_LENGTH = 100;
const CHOICES = new Map([
  ['default_view', ['grid', 'graph', 'duration', 'gantt', 'landing_times']],
  ['orientation', ['LR', 'TB', 'RL', 'BT']],
]);

const isKnown = (value: Value | undefined): value is Value => value !== undefined && !(value instanceof Opaque);

/** The error of a validator of the attrs package, which prints the whole description of its attribute after this. */
const attrsError = (name: string, type: string, value: Value) =>
  typeError(`'${name}' must be <class '${type}'> (got ${repr(value)} that is a ${classText(value)}).`);

function checkDefaults(defaults: Value | undefined): void {
  if (!isKnown(defaults) || defaults instanceof Dict) return;
  if (registry().rules.validatesWithAttrs) throw attrsError('default_args', 'dict', defaults);
  if (isSet(defaults)) throw typeError('default_args must be a dict');
}

function checkChoices(given: Keywords): void {
  for (const [name, choices] of CHOICES) {
    const value = given.get(name);
    if (!isKnown(value) || choices.includes(value as string) || (name === 'default_view' && value === 'tree')) continue;
    const message = `Invalid values of dag.${name}: only support ${repr(choices)}, but get ${str(value)}`;
    throw new PyError('AirflowException', message);
  }
}

export function checkDagArguments(given: Keywords): void {
  const { rules } = registry();
  if (!rules.checksArguments) return;
  const tags = given.get('tags');
  if (Array.isArray(tags) && tags.some((tag) => typeof tag === 'string' && tag.length > MAX_TAG_LENGTH))
    throw new PyError(rules.valueError, `tag cannot be longer than ${MAX_TAG_LENGTH} characters`);
  checkDefaults(given.get('default_args'));
  if (['schedule', 'schedule_interval', 'timetable'].filter((name) => isSet(given.get(name))).length > 1)
    throw valueError("At most one allowed for args 'schedule_interval', 'timetable', and 'schedule'.");
  checkChoices(given);
  const read = (name: string) => (name === 'tags' && !isSet(tags) ? undefined : given.get(name));
  if (!rules.validatesWithAttrs) return checkTypes(rules.dagArgumentTypes, read);
  const wrong = findWrongType(rules.dagArgumentTypes, read);
  if (wrong) throw attrsError(wrong.name, wrong.type, wrong.value);
}
