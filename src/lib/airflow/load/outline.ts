import { attempt } from '../../python/errors';
import { normalizePython } from '../../python/interpreter/syntax/tree';
import { defaultScenario, type FullScenario } from '../../scenario/scenario';
import type { Place } from '../place';
import { jinjaIn, stringsIn } from '../task/strings';
import { tasksIn } from './dependencies';
import { placeOfSite } from '../task/locate';
import type { Registry, Task } from './registry';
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
}

/** What a DAG file defines, for showing to people. */
export interface Outline {
  tasks: TaskSummary[];
  /** The index of the chosen task, or -1. */
  chosen: number;
  /** What the chosen task's DAG sets, as names and Python text. */
  settings: [name: string, text: string][];
}

function hasTemplates({ object }: Task): boolean {
  const values = namesIn(object, 'template_fields').map((name) => object.attributes.get(name) ?? null);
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
  if (named.length > 0 || taskId !== defaultScenario().taskId)
    return named.find(({ dag }) => dag!.id === dagId) ?? named[0];
  return tasks.find((_, index) => summaries[index].hasTemplates) ?? tasks[0];
}

export function outlineOf(registry: Registry, chosen?: Task): Outline {
  return {
    tasks: summariesOf(registry).map((summary) => ({ ...summary, place: { ...summary.place } })),
    chosen: chosen ? registry.listTasks().indexOf(chosen) : -1,
    settings: chosen ? settingsOf(chosen) : [],
  };
}
