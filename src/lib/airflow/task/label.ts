import { environment } from '../../jinja/environment';
import type { Resolver } from '../../jinja/runtime/scope';
import { withoutAssumptions } from '../../python/assumptions';
import { Dict } from '../../python/builtins/dict';
import { Opaque } from '../../python/opaque';
import type { FullScenario } from '../../scenario/scenario';
import type { Task } from '../load/registry';
import { isSet } from '../load/values';
import { LABEL_FIELD, type TaskDefinition, type TaskField } from './definition';
import { fieldOf } from './python-task';
import type { Simulation } from './simulation';

// `map_index_template` names an instance. Airflow renders it once the task has run, in the context that is left.

/** Whether Python spells a name as `context["name"] = …` or `context.update(name=…)` would. */
function mayBeSet(name: string, { dagFile, files }: FullScenario): boolean {
  const sources = Object.entries(files).flatMap(([path, text]) => (path.endsWith('.py') ? text : []));
  const spelling = new RegExp(`["']${name}["']|\\b${name}\\s*=[^=]`);
  return [dagFile ?? '', ...sources].some((source) => spelling.test(source));
}

function contextAfter({ object, isDecorated }: Task, { context, scenario }: Simulation): Resolver {
  const callsFunction = isDecorated || object.attributes.has('python_callable');
  // PythonOperator adds the keyword arguments of its function to the context.
  const keywords = callsFunction ? object.attributes.get('op_kwargs') : undefined;
  return (name) => {
    if (keywords instanceof Dict && keywords.contains(name)) return keywords.get(name);
    const value = context(name);
    if (value !== undefined || environment().globals.has(name)) return value;
    if (keywords instanceof Opaque) return keywords;
    if (name === 'templates_dict' && callsFunction) return object.attributes.get(name);
    const isUnknown = (callsFunction || object.ownClass.isUsers) && mayBeSet(name, scenario);
    return isUnknown ? new Opaque(`${name}, which the task's own code may add to the context as it runs`) : undefined;
  };
}

export function withLabel(definition: TaskDefinition, task: Task): TaskDefinition {
  // Whether there is a label bears on no other field.
  const template = withoutAssumptions(() => task.object.attributes.get(LABEL_FIELD));
  const isAsked = definition.decided.field === LABEL_FIELD;
  if (!isSet(template) || (template instanceof Opaque && !isAsked)) return definition;
  const label: TaskField = {
    ...fieldOf(task, LABEL_FIELD, true),
    renderedLater: { templateExt: [], begin: (simulation) => contextAfter(task, simulation) },
  };
  return { ...definition, fields: [...definition.fields.filter(({ name }) => name !== LABEL_FIELD), label] };
}
