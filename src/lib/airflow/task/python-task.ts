import type { Source } from '../../jinja/template';
import { findAttribute, getAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { truthy } from '../../python/compare';
import { attempt, NotSimulated, PyError } from '../../python/errors';
import { UserFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { literalsOf } from '../../python/interpreter/module';
import { session, type Site } from '../../python/interpreter/session';
import { nested } from '../../python/budget';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { PyObject, type Value } from '../../python/value';
import { defaultScenario } from '../../scenario/scenario';
import type { Definition, Untemplated } from '../definition';
import { fromTask } from '../operators/base-attributes';
import { assumption } from '../operators/picked';
import { defineFields, jinjaIn, type ObjectRenderer, type TaskField } from './fields';
import { placeIn } from '../load/dags';
import { adjustEnvironment, jinjaFields } from './jinja-settings';
import { placeOfSite, tracedSource } from './locate';
import { registry, type Task } from '../load/registry';
import { mergeParams, validateParams } from '../load/params';
import { applySchedule } from '../load/schedule';
import { Context } from '../load/user-macros';
import { isSet, orOpaque } from '../load/values';

/** Where a task is made: the call that gives its id. */
export const siteOf = ({ sites, isDecorated }: Task) =>
  (!isDecorated && sites.find(({ keywords }) => keywords.has('task_id'))) || sites[0];

export function argumentSite(task: Task, name: string): Site {
  const site = [siteOf(task), ...task.sites].find(({ keywords }) => keywords.has(name));
  return site ? { source: site.source, ...site.keywords.get(name)! } : siteOf(task);
}

export function namesIn(owner: Value, attribute: string): string[] {
  const names = getAttribute(owner, attribute);
  return typeof names === 'string' && attribute === 'template_fields' ? [names] : toList(names).map(str);
}

const OWN_RENDERING =
  /^(render_template(_fields)?|_(do_)?render\w*|prepare_template|resolve_template_files|get_template_env)$/;

function whyUnknown(task: Task): Opaque | undefined {
  if (task.isMapped) return new Opaque('the fields of a mapped task, whose instances are made while the DAG runs');
  const overridden = task.object.ownClass.order
    .flatMap(({ attributes }) => [...attributes.keys()])
    .find((name) => OWN_RENDERING.test(name));
  return task.unknown ?? (overridden ? new Opaque(`${task.operator}'s own ${overridden}`) : undefined);
}

function fieldOf(task: Task, name: string, isTemplate: boolean, unknown?: Opaque): TaskField {
  const { object, facts, given } = task;
  const argument = facts?.fields.find((field) => field.name === name)?.argument ?? name;
  const site = argumentSite(task, argument);
  const held = object.attributes.get(name);
  const renderers = object.ownClass.find('template_fields_renderers');
  const language = renderers instanceof Dict ? renderers.get(name) : undefined;
  return {
    name,
    isTemplate,
    isUnset: !given.has(argument) && (!isSet(held) || (held instanceof Opaque && name !== 'bash_command')),
    language: typeof language === 'string' ? language : undefined,
    place: placeOfSite(site),
    sourceOf: (text) => tracedSource(text, site, literalsOf),
    write: (value) => object.attributes.set(name, value),
    read() {
      if (unknown && isTemplate) unknown.fail();
      const value = isTemplate ? findAttribute(object, name) : getAttribute(object, name);
      if (value !== undefined) return session().known(value);
      if (!registry().rules.callsFields) return getAttribute(object, name);
      throw new PyError(
        'AttributeError',
        `${repr(name)} is configured as a template field but ${task.operator} does not have this attribute.`,
      );
    },
  };
}

const renderObject: ObjectRenderer = (value, render, isWholeField) => {
  const { rules, resolvers } = registry();
  if (!(value instanceof PyObject)) return value;
  if (value instanceof Opaque) value.fail();
  if (resolvers.has(value)) return resolvers.get(value)!();
  if (isWholeField && value.call && rules.callsFields) {
    if (!(value instanceof UserFunction)) throw new NotSimulated('this function as the value of a field');
    return call(
      value,
      [],
      new Map<string, Value>([
        ['context', new Context()],
        ['jinja_env', new Opaque('jinja_env')],
      ]),
    );
  }
  const items = (all: Iterable<Value>) => nested(() => Array.from(all, (item) => render(item)));
  if (value instanceof PySet) return new PySet(items(value.members.values()));
  if (value instanceof Tuple && value.type.key === 'tuple') return new Tuple(items(value.items));
  const isResolved =
    rules.resolvesAnyObject &&
    !registry().tasks.has(value) &&
    attempt(() => findAttribute(value, 'resolve')) !== undefined;
  if (value instanceof Tuple || value.plain || isResolved)
    throw new NotSimulated(`a ${value.type.facts.name} in a template field`);
  if (
    value instanceof Instance &&
    !registry().tasks.has(value) &&
    findAttribute(value, 'template_fields') !== undefined
  ) {
    for (const name of namesIn(value, 'template_fields'))
      if (truthy(getAttribute(value, name)))
        value.attributes.set(
          name,
          nested(() => render(getAttribute(value, name))),
        );
  }
  return value;
};

function untemplatedArguments(task: Task, templateFields: string[], templates: Source[]): Untemplated[] {
  const known = task.facts?.fields.flatMap(({ argument, changedBy = [] }) => [argument, ...changedBy]) ?? [];
  const rendered = [...templateFields, ...known, 'map_index_template', 'default_args'];
  return [...task.given].flatMap(([name, value]) =>
    (rendered.includes(name) ? [] : jinjaIn(value))
      // A custom constructor may put an argument into a template field.
      .filter(
        (text) =>
          name === 'params' ||
          task.object.ownClass.module.startsWith('airflow') ||
          !templates.some((template) => template.text.includes(text)),
      )
      .map((text) => ({
        name,
        operator: task.operator,
        templateFields,
        source: tracedSource(text, argumentSite(task, name), literalsOf),
      })),
  );
}

function contextAttribute(task: Task, params: Value, name: string): Value | undefined {
  const { simulation } = registry();
  if (name === 'params') return params instanceof Opaque ? params : undefined;
  if (name === 'tables') return params instanceof Dict ? (params.get(name) ?? null) : params;
  if (/^(in|out)let(s|_events)$/.test(name)) return task.object.attributes.get(name.replace('_events', 's'));
  if (name === 'map_index_template') return task.object.attributes.get(name);
  const isRelative = /^(prev|next)_(ds|execution_date$)/.test(name) && !simulation.run.isManual;
  return isRelative && 'length' in simulation.timetable
    ? new Opaque(`${name} under a timetable with an interval`)
    : undefined;
}

/** Makes a task of the file the one that the simulation renders. */
export function defineTask(task: Task): Definition {
  const { simulation, plugins } = registry();
  const [dag, { object }, typed] = [task.dag!, task, simulation.scenario];
  const settings = orOpaque(() => ({ ...jinjaFields(dag), templateExt: namesIn(object, 'template_ext') }));
  const names = orOpaque(() => namesIn(object, 'template_fields'));
  const unknown = whyUnknown(task) ?? [settings, names].find((value) => value instanceof Opaque);
  simulation.scenario = {
    ...typed,
    dagId: dag.id,
    taskId: task.id,
    jinjaOptions: {},
    ...(!(settings instanceof Opaque) && settings),
  };
  applySchedule(dag);

  const declared = mergeParams(dag.object.attributes.get('params'), object.attributes.get('params'));
  const conf = simulation.confOverridesParams ? simulation.conf : new Dict();
  const params = mergeParams(declared, conf);
  const problem = failureOf(() => validateParams(params, [...conf.iter()]));
  if (params instanceof Dict) simulation.params = new Dict(params.entries());
  // The run's conf is written into the task's own Param objects.
  const own = object.attributes.get('params');
  if (own instanceof Dict && registry().rules.hasParamsDict)
    for (const [key, value] of conf.entries()) if (own.contains(key)) own.set(key, value);

  const templated = names instanceof Opaque ? [typed.field] : names;
  const fields = templated.map((name) => fieldOf(task, name, true, unknown));
  if (!templated.includes(typed.field)) {
    // The default field stands for the task's first, whatever its operator.
    const isDefault = typed.field === defaultScenario().field;
    const field = isDefault ? ((fields.find(({ isUnset }) => !isUnset) ?? fields[0])?.name ?? 'task_id') : typed.field;
    if (!templated.includes(field)) fields.push(fieldOf(task, field, false, unknown));
    simulation.scenario.field = field;
  }
  const { render, templates } = defineFields(simulation, fields, renderObject);
  return {
    dag: dag.object,
    task: object,
    plugins,
    templates,
    untemplated: () => (unknown || task.isAssumed ? [] : untemplatedArguments(task, templated, templates!())),
    assumed: task.isAssumed ? assumption(task.operator) : undefined,
    adjust: (environment) => unknown || adjustEnvironment(environment, dag),
    render(observer) {
      if (problem) throw Object.assign(problem, placeIn(dag, 'params'));
      return render!(observer);
    },
    attribute(owner, name) {
      if (owner === 'TaskInstance') return fromTask(object, name);
      return owner === 'context' ? contextAttribute(task, params, name) : undefined;
    },
  };
}

function failureOf(action: () => void): PyError | undefined {
  try {
    action();
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
    return error;
  }
}
