import { exceeded } from '../../python/budget';
import { NotSimulated } from '../../python/errors';
import { unknownImport } from '../../python/interpreter/imports';
import { OpenModule, UserModule } from '../../python/interpreter/module';
import { startSession, type Host } from '../../python/interpreter/session';
import { loadLibraryFacts } from '../../python/modules';
import { DAG_FOLDER, normalize } from '../../python/modules/paths';
import type { Value } from '../../python/value';
import { DAG_FILE, defaultScenario, MACROS_FILE, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { InvalidInputs } from '../inputs';
import type { Simulation } from '../task/simulation';
import { airflowModule } from './airflow-modules';
import { registry, startRegistry, type Task } from './registry';
import { callUnknown } from './operator-classes';
import { settingsOf, summarize } from './outline';
import { defineTask } from '../task/python-task';
import { addUserMacros, jinjaModule } from './user-macros';

export const MAX_PYTHON_SIZE = 500_000;

function runFile(name: string, fileName: string, text: string, modules?: Map<string, Value>): UserModule {
  if (text.length > MAX_PYTHON_SIZE) throw exceeded(MAX_PYTHON_SIZE, 'characters in a Python file');
  const module = new UserModule(name, `${DAG_FOLDER}/${modules ? fileName : 'dag_file.py'}`, { name: fileName, text });
  modules?.set(name, module);
  module.run();
  return module;
}

/** The scenario's `.py` files can be imported, as they can from Airflow's DAG folder. */
function hostFor({ files, python, dagFile }: FullScenario): Host {
  const texts = new Map(Object.entries(files).map(([name, text]) => [normalize(name), { name, text }]));
  if (python && dagFile !== null) texts.set(MACROS_FILE, { name: MACROS_FILE, text: python });
  const modules = new Map<string, Value>();

  function findModule(path: string): Value | undefined {
    if (/^airflow(\.|$)/.test(path)) return airflowModule(path);
    if (/^jinja2(\.(runtime|utils))?$/.test(path)) return jinjaModule(path);
    if (modules.has(path)) return modules.get(path);
    const stem = path.replaceAll('.', '/');
    const file = texts.get(`${stem}.py`) ?? texts.get(`${stem}/__init__.py`);
    if (file) return runFile(path, file.name, file.text, modules);
    const isFolder = [...texts.keys()].some((name) => name.startsWith(`${stem}/`) && name.endsWith('.py'));
    return isFolder
      ? new OpenModule(path, (name) => findModule(`${path}.${name}`) ?? unknownImport(`${path}.${name}`))
      : undefined;
  }

  return { findModule, callUnknown, readFile: (path) => texts.get(path)?.text };
}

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
  const host = hostFor(scenario);
  const session = startSession(host);
  if (scenario.dagFile !== null) {
    if (scenario.python) host.findModule('macros');
    runFile('dag_file', DAG_FILE, scenario.dagFile);
    session.finishLoading();
    return defineByDagFile(simulation);
  }
  const { variables, dynamicAttribute } = runFile('dag_file', MACROS_FILE, scenario.python);
  session.finishLoading();
  const [macros, filters] = ['user_defined_macros', 'user_defined_filters'].map((name) => dynamicAttribute(name));
  simulation.definition = {
    plugins,
    adjust: (environment) => addUserMacros(environment, macros, filters),
    attribute: (owner, name) => (owner === 'DAG' && name.startsWith('user_defined') ? variables.get(name) : undefined),
  };
}
