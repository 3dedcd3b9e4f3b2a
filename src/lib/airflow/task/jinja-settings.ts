import type { Environment } from '../../jinja/environment';
import type { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { writeJson } from '../../python/modules/json';
import { onDemand } from '../../python/on-demand';
import { Opaque } from '../../python/opaque';
import { ScenarioError, type FullScenario } from '../../scenario/scenario';
import type { Dag } from '../load/registry';
import { undefinedSettings } from '../load/jinja-module';
import { addUserMacros } from '../load/user-macros';
import { isSet, merged } from '../load/values';
import { searchIn } from './search-path';

const schema = onDemand(() => import('../../scenario/schema'));

function optionsOf({ object }: Dag): Dict {
  const options = merged([object.attributes.get('jinja_environment_kwargs')]);
  return options instanceof Opaque ? options.fail() : options;
}

/** The DAG's Jinja settings, as the fields of a scenario. */
export function jinjaFields(dag: Dag): Pick<FullScenario, 'native' | 'jinjaOptions'> {
  const options = optionsOf(dag);
  options.delete('undefined');
  try {
    const jinjaOptions = options.bool() ? JSON.parse(writeJson(options)) : {};
    if (Object.keys(jinjaOptions).length > 0) schema().completeScenario({ jinjaOptions });
    return { jinjaOptions, native: truthy(dag.object.attributes.get('render_template_as_native_obj') ?? false) };
  } catch (error) {
    if (error instanceof ScenarioError || error instanceof PyError)
      throw new NotSimulated('these jinja_environment_kwargs');
    throw error;
  }
}

export function adjustEnvironment(target: Environment, dag: Dag): void {
  const { attributes } = dag.object;
  addUserMacros(target, attributes.get('user_defined_macros'), attributes.get('user_defined_filters'));
  searchIn(target, attributes.get('template_searchpath'));
  const undefinedClass = optionsOf(dag).get('undefined') ?? attributes.get('template_undefined');
  if (isSet(undefinedClass)) Object.assign(target, undefinedSettings(undefinedClass));
}
