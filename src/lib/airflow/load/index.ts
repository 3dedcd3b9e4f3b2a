import { Failure, NotSimulated } from '../../python/errors';
import type { UserModule } from '../../python/interpreter/module';
import { hasDagFile, ScenarioError } from '../../scenario/scenario';
import { InvalidInputs } from '../inputs';
import type { Installation } from '../installation';
import { instancesOf } from '../mapping/counts';
import type { Loaded } from '../render';
import type { TaskDefinition } from '../task/definition';
import { defineInstance } from '../task/instance';
import { isPlainTask, typedTask } from '../task/typed-task';
import { loadPython, type Load } from './cache';
import { whyNoTasks } from './no-tasks';
import { chooseTask, outlineOf } from './outline';
import { pickOperator } from './picked';
import type { Registry } from './registry';
import { addUserMacros } from './user-macros';

const MAX_IDS_NAMED = 20;

function fromDagFile({ scenario }: Installation, module: UserModule, registry: Registry): Loaded {
  const tasks = registry.listTasks();
  const task = chooseTask(registry, scenario);
  const outline = () => outlineOf(registry, task);
  const count = task?.isMapped && instancesOf(task).count;
  if (count && scenario.mapIndex >= count) {
    const problem = `The task has no map index ${scenario.mapIndex}. Its last is ${count - 1}.`;
    throw new InvalidInputs([new ScenarioError('mapIndex', problem)], outline());
  }
  if (task) return { define: () => defineInstance(task), outline };
  if (tasks.length === 0) return failing(new NotSimulated(whyNoTasks(module, registry)));
  const unknownId = tasks.find((other) => other.unknownId)?.unknownId;
  if (unknownId)
    return {
      ...failing(new NotSimulated(`the ids of this file's tasks, which depend on ${unknownId.reason}`)),
      outline,
    };
  const ids = tasks.slice(0, MAX_IDS_NAMED).map(({ id }) => id);
  const problem = new ScenarioError('taskId', `The file has no such task. It has ${ids.join(', ')}.`);
  throw new InvalidInputs([problem], outline());
}

/** The typed task, with what `macros.py` defines and of the operator that was picked. */
function withMacros({ scenario, inputs }: Installation, module: UserModule): TaskDefinition {
  const macros = module.dynamicAttribute('user_defined_macros');
  const filters = module.dynamicAttribute('user_defined_filters');
  const definition: TaskDefinition = {
    ...typedTask(scenario, inputs),
    adjust: (environment) => addUserMacros(environment, macros, filters),
    attribute: (owner, name) =>
      owner === 'DAG' && name.startsWith('user_defined') ? module.variables.get(name) : undefined,
  };
  return isPlainTask(scenario) ? definition : pickOperator(definition);
}

function failing(failure: Failure, assumptions?: string[]): Loaded {
  const define = () => {
    throw failure;
  };
  return { define, assumptions };
}

function taskIn({ module, registry }: Load & { module: UserModule }, installation: Installation): Loaded {
  if (hasDagFile(installation.scenario)) return fromDagFile(installation, module, registry);
  return { define: () => withMacros(installation, module) };
}

/** The load stage for a scenario with Python or a picked operator. What `use` changes in the task is undone after it. */
export function withLoadedTask<T>(installation: Installation, use: (loaded: Loaded) => T): T {
  const load = loadPython(installation);
  const { module, session } = load;
  if (module instanceof Failure) return use(failing(module, session && [...session.loadAssumptions]));
  load.isInUse = true;
  try {
    return session!.undoingChanges(() => use(taskIn({ ...load, module }, installation)));
  } finally {
    load.isInUse = false;
  }
}
