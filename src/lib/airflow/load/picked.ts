import type { Source } from '../../jinja/template';
import { getAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { UserClass } from '../../python/interpreter/classes';
import { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import { DEFAULTS, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { readData } from '../../scenario/typed-data';
import { otherFieldFile } from '../documents';
import { InvalidInputs } from '../inputs';
import { installation } from '../installation';
import { findOperator } from '../operators/catalog';
import type { OperatorFacts } from '../operators/facts';
import { placeInData } from '../place';
import type { TaskDefinition, TaskField } from '../task/definition';
import { renderingOf } from '../task/objects';
import { jinjaIn } from '../task/strings';
import { describeOperator, extraFieldsOf } from '../task/untemplated';
import { fromTask } from './base-attributes';
import { baseOperatorClass, taskFor } from './base-operator';
import { operatorClass } from './operator-classes';
import type { Task } from './registry';
import { assumedOf } from './unknown-operators';

function readOtherFields({ otherFields }: FullScenario): [string, Value][] {
  try {
    return Object.entries(otherFields).map(([name, text]) => [name, readData(text, `otherFields.${name}`)]);
  } catch (error) {
    throw error instanceof ScenarioError ? new InvalidInputs([error]) : error;
  }
}

/** The field that a constructor argument fills, for people who name the argument. */
const fieldNamed = (facts: OperatorFacts | undefined, name: string) =>
  facts?.fields.find((field) => field.name === name || field.argument === name) ??
  facts?.fields.find(({ changedBy }) => changedBy.includes(name));

/** Runs the operator's constructor, as a DAG file would. Required arguments that were not given are unknown. */
function construct(facts: OperatorFacts | undefined, given: Map<string, Value>, scenario: FullScenario): Task {
  const keywords = new Map<string, Value>();
  const attributes = new Map<string, Value>();
  for (const name of facts?.required ?? [])
    keywords.set(name, new Opaque(`${name}, which this task is not given; add it as a field`));
  for (const [name, value] of given) {
    const field = fieldNamed(facts, name);
    const argument = field?.changedBy.includes(name) ? name : field?.argument;
    if (argument) keywords.set(argument, value);
    else attributes.set(field?.name ?? name, value);
  }
  if (!facts) attributes.set('template_fields', new Opaque(`${scenario.operator}.template_fields`));
  const ownClass = facts ? operatorClass(facts) : new UserClass(scenario.operator, 'unknown', [baseOperatorClass()]);
  const object = new Instance(ownClass);
  const task = Object.assign(taskFor(object, keywords), { isPicked: true, isAssumed: !facts });
  ownClass.initialize(object, [], keywords.set('task_id', scenario.taskId));
  // These are the typed DAG's to give.
  object.attributes.delete('params');
  for (const [name, value] of attributes) object.attributes.set(name, value);
  return task;
}

function pickedFacts({ airflow, operator }: FullScenario): OperatorFacts | undefined {
  const facts = findOperator(airflow, operator);
  return facts?.isNotifier ? undefined : facts;
}

function otherFieldSource(name: string, text: string, { otherFields }: FullScenario): Source {
  const whole = { start: 0, end: otherFields[name].length };
  return {
    name: null,
    text,
    locate: (span) => ({ ...(placeInData(otherFields[name], text, span) ?? whole), file: otherFieldFile(name) }),
  };
}

/** Makes the typed task one of the scenario's operator, with the template in its `field`. */
export function pickOperator(typed: TaskDefinition): TaskDefinition {
  const { scenario, inputs } = installation();
  const facts = pickedFacts(scenario);
  const given = new Map([...readOtherFields(scenario), [scenario.field, inputs.field]]);
  const task = construct(facts, given, scenario);
  const { object, unknown } = task;
  const hasOwnEndings = !facts || String(scenario.templateExt) !== String(DEFAULTS.templateExt);
  if (hasOwnEndings) object.attributes.set('template_ext', new Tuple(scenario.templateExt));

  function fieldOf(name: string): TaskField {
    const known = fieldNamed(facts, name);
    const attribute = known?.name ?? name;
    const whole = object.attributes.get(attribute);
    // An argument that is gathered into a dict, as Databricks's are into `json`, is shown by itself.
    const gathered = known?.changedBy.includes(name) && whole instanceof Dict ? whole.get(name) : undefined;
    if (gathered !== undefined) object.attributes.set(name, gathered);
    const shown = gathered === undefined ? attribute : name;
    return {
      name,
      isTemplate: !facts || !!known || extraFieldsOf(task).includes(name),
      isUnset: false,
      language: known?.renderer,
      read: () => (known && unknown ? unknown.fail() : getAttribute(object, shown)),
      write: (value) => object.attributes.set(shown, value),
      sourceOf: (text) => (name === scenario.field ? { name: null, text } : otherFieldSource(name, text, scenario)),
    };
  }
  const order = facts?.fields.flatMap(({ name, argument }) => [name, argument]) ?? [];
  const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
  const fields = [...given.keys()].sort((a, b) => rank(a) - rank(b)).map(fieldOf);

  return {
    ...typed,
    decided: hasOwnEndings ? {} : { templateExt: facts.extensions },
    task: object,
    fields,
    ...renderingOf(task),
    assumedOfOperator: assumedOf(task),
    attribute: (owner, name) => (owner === 'TaskInstance' ? fromTask(object, name) : typed.attribute?.(owner, name)),
    untemplated: () =>
      fields
        .filter(({ isTemplate }) => !isTemplate)
        .flatMap(({ name, sourceOf }) =>
          jinjaIn(given.get(name)).map((text) => ({
            ...describeOperator(
              task,
              facts!.fields.map((field) => field.name),
              name,
            ),
            source: sourceOf(text),
          })),
        ),
  };
}
