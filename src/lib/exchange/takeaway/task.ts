import type { Inputs } from '../../airflow/inputs';
import { defaultScenario, type FullScenario } from '../../scenario/scenario';
import type { Imports } from './dag-file';
import { callOf, literal } from './python-source';

const BASH_MODULES = {
  '1.10': 'airflow.operators.bash_operator',
  '2.10': 'airflow.operators.bash',
  '3.1': 'airflow.providers.standard.operators.bash',
};

export function taskSource(scenario: FullScenario, inputs: Inputs, imports: Imports) {
  const task = callOf(imports.add('BashOperator', BASH_MODULES[scenario.airflow]), {
    task_id: literal(scenario.taskId),
    bash_command: literal(inputs.field),
  });
  if (scenario.templateExt.join() === defaultScenario().templateExt.join())
    return { definitions: '', statements: task };
  const name = imports.unused('task');
  return { definitions: '', statements: `${name} = ${task}\n${name}.template_ext = ${literal(scenario.templateExt)}` };
}
