import { NotSimulated } from '../../python/errors';
import { loadLibraryFacts } from '../../python/modules';
import { defaultScenario, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { InvalidInputs } from '../inputs';
import type { Simulation } from '../task/simulation';
import { registry, startRegistry, type Task } from './registry';
import { settingsOf, summarize } from './outline';
import { defineTask } from '../task/python-task';
import { runPythonFiles } from './files';
import { addUserMacros } from './user-macros';

function chooseTask(tasks: Task[], { taskId, dagId }: FullScenario): Task | undefined {
  const named = tasks.filter(({ id }) => id === taskId);
  if (named.length > 0 || taskId !== defaultScenario().taskId)
    return named.find(({ dag }) => dag!.id === dagId) ?? named[0];
  return tasks.find((task) => summarize(task).hasTemplates) ?? tasks[0];
}

function defineByDagFile(simulation: Simulation): void {
  const { scenario } = simulation;
  const tasks = [...new Set(registry().dags.values())].flatMap((dag) => [...dag.tasks.values()]);
  if (tasks.length === 0) throw new NotSimulated('a file in which no task of a DAG can be found');
  const task = chooseTask(tasks, scenario);
  const outline = { tasks: tasks.map(summarize), chosen: tasks.indexOf(task!), settings: task ? settingsOf(task) : [] };
  if (!task) {
    const ids = tasks.slice(0, 20).map(({ id }) => id);
    throw new InvalidInputs(
      [new ScenarioError('taskId', `The file has no such task. It has ${ids.join(', ')}.`)],
      outline,
    );
  }
  simulation.definition = { outline };
  Object.assign(simulation.definition, defineTask(task));
}

/** Runs the scenario's `macros.py` and DAG file, and applies what they define. */
export function runPython(simulation: Simulation): void {
  const { scenario } = simulation;
  loadLibraryFacts();
  const { plugins } = startRegistry(simulation);
  const { variables, dynamicAttribute } = runPythonFiles(scenario);
  if (scenario.dagFile !== null) return defineByDagFile(simulation);
  const [macros, filters] = ['user_defined_macros', 'user_defined_filters'].map((name) => dynamicAttribute(name));
  simulation.definition = {
    plugins,
    adjust: (environment) => addUserMacros(environment, macros, filters),
    attribute: (owner, name) => (owner === 'DAG' && name.startsWith('user_defined') ? variables.get(name) : undefined),
  };
}
