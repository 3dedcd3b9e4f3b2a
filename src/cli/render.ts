import type { Outcome } from '../lib/airflow/outcome';
import { forEachFile } from '../lib/assist/check/folder';
import { statusOf, taskLabel, type CheckedTask } from '../lib/assist/check/report';
import { renderFile, type RenderedTasks } from '../lib/assist/check/texts';
import { CommandError } from './errors';
import { shownFile, shownTask } from './shown-paths';
import { namedDagFiles, readTargets, type FolderOptions } from './targets';
import { counted, failureLine, indented, oneLine, paint, printJson, unloadedLines } from './terminal';
import { writeTexts } from './write-texts';

export interface RenderOptions extends FolderOptions {
  format: 'text' | 'json';
  out?: string;
  unmasked?: boolean;
}

const heading = (task: CheckedTask) => `${paint.bold(oneLine(taskLabel(task)))} ${paint.dim(oneLine(task.operator))}`;

function fieldText(name: string, outcome: Outcome, { unmasked }: RenderOptions): string {
  const label = `  ${paint.cyan(oneLine(name))}:`;
  if (!('text' in outcome)) return `${label} ${failureLine(outcome)}`;
  const text = unmasked ? outcome.text : (outcome.masked ?? outcome.text);
  const assumed = outcome.assumed ? `\n    ${paint.yellow(oneLine(outcome.assumed))}` : '';
  return `${label}${text.includes('\n') ? `\n${indented(text, '    ')}` : indented(text, ' ')}${assumed}`;
}

/** With `--out`, only the fields that could not be written are worth printing. */
function taskText(task: CheckedTask, options: RenderOptions): string[] {
  const isShown = (outcome: Outcome) => !('text' in outcome) || (!options.out && outcome.type !== 'NoneType');
  const fields = Object.entries(task.fields).filter(([, outcome]) => isShown(outcome));
  return fields.length > 0
    ? [heading(task), ...fields.map(([name, outcome]) => fieldText(name, outcome, options)), '']
    : [];
}

/** `name` is a task's id, a DAG's id, or the two with a dot between. Gives the exit code. */
export async function render(path: string, name: string | undefined, options: RenderOptions): Promise<number> {
  const [target] = await readTargets([path], options);
  const isWanted = (dagId: string, taskId: string) =>
    name === undefined || [taskId, dagId, `${dagId}.${taskId}`].includes(name);
  const dagFiles = namedDagFiles(target);
  if (dagFiles.length === 0) throw new CommandError(`${path} is not a DAG file.`);
  const results = await forEachFile<RenderedTasks>(
    dagFiles,
    (scenario, clockAndSeed) => renderFile(scenario, clockAndSeed, isWanted),
    (file) => ({ files: [file], tasks: [] }),
  );
  const tasks = results.flatMap((result) => result.tasks);
  // A file that does not load matters only if the task might be in it.
  const files = results.flatMap((result) =>
    name !== undefined && tasks.length > 0 && result.tasks.length === 0 ? [] : result.files,
  );
  const unloaded = unloadedLines(files, target);
  if (name !== undefined && tasks.length === 0) {
    for (const line of unloaded) console.error(line);
    throw new CommandError(`No DAG or task in ${path} is called ${name}.`);
  }

  const written = options.out === undefined ? undefined : writeTexts(tasks, options.out);
  if (options.format === 'json') {
    const rows = tasks.map((task) => ({ ...shownTask(task, target), texts: undefined }));
    printJson({ files: files.map((file) => shownFile(file, target)), tasks: rows, written });
  } else {
    const summary = written ? [`Wrote ${counted(written.length, 'file')} to ${options.out}.`] : [];
    console.log([...tasks.flatMap((task) => taskText(task, options)), ...unloaded, ...summary].join('\n').trimEnd());
  }
  const outcomes = [
    ...files.flatMap(({ outcome }) => outcome ?? []),
    ...tasks.flatMap(({ fields }) => Object.values(fields)),
  ];
  return Number(statusOf(outcomes) === 'failing');
}
