import { findAttribute } from '../../python/attributes';
import { Tuple } from '../../python/builtins/tuple';
import { PySet } from '../../python/builtins/set';
import { truthy } from '../../python/compare';
import { attempt } from '../../python/errors';
import { Instance } from '../../python/interpreter/instance';
import type { Site } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { toList } from '../../python/sequences';
import type { Value } from '../../python/value';
import { installation } from '../installation';
import { namesIn } from '../task/objects';
import { argumentSite } from '../task/python-task';
import { CALLBACK_RULES } from '../versions/callbacks';
import { placeIn } from './dags';
import type { Dag, Task } from './registry';

export const callbackRules = () => CALLBACK_RULES[installation().profile.version];

export type CallbackEvent = 'execute' | 'success' | 'failure' | 'retry' | 'skipped';

/** A notifier of a task or DAG, or a task's failure email. */
export interface Callback {
  /** What its fields' names begin with: `on_failure_callback`, `dag.on_success_callback[1]` or `email`. */
  name: string;
  event: CallbackEvent;
  isOfDag: boolean;
  notifier?: Instance;
  fields: string[];
  site: Site;
}

export const EMAIL = 'email';

const TASK_EVENTS: CallbackEvent[] = ['execute', 'success', 'failure', 'retry', 'skipped'];
const DAG_EVENTS: CallbackEvent[] = ['success', 'failure'];

/** What a task keeps of its callbacks, inlets or outlets. Undefined for any other argument. */
export function collected(name: string, value: Value): Value | undefined {
  const rules = callbackRules();
  const isCallback = /^on_\w+_callback$/.test(name);
  if (!rules || !(isCallback || name === 'inlets' || name === 'outlets')) return undefined;
  if (value instanceof Opaque || (!rules.makesLists && isCallback)) return value;
  if (!Array.isArray(value) && !truthy(value)) return [];
  if (!rules.makesLists) return Array.isArray(value) ? value : [value];
  if (Array.isArray(value)) return [...value];
  return value instanceof Tuple || value instanceof PySet ? toList(value) : [value];
}

const isNotifier = (value: Value): value is Instance =>
  value instanceof Instance && value.ownClass.order.some(({ name }) => name === 'BaseNotifier');

function notifiersIn(given: Value | undefined, event: CallbackEvent, isOfDag: boolean, site: () => Site): Callback[] {
  return [given ?? null].flat().flatMap((notifier, index) => {
    const fields = isNotifier(notifier) && attempt(() => namesIn(notifier, 'template_fields'));
    if (!fields || fields.length === 0) return [];
    const name = `${isOfDag ? 'dag.' : ''}on_${event}_callback${index > 0 ? `[${index}]` : ''}`;
    return { name, event, isOfDag, notifier, fields, site: site() };
  });
}

function failureEmail(task: Task): Callback[] {
  const isOn = (name: string) => attempt(() => truthy(findAttribute(task.object, name) ?? false));
  if (!task.object.attributes.has(EMAIL) || !isOn(EMAIL) || !isOn('email_on_failure')) return [];
  const fields = ['subject', 'html_content'];
  return [{ name: EMAIL, event: 'failure', isOfDag: false, fields, site: argumentSite(task, EMAIL) }];
}

export function callbacksOfTask(task: Task): Callback[] {
  if (!callbackRules()) return [];
  const notifiers = TASK_EVENTS.flatMap((event) => {
    const name = `on_${event}_callback`;
    return notifiersIn(task.object.attributes.get(name), event, false, () => argumentSite(task, name));
  });
  return [...notifiers, ...failureEmail(task)];
}

export function callbacksOfDag(dag: Dag): Callback[] {
  return DAG_EVENTS.flatMap((event) => {
    const name = `on_${event}_callback`;
    const held = dag.object.attributes.get(name);
    const { source, span } = placeIn(dag, name);
    return notifiersIn(held instanceof Opaque ? dag.given.get(name) : held, event, true, () => ({ ...span, source }));
  });
}

/** As the natsort package orders text: by its runs of digits as numbers, and the rest by code point. */
const naturalKey = (id: string) => id.replace(/\d+/g, (digits) => `\0${digits.padStart(30, '0')}`);

/** The task whose context Airflow 3 gives to the DAG's own callbacks. */
export const lastTaskOf = ({ tasks }: Dag) =>
  [...tasks.values()].reduce((last, task) => (naturalKey(task.id) > naturalKey(last.id) ? task : last));
