import { findAttribute, getAttribute } from '../../python/attributes';
import { assume, withoutAssumptions } from '../../python/assumptions';
import { Dict } from '../../python/builtins/dict';
import { attempt, PyError } from '../../python/errors';
import { literalsOf } from '../../python/interpreter/module';
import { session, type Site } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import type { Value } from '../../python/value';
import { DEFAULTS, type FullScenario } from '../../scenario/scenario';
import { installation } from '../installation';
import { fromTask } from '../load/base-attributes';
import { checkForCycle } from '../load/dependencies';
import { placeIn } from '../load/dags';
import { paramsForRun, validateParams } from '../load/params';
import { UnknownDefault } from '../load/recorded-constructor';
import { registry, type Task } from '../load/registry';
import { scheduleOf } from '../load/schedule';
import { assumedOf } from '../load/unknown-operators';
import { isSet, orOpaque } from '../load/values';
import type { TaskDefinition, TaskField } from './definition';
import { adjustEnvironment, jinjaFields } from './jinja-settings';
import { placeOfSite, tracedSource } from './locate';
import { namesIn, renderingOf } from './objects';
import { ownRenderingOf } from './own-rendering';
import { extraFieldsOf, untemplatedArguments } from './untemplated';

/** Where a task is made: the call that gives its id. */
export const siteOf = ({ sites, isDecorated }: Task) =>
  (!isDecorated && sites.find(({ keywords }) => keywords.has('task_id'))) || sites[0];

export function argumentSite(task: Task, name: string): Site {
  const site = [siteOf(task), ...task.sites].find(({ keywords }) => keywords.has(name));
  return site ? { source: site.source, ...site.keywords.get(name)! } : siteOf(task);
}

function whyUnknown(task: Task): Opaque | undefined {
  return task.unknown ?? task.dag!.overridden ?? ownRenderingOf(task.object.ownClass);
}

export function fieldOf(task: Task, name: string, isTemplate: boolean, unknown?: Opaque): TaskField {
  const { object, facts, given } = task;
  const known = facts?.fields.find((field) => field.name === name);
  const causes = [known?.argument ?? name, ...(known?.changedBy ?? [])];
  const argument = causes.find((cause) => given.has(cause)) ?? causes[0];
  const site = argumentSite(task, argument);
  const held = object.attributes.peek(name);
  const renderers = object.ownClass.find('template_fields_renderers');
  const language = renderers instanceof Dict ? renderers.get(name) : undefined;
  return {
    name,
    isTemplate,
    isUnset:
      !given.has(argument) &&
      (!withoutAssumptions(() => attempt(() => isSet(held)) ?? true) ||
        (held instanceof Opaque && name !== 'bash_command')),
    language: typeof language === 'string' ? language : undefined,
    place: placeOfSite(site),
    sourceOf: (text) => tracedSource(text, site, literalsOf),
    write: (value) => object.setAttribute(name, value),
    read() {
      // An operator that renders in its own way may change any attribute.
      if (unknown && (isTemplate || name !== 'task_id')) unknown.fail();
      // Reading an argument's attribute tells whether unknown code bears on what the field was made from.
      for (const cause of causes) if (given.has(cause)) object.attributes.get(cause);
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

function contextAttribute(task: Task, name: string): Value | undefined {
  const { definition } = installation().simulation!;
  if (name === 'tables') {
    const params = definition.params();
    return params instanceof Dict ? (params.get(name) ?? null) : params;
  }
  return /^(inlets|outlets|map_index_template)$/.test(name) ? task.object.attributes.get(name) : undefined;
}

/** The run's conf, where it overrides params. */
function overridingConf(): Dict {
  const { confOverridesParams, inputs } = installation().simulation!;
  return confOverridesParams ? inputs.conf : new Dict();
}

const paramsOf = (task: Task) =>
  installation().simulation!.once('task params', () => paramsForRun(task, overridingConf()));

function checkParams(task: Task): void {
  try {
    validateParams(paramsOf(task));
  } catch (error) {
    throw error instanceof PyError ? Object.assign(error, placeIn(task.dag!, 'params')) : error;
  }
  // Plain values stand for Params here too, into which the run's conf is written.
  const own = task.object.attributes.get('params');
  if (own instanceof Dict && registry().rules.hasParamsDict)
    for (const [key, value] of overridingConf().entries()) if (own.contains(key)) own.set(key, value);
}

/** The scenario's field, where its default stands for the task's first that is set, whatever the operator. */
function chosenField(fields: TaskField[], { field }: FullScenario): string {
  if (field !== DEFAULTS.field || fields.some(({ name }) => name === field)) return field;
  return (fields.find(({ isUnset }) => !isUnset) ?? fields[0])?.name ?? 'task_id';
}

/** A task of a DAG file, as the later stages see it. */
export function defineTask(task: Task): TaskDefinition {
  const { scenario } = installation();
  const { object } = task;
  const dag = task.dag!;
  const settings = orOpaque(() => ({ ...jinjaFields(dag), templateExt: namesIn(object, 'template_ext') }));
  const names = orOpaque(() => [...new Set([...namesIn(object, 'template_fields'), ...extraFieldsOf(task)])]);
  const unknown = whyUnknown(task) ?? [settings, names].find((value) => value instanceof Opaque);
  const templated = names instanceof Opaque ? [scenario.field] : names;
  // A default that we cannot show holds nothing of the user's, and so is left out unless it is asked for.
  const isShown = (name: string) =>
    name === scenario.field || !(object.attributes.peek(name) instanceof UnknownDefault);
  const fields = templated.filter(isShown).map((name) => fieldOf(task, name, true, unknown));
  const field = chosenField(fields, scenario);
  if (!templated.includes(field)) fields.push(fieldOf(task, field, false, unknown));
  return {
    decided: {
      dagId: dag.id,
      taskId: task.id,
      field,
      jinjaOptions: {},
      ...(!(settings instanceof Opaque) && settings),
    },
    fields,
    dag: dag.object,
    task: object,
    ...renderingOf(task),
    ...(unknown && { prepare: undefined }),
    assumedOfOperator: assumedOf(task),
    schedule: () => scheduleOf(dag, task),
    params() {
      if (dag.unknownDefaults) assume(session().originOf(dag.unknownDefaults));
      const params = paramsOf(task);
      return params instanceof Dict ? new Dict(params.entries()) : params;
    },
    check() {
      checkForCycle(dag);
      checkParams(task);
    },
    adjust: (environment) => unknown || adjustEnvironment(environment, dag),
    untemplated: (templates) =>
      unknown || task.isAssumed
        ? []
        : untemplatedArguments(task, templated, templates, (text, name) =>
            tracedSource(text, argumentSite(task, name), literalsOf),
          ),
    attribute(owner, name) {
      if (owner === 'TaskInstance') return fromTask(object, name);
      return owner === 'context' ? contextAttribute(task, name) : undefined;
    },
  };
}
