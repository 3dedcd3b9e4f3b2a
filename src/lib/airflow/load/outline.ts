import { attempt } from '../../python/errors';
import { normalizePython } from '../../python/interpreter/syntax/tree';
import { DEFAULTS, type FullScenario } from '../../scenario/scenario';
import { instancesOf, type Instances } from '../mapping/counts';
import type { Place } from '../place';
import { jinjaIn, stringsIn } from '../task/strings';
import { callbacksOfDag, callbacksOfTask, lastTaskOf, type Callback } from './callbacks';
import { tasksIn } from './dependencies';
import { namesOf } from '../assets/classes';
import { scheduleAssets } from '../assets/declared';
import { isSet } from './values';
import { templatedAmong } from './mapping';
import { LABEL_FIELD } from '../task/definition';
import { placeOfSite } from '../task/locate';
import type { Dag, Registry, Task } from './registry';
import { namesIn } from '../task/objects';
import { siteOf } from '../task/python-task';

export interface TaskSummary {
  id: string;
  dagId: string;
  operator: string;
  place: Place;
  /** Whether any of its fields holds Jinja or names a file. */
  hasTemplates: boolean;
  isMapped: boolean;
  /** For a mapped task, with the scenario's XComs. */
  instances?: Instances;
  /** Whether it is mapped and has a `map_index_template`. */
  hasLabel?: boolean;
}

/** A notifier or a failure email. To render it, take its `dagId`, `taskId` and `field` into the scenario. */
export interface CallbackSummary {
  /** Such as `on_failure_callback`, `dag.on_success_callback[1]` or `email`. */
  name: string;
  /** The notifier's class, or null for an email. */
  notifier: string | null;
  dagId: string;
  /** One that many tasks share is listed once: for the chosen task if that has it, and else for the first. */
  taskId: string;
  field: string;
  place: Place;
}

/** What a DAG file defines, for showing to people. */
export interface Outline {
  tasks: TaskSummary[];
  callbacks: CallbackSummary[];
  /** The index of the chosen task, or -1. */
  chosen: number;
  /** Whether the chosen task has inlets, whose events it can read in any run. */
  hasInlets: boolean;
  /** The names or URIs of the assets that the chosen task's DAG and inlets have. */
  assetNames: string[];
  /** What the chosen task's DAG sets, as names and Python text. */
  settings: [name: string, text: string][];
}

function hasTemplates(task: Task): boolean {
  const { object, mapping } = task;
  const values = [...namesIn(object, 'template_fields'), LABEL_FIELD].map(
    (name) => object.attributes.get(name) ?? null,
  );
  if (mapping)
    values.push(
      mapping.input.given,
      ...(object.ownClass.module === 'unknown' ? mapping.fixed.values() : templatedAmong(task, mapping.fixed)),
    );
  const endings = namesIn(object, 'template_ext');
  return (
    jinjaIn(values).length > 0 ||
    tasksIn(values).length > 0 ||
    stringsIn(values).some((text) => endings.some((ending) => text.endsWith(ending)))
  );
}

function summarize(task: Task): TaskSummary {
  const site = siteOf(task);
  const { start, end } = site.keywords.get('task_id') ?? site;
  return {
    id: task.id,
    dagId: task.dag!.id,
    operator: task.operator,
    place: placeOfSite({ source: site.source, start, end }),
    hasTemplates: attempt(() => hasTemplates(task)) ?? false,
    isMapped: !!task.isMapped,
    ...(task.isMapped && { hasLabel: isSet(task.object.attributes.get(LABEL_FIELD)) }),
  };
}

const SHOWN = /^(schedule|timetable|start_date|end_date|params|render_template|jinja_env|template_|user_defined)/;

/** The arguments of a task's DAG that bear on rendering, as they are written. */
function settingsOf({ dag }: Task): Outline['settings'] {
  const { source, keywords } = dag!.site;
  const text = normalizePython(source.text);
  return [...keywords]
    .filter(([name]) => SHOWN.test(name))
    .map(([name, { start, end }]) => [
      name,
      text
        .slice(start, end)
        .replace(/^\w+\s*=\s*/, '')
        .replace(/\s+/g, ' ')
        .slice(0, 200),
    ]);
}

/** Made before any task renders, since rendering takes the templates out of the fields. */
const summariesOf = (registry: Registry) => registry.once('summaries', () => registry.listTasks().map(summarize));

/** The task that the scenario names, or by default the first with templates. */
export function chooseTask(registry: Registry, { taskId, dagId }: FullScenario): Task | undefined {
  const tasks = registry.listTasks();
  const summaries = summariesOf(registry);
  const byId = registry.once('tasks by id', () => {
    const groups = new Map<string, Task[]>(tasks.map(({ id }) => [id, []]));
    for (const task of tasks) groups.get(task.id)!.push(task);
    return groups;
  });
  const named = byId.get(taskId) ?? [];
  if (named.length > 0 || taskId !== DEFAULTS.taskId) return named.find(({ dag }) => dag!.id === dagId) ?? named[0];
  return tasks.find((_, index) => summaries[index].hasTemplates) ?? tasks[0];
}

function summarizeCallback({ name, notifier, fields, site }: Callback, { id, dag }: Task): CallbackSummary {
  const field = `${name}.${fields[0]}`;
  return {
    name,
    notifier: notifier?.ownClass.name ?? null,
    dagId: dag!.id,
    taskId: id,
    field,
    place: placeOfSite(site),
  };
}

const isSameCallback = (one: Callback, other: Callback) => one.name === other.name && one.notifier === other.notifier;

/** Each of a DAG's callbacks, with the first task that has it. */
function callbacksIn(dag: Dag): [Callback, Task][] {
  const seen = new Map<Callback['notifier'], Set<string>>();
  const ofTasks = [...dag.tasks.values()].flatMap((task) =>
    callbacksOfTask(task).flatMap((callback): [Callback, Task][] => {
      const names = seen.get(callback.notifier) ?? new Set();
      if (names.has(callback.name)) return [];
      seen.set(callback.notifier, names.add(callback.name));
      return [[callback, task]];
    }),
  );
  return [...ofTasks, ...callbacksOfDag(dag).map((callback): [Callback, Task] => [callback, lastTaskOf(dag)])];
}

function callbackSummaries(registry: Registry, chosen?: Task): CallbackSummary[] {
  const dags = () => new Set(registry.listTasks().map(({ dag }) => dag!));
  const ofChosen = chosen ? callbacksOfTask(chosen) : [];
  return registry
    .once('callbacks', () => [...dags()].flatMap(callbacksIn))
    .map(([callback, task]) => {
      const isShared = task.dag === chosen?.dag && ofChosen.some((own) => isSameCallback(own, callback));
      return summarizeCallback(callback, isShared ? chosen! : task);
    });
}

export function outlineOf(registry: Registry, chosen?: Task): Outline {
  const inlets = chosen?.object.attributes.get('inlets');
  const assets = chosen ? [...scheduleAssets(chosen.dag!), ...(Array.isArray(inlets) ? inlets : [])] : [];
  return {
    tasks: summariesOf(registry).map((summary, index) => ({
      ...summary,
      place: { ...summary.place },
      ...(summary.isMapped && { instances: instancesOf(registry.listTasks()[index]) }),
    })),
    callbacks: callbackSummaries(registry, chosen),
    chosen: chosen ? registry.listTasks().indexOf(chosen) : -1,
    hasInlets: isSet(inlets),
    assetNames: [...new Set(assets.flatMap((asset) => namesOf(asset).slice(0, 1)))],
    settings: chosen ? settingsOf(chosen) : [],
  };
}
