import { attempt } from '../../python/errors';
import { normalizePython } from '../../python/interpreter/syntax/tree';
import type { Outline, TaskSummary } from '../definition';
import { jinjaIn, stringsIn } from '../task/fields';
import { tasksIn } from './dependencies';
import { placeOfSite } from '../task/locate';
import type { Task } from './registry';
import { namesIn, siteOf } from '../task/python-task';

function hasTemplates({ object }: Task): boolean {
  const values = namesIn(object, 'template_fields').map((name) => object.attributes.get(name) ?? null);
  const endings = namesIn(object, 'template_ext');
  return (
    jinjaIn(values).length > 0 ||
    tasksIn(values).length > 0 ||
    stringsIn(values).some((text) => endings.some((ending) => text.endsWith(ending)))
  );
}

export function summarize(task: Task): TaskSummary {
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
export function settingsOf({ dag }: Task): Outline['settings'] {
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
