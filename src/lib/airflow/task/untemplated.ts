import type { Source } from '../../jinja/template';
import { Dict } from '../../python/builtins/dict';
import { Instance } from '../../python/interpreter/instance';
import { contentsOf } from '../../python/leaves';
import type { Value } from '../../python/value';
import { own } from '../../scenario/scenario';
import { installation } from '../installation';
import { findTask, groupOf, registry, type Task } from '../load/registry';
import { releaseOf } from '../operators/release';
import type { HeldString, Untemplated } from './definition';
import { mayRenderLater } from './own-rendering';
import { jinjaIn, stringsIn } from './strings';

/** The fields that the user's own release of a task's operator renders, beyond those that were recorded. */
export function extraFieldsOf({ object }: Task): string[] {
  const { extraTemplateFields } = installation().scenario;
  return object.ownClass.order.flatMap(({ name }) => own(extraTemplateFields, name) ?? []);
}

const isPartOfDag = (object: Instance) => !!findTask(object) || !!groupOf(object) || registry().dags.has(object);

/** The strings in the attributes of a value's objects, at any depth. */
export function heldStrings(root: Value, enters: (object: Instance) => boolean = () => true): HeldString[] {
  const held: HeldString[] = [];
  // A set visits what is added on the way, and nothing twice.
  const reached = new Set([root]);
  for (const value of reached) {
    for (const item of contentsOf(value) ?? []) if (typeof item === 'object') reached.add(item);
    if (!(value instanceof Instance) || isPartOfDag(value) || !enters(value)) continue;
    for (const attribute of value.attributes.keys()) {
      const item = value.attributes.peek(attribute) ?? null;
      reached.add(item);
      for (const text of stringsIn(item)) held.push({ text, attribute, holder: value.ownClass.name });
    }
  }
  return held;
}

/** An object with template fields of its own, such as a notifier, is rendered when it is used. */
const rendersNothing = (object: Instance) => object.ownClass.find('template_fields') === undefined;

const jinjaAtAnyDepth = (value: Value) => [
  ...jinjaIn(value),
  ...jinjaIn(heldStrings(value, rendersNothing).map(({ text }) => text)),
];

/** What a task renders, and the release which decides that if another might also render this argument. */
export function describeOperator(task: Task, templateFields: string[], argument: string): Omit<Untemplated, 'source'> {
  const { facts, operator } = task;
  const isRecorded =
    facts?.parameters.includes(argument) && facts.fields.every(({ name }) => templateFields.includes(name));
  if (!facts || !isRecorded) return { name: argument, operator, templateFields };
  return { name: argument, operator, templateFields, recorded: { operator: facts.name, release: releaseOf(facts) } };
}

/** The entries of `default_args` that a task took and kept. Any other may be meant for another task. */
function takenDefaults({ dag, given, object }: Task): [string, Value][] {
  const layers = [dag!.object.attributes.peek('default_args'), given.get('default_args')];
  return layers.flatMap((layer) =>
    Array.from(layer instanceof Dict ? layer.entries() : []).filter((entry): entry is [string, Value] => {
      const [name, value] = entry;
      const kept = typeof name === 'string' && !given.has(name) ? stringsIn(object.attributes.peek(name)) : [];
      return jinjaIn(value).some((text) => kept.includes(text));
    }),
  );
}

/** Airflow renders these at other times: for a mapped task's label, and for lineage. */
const RENDERED_APART = ['map_index_template', 'inlets', 'outlets'];

/** The strings with Jinja in a task's arguments that are never rendered. `templates` are those of its template fields. */
export function untemplatedArguments(
  task: Task,
  templateFields: string[],
  templates: Source[],
  sourceOf: (text: string, argument: string) => Source,
): Untemplated[] {
  const known = task.facts?.fields.flatMap(({ argument, changedBy }) => [argument, ...changedBy]) ?? [];
  const rendered = [...templateFields, ...known, ...RENDERED_APART, 'default_args'];
  // A custom constructor may put an argument into a template field.
  const isPassedOn = (name: string, text: string) =>
    name !== 'params' &&
    !task.object.ownClass.module.startsWith('airflow') &&
    templates.some((template) => template.text.includes(text));
  return [...task.given, ...takenDefaults(task)].flatMap(([name, value]) =>
    (rendered.includes(name) ? [] : jinjaAtAnyDepth(value))
      .filter((text) => !isPassedOn(name, text))
      .map((text) => ({
        ...describeOperator(task, templateFields, name),
        source: sourceOf(text, name),
        isDefault: !task.given.has(name),
        mayBeRenderedLater: mayRenderLater(task.object.ownClass),
      })),
  );
}
