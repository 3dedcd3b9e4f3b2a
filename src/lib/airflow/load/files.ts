import { exceeded } from '../../python/budget';
import type { Host } from '../../python/interpreter/host';
import { unknownImport } from '../../python/interpreter/imports';
import { OpenModule, UserModule } from '../../python/interpreter/module';
import { startSession } from '../../python/interpreter/session';
import { DAG_FOLDER, normalize } from '../../python/modules/paths';
import type { Value } from '../../python/value';
import { DAG_FILE, MACROS_FILE, type FullScenario } from '../../scenario/scenario';
import { airflowModule } from './airflow-modules';
import { callUnknown } from './operator-classes';
import { jinjaModule } from './user-macros';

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

/** Starts a session, and runs the scenario's DAG file in it, or else its `macros.py`. */
export function runPythonFiles(scenario: FullScenario): UserModule {
  const host = hostFor(scenario);
  const session = startSession(host);
  if (scenario.dagFile !== null && scenario.python) host.findModule('macros');
  const module =
    scenario.dagFile === null
      ? runFile('dag_file', MACROS_FILE, scenario.python)
      : runFile('dag_file', DAG_FILE, scenario.dagFile);
  session.finishLoading();
  return module;
}
