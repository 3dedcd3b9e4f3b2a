import { attempt } from '../../python/errors';
import type { ClockAndSeed, Render } from '../../airflow/render';
import { str } from '../../python/repr';
import { restoreSurrogates } from '../../python/text/code-points';
import type { Value } from '../../python/value';
import { DAG_FILE, type FullScenario } from '../../scenario/scenario';
import { startsAsSql } from '../languages';
import { leavesOf } from '../leaves';
import type { CheckedFile, CheckedTask } from './report';
import { inspectFileTask, rowOf, tasksOfFile } from './tasks';

/** A rendered string that is worth a file of its own. */
export interface RenderedText {
  /** The field's name, then the keys and indexes inside it. */
  path: string[];
  text: string;
  /** Without its dot. */
  ending: string;
}

export interface RenderedTasks {
  files: CheckedFile[];
  tasks: (CheckedTask & { texts: RenderedText[] })[];
}

const ENDINGS = new Map(
  Object.entries({ bash: 'sh', sh: 'sh', hql: 'hql', json: 'json', yaml: 'yaml', yml: 'yaml', html: 'html', md: 'md' }),
);

function endingOf(text: string, language = ''): string {
  if (language.endsWith('sql')) return 'sql';
  return ENDINGS.get(language) ?? (startsAsSql(text) ? 'sql' : 'txt');
}

/** Inside a list or dict, only SQL and texts of several lines. The items of a list of SQL are all SQL. */
function innerTexts(value: Value, name: string, language = ''): RenderedText[] {
  return [...leavesOf(value)].flatMap(([keys, text]) => {
    if (typeof text !== 'string') return [];
    const isListed = language.endsWith('sql') && keys.every((key) => typeof key === 'bigint');
    const ending = isListed ? 'sql' : endingOf(text);
    if (ending !== 'sql' && !text.trim().includes('\n')) return [];
    return { path: [name, ...keys.map((key) => str(key))], text: restoreSurrogates(text), ending };
  });
}

function textsOf({ fields = [], renders }: Render): RenderedText[] {
  return fields.flatMap(({ name, isTemplate, isUnset, language, outcome }) => {
    if (!isTemplate || isUnset || !('text' in outcome)) return [];
    const value = renders!.get(name)!.value!;
    if (typeof value === 'string') return [{ path: [name], text: outcome.text, ending: endingOf(value, language) }];
    const inner = attempt(() => innerTexts(value, name, language)) ?? [];
    return [{ path: [name], text: outcome.text, ending: 'txt' }, ...inner];
  });
}

/** Renders the tasks of the scenario's DAG file that `isWanted` takes. It must run under `whenLoaded`. */
export function renderFile(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  isWanted: (dagId: string, taskId: string) => boolean,
): RenderedTasks {
  const path = scenario.dagPath ?? DAG_FILE;
  const tasks = tasksOfFile(scenario, clockAndSeed);
  if (!tasks)
    return { files: [{ path, outcome: inspectFileTask(scenario, clockAndSeed, ({ outcome }) => outcome) }], tasks: [] };
  const wanted = tasks.filter(({ summary }) => isWanted(summary.dagId, summary.id));
  return {
    files: tasks.length > 0 ? [{ path }] : [],
    tasks: wanted.map((task) =>
      inspectFileTask(task.scenario, clockAndSeed, (render, used, trace) => ({
        ...rowOf(task, render, used, trace),
        texts: textsOf(render),
      })),
    ),
  };
}
