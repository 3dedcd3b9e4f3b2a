import type { Source } from '../../jinja/template';
import { Tuple } from '../../python/builtins/tuple';
import { literalEval } from '../../python/literal';
import { OwnType } from '../../python/own-type';
import { Opaque } from '../../python/opaque';
import { PyObject, type Value } from '../../python/value';
import { defaultScenario, ScenarioError } from '../../scenario/scenario';
import { readData } from '../../scenario/typed-data';
import { otherFieldFile } from '../documents';
import { InvalidInputs } from '../inputs';
import { placeInData } from '../place';
import type { Simulation } from '../task/simulation';
import { baseAttribute, fromTask } from './base-attributes';
import { airflowFacts, type OperatorFacts } from './facts';
import { defineFields, jinjaIn, type TaskField } from '../task/fields';

export const assumption = (operator: string) =>
  `The playground does not know ${operator}, so its template fields are assumed. Check template_fields in its source.`;

class PickedTask extends PyObject {
  readonly type;

  constructor(
    private readonly simulation: Simulation,
    private readonly operator: string,
    module: string,
    readonly attributes: Map<string, Value>,
  ) {
    super();
    this.type = new OwnType('picked task', module, operator);
  }

  ownNames = () => [...this.attributes.keys(), 'task_id', 'dag_id', 'dag', 'owner', 'params', 'retries'];
  repr = () => `<Task(${this.operator}): ${this.simulation.scenario.taskId}>`;

  dynamicAttribute(name: string) {
    const { simulation, operator, attributes } = this;
    return attributes.has(name)
      ? attributes.get(name)
      : baseAttribute(simulation, operator, name, operator !== 'BashOperator');
  }
}

function readOtherFields({ scenario }: Simulation): [string, Value][] {
  try {
    return Object.entries(scenario.otherFields).map(([name, text]) => [name, readData(text, `otherFields.${name}`)]);
  } catch (error) {
    throw error instanceof ScenarioError ? new InvalidInputs([error]) : error;
  }
}

/** The field that a constructor argument fills, for people who name the argument. */
const fieldNamed = (facts: OperatorFacts | undefined, name: string) =>
  facts?.fields.find((field) => field.name === name || field.argument === name);

/** Makes the task one of the scenario's operator, with the template in its `field`. */
export function pickOperator(simulation: Simulation): void {
  const { scenario, definition } = simulation;
  const facts = airflowFacts(scenario.airflow).operators.find(({ name }) => name === scenario.operator);
  const operator = facts?.className ?? scenario.operator;
  const given = new Map([...readOtherFields(simulation), [scenario.field, simulation.field]]);
  if (facts && String(scenario.templateExt) === String(defaultScenario().templateExt))
    simulation.scenario = { ...scenario, templateExt: facts.extensions };

  const attributes = new Map<string, Value>([
    ...(facts?.fields ?? []).map(
      ({ name, unset }) => [name, unset ? literalEval(unset)! : new Opaque(`${operator}.${name}`)] as const,
    ),
    ...['task_type', 'operator_name'].map((name) => [name, operator] as const),
    [
      'template_fields',
      facts ? new Tuple(facts.fields.map(({ name }) => name)) : new Opaque(`${operator}.template_fields`),
    ],
    ...given,
  ]);
  const position = (name: string) => (facts?.fields.indexOf(fieldNamed(facts, name)!) ?? 0) >>> 0;
  const fields = [...given.keys()]
    .sort((a, b) => position(a) - position(b))
    .map((name): TaskField => {
      const [known, whole] = [fieldNamed(facts, name), { start: 0, end: scenario.otherFields[name]?.length ?? 0 }];
      const elsewhere = (text: string): Source => ({
        name: null,
        text,
        locate: (span) => ({
          ...(placeInData(scenario.otherFields[name], text, span) ?? whole),
          file: otherFieldFile(name),
        }),
      });
      return {
        name,
        isTemplate: !facts || !!known,
        isUnset: false,
        language: known?.renderer,
        read: () => attributes.get(name)!,
        write: (value) => attributes.set(name, value),
        sourceOf: name === scenario.field ? (text) => ({ name: null, text }) : elsewhere,
      };
    });

  const task = new PickedTask(simulation, operator, facts?.modules[0] ?? 'unknown', attributes);
  const { render, templates } = defineFields(simulation, fields);
  simulation.definition = {
    ...definition,
    task,
    templates,
    untemplated: () =>
      fields
        .filter(({ isTemplate }) => !isTemplate)
        .flatMap(({ name, read, sourceOf }) =>
          jinjaIn(read()).map((text) => ({
            name,
            source: sourceOf(text),
            operator,
            templateFields: facts!.fields.map((field) => field.name),
          })),
        ),
    assumed: facts ? undefined : assumption(operator),
    attribute: (owner, name) => (owner === 'TaskInstance' ? fromTask(task, name) : definition.attribute?.(owner, name)),
    render(observer) {
      const result = render!(observer);
      const others = result.fields!.filter(({ name }) => name !== scenario.field);
      if (others.length === 0 || !('text' in result.outcome)) return result;
      const otherFields = Object.fromEntries(others.map(({ name, outcome }) => [name, outcome]));
      return { ...result, outcome: { ...result.outcome, otherFields } };
    },
  };
}
