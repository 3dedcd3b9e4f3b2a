import type { Source } from '../../jinja/template';
import { getAttribute } from '../../python/attributes';
import { defineEnum, EnumMember } from '../../python/builtins/enum';
import { NotSimulated, PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { exceptionClass, exceptionOf, isKnownException } from '../../python/interpreter/exceptions';
import type { Instance } from '../../python/interpreter/instance';
import { literalsOf } from '../../python/interpreter/module';
import { session } from '../../python/interpreter/session';
import { fileSystem } from '../../python/modules/os/path-values';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import type { Value } from '../../python/value';
import { installation } from '../installation';
import { callbackRules, callbacksOfDag, callbacksOfTask, lastTaskOf, type Callback } from '../load/callbacks';
import type { Task } from '../load/registry';
import { isSet, orOpaque } from '../load/values';
import { taskInstanceOf } from '../objects/run';
import { callbackNameIn, type LaterRender, type TaskDefinition, type TaskField } from './definition';
import { placeOfSite, tracedSource } from './locate';
import { namesIn } from './objects';
import { ownRenderingOf } from './own-rendering';
import type { Simulation } from './simulation';

// A notifier or an email renders once its task has ended, in the task's context with a few more names.

const STATES = { execute: 'running', success: 'success', failure: 'failed', retry: 'up_for_retry', skipped: 'skipped' };

const taskStateType = defineEnum('TaskInstanceState', 'str');
const runStateType = defineEnum('DagRunState', 'str');

/** The scenario's exception, written as the last line of a traceback. */
function readException(text: string): Value {
  const match = /^\s*(?:\w+\.)*([A-Z]\w*)(?:: ?(.*)|\s*)$/s.exec(text);
  const [name, message = ''] = match ? match.slice(1) : ['AirflowException', text];
  if (isKnownException(name) && message) return exceptionOf(new PyError(name, message));
  const findMissing = (_: Instance, attribute: string) => new Opaque(`${name}.${attribute}`);
  const ownClass = new UserClass(name, 'builtins', [exceptionClass('Exception')], new Map(), { findMissing });
  return ownClass.call(message ? [message] : []);
}

function addedNames(callback: Callback, task: Task, simulation: Simulation): Map<string, Value> {
  const { event, isOfDag, notifier } = callback;
  const { alwaysHasException, sortsTaskInstances } = callbackRules()!;
  const names = new Map<string, Value>();
  if (isOfDag) {
    names.set('reason', event === 'success' ? 'success' : 'task_failure');
    const isGiven =
      !task.isMapped && (sortsTaskInstances ? lastTaskOf(task.dag!) === task : task.dag!.tasks.size === 1);
    const unknown = new Opaque("the task instance that Airflow happens to give to a DAG's callback");
    for (const name of isGiven ? [] : ['ti', 'task_instance', 'task', 'task_instance_key_str'])
      names.set(name, unknown);
  } else if (event === 'failure' || event === 'retry') {
    names.set('exception', readException(simulation.scenario.exception));
  } else if (event !== 'execute' && alwaysHasException) {
    names.set('exception', null);
  }
  if (notifier) {
    for (const name of callback.fields)
      names.set(
        name,
        orOpaque(() => getAttribute(notifier, name)),
      );
    return names;
  }
  for (const name of ['try_number', 'max_tries'])
    names.set(
      name,
      orOpaque(() => getAttribute(taskInstanceOf(simulation), name)),
    );
  return names.set('exception_html', str(names.get('exception')!).replaceAll('\n', '<br>'));
}

/** The attributes of the task instance and of the run that have changed by the time of a callback. */
function attributeThen({ event, isOfDag }: Callback, owner: string, name: string): Value | undefined {
  const hasEnded = event !== 'execute' && owner === (isOfDag ? 'DagRun' : 'TaskInstance');
  if (isOfDag && owner === 'TaskInstance' && /^(state|try_number|(start|end)_date|duration)$/.test(name))
    return new Opaque(`the ${name} of the task instance that a DAG's callback gets`);
  if (!hasEnded) return undefined;
  if (name === 'end_date' || name === 'duration') return new Opaque(`the ${name}, which depends on how long it ran`);
  if (name !== 'state') return undefined;
  const { printsStateValue } = callbackRules()!;
  const state = STATES[event];
  // Airflow 2 reads the run anew from its database, where a state is text.
  if (isOfDag && printsStateValue) return state;
  return new EnumMember(isOfDag ? runStateType : taskStateType, state.toUpperCase(), state, printsStateValue);
}

type FieldAccess = Pick<TaskField, 'isUnset' | 'read' | 'write' | 'sourceOf' | 'language'>;

function notifierField(notifier: Instance, name: string, { site }: Callback): FieldAccess {
  const held = notifier.attributes.get(name);
  return {
    isUnset: held !== undefined && !isSet(held),
    read: () => ownRenderingOf(notifier.ownClass) ?? session().known(getAttribute(notifier, name)),
    write(value) {
      // A field that renders to nothing keeps its template.
      if (isSet(value)) notifier.setAttribute(name, value);
    },
    sourceOf: (text) => tracedSource(text, site, literalsOf),
  };
}

/** What Airflow sends unless a setting names a file. */
const DEFAULT_EMAIL: Record<string, string> = {
  subject: 'Airflow alert: {{ti}}',
  html_content:
    'Try {{try_number}} out of {{max_tries + 1}}<br>Exception:<br>{{exception_html}}<br>' +
    'Log: <a href="{{ti.log_url}}">Link</a><br>Host: {{ti.hostname}}<br>' +
    'Mark success: <a href="{{ti.mark_success_url}}">Link</a><br>',
};

function emailTemplate(name: string, { site }: Callback): Source {
  const setting = `email.${name}_template`;
  const path = installation().override(setting);
  if (path === undefined)
    return { name: null, text: DEFAULT_EMAIL[name], locate: () => ({ ...placeOfSite(site), file: site.source.name }) };
  const file = fileSystem().find(path);
  if (!file) throw new NotSimulated(`the file ${path}, which the setting ${setting} names; add it to the files`);
  return { ...file, isInlined: true };
}

function emailField(name: string, callback: Callback): FieldAccess {
  let rendered: Value | undefined;
  return {
    isUnset: false,
    language: name === 'html_content' ? 'html' : undefined,
    read: () => rendered ?? emailTemplate(name, callback).text,
    write: (value) => (rendered = value),
    sourceOf: () => emailTemplate(name, callback),
  };
}

/** The task with a callback's fields in place of its own, if the scenario's field is one of those. */
export function withCallback(definition: TaskDefinition, task: Task): TaskDefinition | undefined {
  const field = definition.decided.field!;
  if (!callbackNameIn(field)) return undefined;
  const callback = [...callbacksOfTask(task), ...callbacksOfDag(task.dag!)].find(({ name, fields }) =>
    fields.some((own) => field === `${name}.${own}`),
  );
  if (!callback)
    throw new NotSimulated(`${field}, which is no template field of a notifier or email that is known here`);
  const { notifier, isOfDag, site } = callback;
  const ownFields = definition.fields.filter(({ isTemplate }) => isTemplate);
  // An email is always text, and we have only one Jinja environment at a time.
  const losesNative = !notifier && definition.decided.native;

  let names: Map<string, Value> | undefined;
  const renderedLater: LaterRender = {
    templateExt: notifier ? namesIn(notifier, 'template_ext') : [],
    begin(simulation) {
      if (losesNative)
        for (const own of ownFields) own.write(new Opaque(`the native value of ${own.name} in an email`));
      const added = (names ??= addedNames(callback, task, simulation));
      return (name) => (added.has(name) ? added.get(name) : simulation.context(name));
    },
  };
  const fields = callback.fields.map((name) => ({
    ...(notifier ? notifierField(notifier, name, callback) : emailField(name, callback)),
    name: `${callback.name}.${name}`,
    isTemplate: true,
    place: placeOfSite(site),
    renderedLater,
  }));
  return {
    ...definition,
    decided: { ...definition.decided, ...(losesNative && { native: false }) },
    // The DAG's own callbacks run outside a worker, where no task has been rendered.
    fields: [...(isOfDag ? [] : ownFields.map((own) => ({ ...own, isHidden: true }))), ...fields],
    // The task's arguments are looked at when it is rendered itself.
    untemplated: undefined,
    hasRun: () => !!names && callback.event !== 'execute',
    attribute: (owner, name) => (names && attributeThen(callback, owner, name)) ?? definition.attribute?.(owner, name),
  };
}
