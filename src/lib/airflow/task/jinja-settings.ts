import type { Environment } from '../../jinja/environment';
import type { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { DAG_FOLDER, normalize, pathText } from '../../python/modules/paths';
import { writeJson } from '../../python/modules/json';
import { Opaque } from '../../python/opaque';
import { toList } from '../../python/sequences';
import type { Value } from '../../python/value';
import { ScenarioError, type FullScenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import type { Dag } from '../load/registry';
import { addUserMacros, UNDEFINED_CLASSES } from '../load/user-macros';
import { isSet, merged, orOpaque } from '../load/values';

function optionsOf({ object }: Dag): Dict {
  const options = merged([object.attributes.get('jinja_environment_kwargs')]);
  return options instanceof Opaque ? options.fail() : options;
}

/** The DAG's Jinja settings, as the fields of a scenario. */
export function jinjaFields(dag: Dag): Pick<FullScenario, 'native' | 'jinjaOptions'> {
  const options = optionsOf(dag);
  options.delete('undefined');
  try {
    const { jinjaOptions } = completeScenario({ jinjaOptions: JSON.parse(writeJson(options)) });
    return { jinjaOptions, native: truthy(dag.object.attributes.get('render_template_as_native_obj') ?? false) };
  } catch (error) {
    if (error instanceof ScenarioError || error instanceof PyError)
      throw new NotSimulated('these jinja_environment_kwargs');
    throw error;
  }
}

function searchIn(target: Environment, searchPath: Value): void {
  const folders = orOpaque(() => toList(searchPath).map((folder) => orOpaque(() => pathText(folder))));
  const findFile = target.findFile;
  const known = folders instanceof Opaque ? [] : folders.filter((folder) => typeof folder === 'string');
  const inside = known.map(normalize).filter((folder) => `${folder}/`.startsWith(`${DAG_FOLDER}/`));
  const hasOthers = folders instanceof Opaque || inside.length < folders.length;
  target.searchPath = [DAG_FOLDER, ...known];
  target.findFile = (path) => {
    // A file of another folder is found if it was added under its whole path.
    const prefixes = ['', ...known.map((folder) => normalize(folder).replace(new RegExp(`^${DAG_FOLDER}(/|$)`), ''))];
    const found = prefixes.map((prefix) => findFile(`${prefix}/${path}`)).find(Boolean);
    if (!found && hasOthers)
      throw new NotSimulated(`the file ${path}, which may be in the DAG's template_searchpath; add it here`);
    return found;
  };
}

export function adjustEnvironment(target: Environment, dag: Dag): void {
  const { attributes } = dag.object;
  addUserMacros(target, attributes.get('user_defined_macros'), attributes.get('user_defined_filters'));
  if (isSet(attributes.get('template_searchpath'))) searchIn(target, attributes.get('template_searchpath')!);
  const undefinedClass = optionsOf(dag).get('undefined') ?? attributes.get('template_undefined');
  if (!isSet(undefinedClass)) return;
  if (!UNDEFINED_CLASSES.has(undefinedClass)) throw new NotSimulated('this template_undefined');
  target.strictUndefined = UNDEFINED_CLASSES.get(undefinedClass)!;
}
