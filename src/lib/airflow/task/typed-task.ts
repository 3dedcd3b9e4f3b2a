import type { FullScenario } from '../../scenario/scenario';
import type { Inputs } from '../inputs';
import type { TaskDefinition, TaskField } from './definition';

export const isPlainTask = ({ operator, field, otherFields }: FullScenario) =>
  operator === 'BashOperator' && field === 'bash_command' && Object.keys(otherFields).length === 0;

/** A BashOperator that holds the scenario's template, in a DAG with the scenario's schedule and params. */
export function typedTask(scenario: FullScenario, inputs: Inputs): TaskDefinition {
  let value = inputs.field;
  const field: TaskField = {
    name: scenario.field,
    isTemplate: true,
    isUnset: false,
    read: () => value,
    write: (rendered) => (value = rendered),
    sourceOf: (text) => ({ name: null, text }),
  };
  return { decided: {}, fields: [field], schedule: () => inputs.schedule, params: () => inputs.params };
}
