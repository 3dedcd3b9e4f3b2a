import type { Inputs } from '../../airflow/inputs';
import { findOperator } from '../../airflow/operators/catalog';
import type { OperatorFacts } from '../../airflow/operators/facts';
import type { Value } from '../../python/value';
import { DEFAULTS, own, type FullScenario } from '../../scenario/scenario';
import { readData } from '../../scenario/typed-data';
import { INTERFACES } from './versions';
import type { Imports } from './imports';
import { bracketed, callOf, literal } from './python-source';

const STAND_IN = 'CHANGE_ME';

interface TaskSource {
  /** What must come before the DAG. */
  definitions: string[];
  callee: string;
  arguments: Map<string, string>;
  /** Values that are set afterwards, since no argument gives them. */
  attributes: Map<string, Value>;
}

function knownTask(facts: OperatorFacts, given: Map<string, Value>, imports: Imports, notes: string[]): TaskSource {
  const task: TaskSource = {
    definitions: [],
    callee: imports.add(facts.name, facts.module),
    arguments: new Map(),
    attributes: new Map(),
  };
  for (const [name, value] of given) {
    const field = facts.fields.find((known) => known.name === name || known.argument === name);
    if (!field && facts.parameters.includes(name)) task.arguments.set(name, literal(value));
    else if (field?.argument) task.arguments.set(field.argument, literal(value));
    else task.attributes.set(field?.name ?? name, value);
  }
  for (const name of facts.required.filter((required) => !task.arguments.has(required))) {
    if (name === 'python_callable') task.definitions.push(`def ${imports.unused('do_nothing')}():\n    pass`);
    task.arguments.set(name, name === 'python_callable' ? imports.unused('do_nothing') : literal(STAND_IN));
  }
  if (facts.name !== DEFAULTS.operator)
    notes.push(`${facts.name} comes from ${facts.module}, which must be installed. It may ask for more arguments.`);
  return task;
}

function assumedTask(
  { airflow, operator }: FullScenario,
  given: Map<string, Value>,
  imports: Imports,
  notes: string[],
): TaskSource {
  const callee = imports.unused(
    /^(?!BaseOperator$)[A-Z]\w*(Operator|Sensor)$/.test(operator) ? operator : 'CustomOperator',
  );
  const base = imports.add('BaseOperator', INTERFACES[airflow].operatorModule);
  const fields = bracketed('[', [...given.keys()].map(literal), ']', Infinity);
  notes.push(
    `The playground does not know ${operator}, so the file defines a stand-in with the fields that it assumed.`,
  );
  const definitions = [`class ${callee}(${base}):\n    template_fields = ${fields.replaceAll('\n', '\n    ')}`];
  return { definitions, callee, arguments: new Map(), attributes: given };
}

/** The statements that make the scenario's task, and what they need defined. It adds to `notes`. */
export function taskSource(scenario: FullScenario, inputs: Inputs, imports: Imports, notes: string[]) {
  const others = Object.entries(scenario.otherFields).map(
    ([name, text]) => [name, readData(text, `otherFields.${name}`)] as const,
  );
  const given = new Map([...others, [scenario.field, inputs.field]]);
  const facts = findOperator(scenario.airflow, scenario.operator);
  const task = facts ? knownTask(facts, given, imports, notes) : assumedTask(scenario, given, imports, notes);
  if (!facts || String(scenario.templateExt) !== String(DEFAULTS.templateExt))
    task.attributes.set('template_ext', scenario.templateExt);

  const call = callOf(task.callee, { task_id: literal(scenario.taskId), ...Object.fromEntries(task.arguments) });
  const variable = imports.unused('task');
  const assignments = Array.from(task.attributes, ([name, value]) =>
    name === 'template_ext' || facts?.fields.some((field) => field.name === name)
      ? `${variable}.${name} = ${literal(value)}`
      : bracketed('setattr(', [variable, literal(name), literal(value)], ')'),
  );
  const extra = facts ? (own(scenario.extraTemplateFields, facts.name) ?? []) : [];
  if (extra.length > 0) {
    assignments.push(`${variable}.template_fields = (*${variable}.template_fields, ${extra.map(literal).join(', ')})`);
    notes.push(`The file adds ${extra.join(' and ')} to the template fields, for a release that lacks that.`);
  }
  const statements = assignments.length > 0 ? [`${variable} = ${call}`, ...assignments].join('\n') : call;
  return { definitions: task.definitions, statements };
}
