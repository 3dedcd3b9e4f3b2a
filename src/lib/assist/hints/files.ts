import { findSource } from '../../jinja/template';
import { attempt } from '../../python/errors';
import { keyOf } from '../../python/files/file-tree';
import { namesIn, split } from '../../python/files/path-text';
import { oncePer } from '../../python/once-per';
import { repr } from '../../python/repr';
import { asString } from '../../python/value';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { stringOf, Tree } from '../tree';
import { shorten } from '../wording';
import { asOneExpression } from './braces';
import { mistake, replace, within, type Advice, type Finding, type Repair } from './finding';
import { nearest, type Investigation } from './investigation';
import { findDagCall, keywordOf } from './python-file';

/** Not where the file may be in a folder that we cannot see. */
const isMissing = (path: string) => attempt(() => !findSource(path)) ?? false;

const dagFolderOf = ({ dagFile, dagPath }: FullScenario) =>
  dagFile === null ? namesIn(dagPath ?? '').slice(0, -1) : [];

/** A file's path as seen from the DAG's folder. */
function fromDagFolder(path: string, scenario: FullScenario): string {
  const folder = dagFolderOf(scenario);
  const names = namesIn(path);
  const parting = folder.findIndex((name, index) => name !== names[index]);
  const shared = parting < 0 ? folder.length : parting;
  return '../'.repeat(folder.length - shared) + names.slice(shared).join('/');
}

function addFile(path: string, scenario: FullScenario): Repair | undefined {
  const key = [...dagFolderOf(scenario), path].join('/');
  return path.includes('..') ? undefined : { label: 'Add the file', changes: { files: { [key]: '' } } };
}

function searchAlso(folder: string, scenario: FullScenario): Advice {
  const argument = `template_searchpath=[os.path.join(os.path.dirname(__file__), ${JSON.stringify(folder)})]`;
  const found = findDagCall(scenario);
  const edits = found &&
    !keywordOf(found.call, 'template_searchpath') && [
      found.file.passing(found.call, argument),
      ...found.file.importing('import os'),
    ];
  return [
    `It is in \`${folder}\`, which Airflow searches only if the DAG's \`template_searchpath\` has it.`,
    edits && { label: 'Search that folder too', edits },
  ];
}

const SEARCHED = "Airflow searches only the DAG's folder and those of its `template_searchpath`.";

/** A path's folder and its name, in spellings that cannot be taken for each other. */
function partsOf(path: string): string[] {
  const [folder, name] = split(keyOf(path).toLowerCase());
  return [name, `${folder}/`];
}

const pathsByPart = oncePer((files: FullScenario['files']) => {
  const paths = new Map<string, string[]>();
  for (const path of Object.keys(files)) {
    for (const part of partsOf(path)) {
      if (!paths.has(part)) paths.set(part, []);
      paths.get(part)!.push(path);
    }
  }
  return paths;
});

/** The files of the same name or folder. A slip is in one or the other, and there may be thousands of others. */
function filesLike(path: string, scenario: FullScenario): string[] {
  const parts = partsOf([...dagFolderOf(scenario), path].join('/'));
  return parts.flatMap((part) => pathsByPart(scenario.files).get(part) ?? []);
}

/** What to do about a path that finds no file, if there is a file that it may mean. `use` writes another path for it. */
function adviseOtherFile(path: string, scenario: FullScenario, use: (other: string) => Repair): Advice | undefined {
  const files = filesLike(path, scenario).map((file) => fromDagFolder(file, scenario));
  const inside = files.filter((file) => !file.startsWith('../'));
  const whole = `/${namesIn(path).join('/')}`;
  const deeper = inside.find((file) => file.endsWith(whole));
  const outside = files.find((file) => file.endsWith(whole));
  if (!deeper && outside) return searchAlso(outside.slice(0, -whole.length), scenario);
  const similar =
    deeper ?? nearest(path, inside) ?? inside.find((file) => namesIn(file).at(-1) === namesIn(path).at(-1));
  if (!similar) return undefined;
  return [`There is \`${similar}\`, though.${deeper && hasDagFile(scenario) ? ` ${SEARCHED}` : ''}`, use(similar)];
}

function explainFileName(tree: Tree, ending: string, investigation: Investigation): Finding {
  const { scenario, templateScope } = investigation;
  const { text } = tree.source;
  const whole = within({ tree }, 0, tree.text.length);
  const end = within(whole, whole.end, whole.end);
  const cause = `A string that ends in \`${ending}\` is taken for the name of a template file`;
  const expression = asOneExpression(text);
  if (expression && findSource(asString(templateScope.evaluate(expression) ?? null) ?? '')) {
    const message = `${cause}, and the name itself is never rendered. An \`include\` can work out the name.`;
    const repair = replace(whole, `{% include ${expression} %}`, 'Use an include');
    return mistake('template-in-file-name', whole, message, repair);
  }
  const missing = `${cause}, and there is no \`${shorten(text, 60)}\`.`;
  const isCommand = investigation.isShellCommand(tree);
  const other = /\s/.test(text) ? undefined : adviseOtherFile(text, scenario, (path) => replace(whole, path));
  if (other) return mistake('taken-for-file', whole, `${missing} ${other[0]}`, other[1]);
  const script = /^(?:ba)?sh +(?:\.\/)?(\S+)$/.exec(text)?.[1];
  if (isCommand && script && attempt(() => findSource(script))) {
    const message = `${missing} To have \`${script}\` rendered and run, give its name alone.`;
    return mistake('taken-for-file', whole, message, replace(whole, script, 'Name only the file'));
  }
  if (isCommand && /\s|\{\{|\.(ba)?sh$/.test(text)) {
    const message = `${missing} ${SEARCHED} A space at the end makes it a command.`;
    return mistake('taken-for-file', whole, message, replace(end, ' ', 'Add a trailing space'));
  }
  if (!/^\/|:\/\/|\s|\{\{/.test(text))
    return mistake('taken-for-file', whole, `${missing} ${SEARCHED}`, addFile(text, scenario));
  const message = `${missing} ${SEARCHED} If the task is to get the text itself, end it with \`{{ '' }}\`, which adds nothing.`;
  return mistake('taken-for-file', whole, message, replace(end, "{{ '' }}", 'Keep it as text'));
}

export const fileNames = (investigation: Investigation) =>
  investigation.subjects.fileNames
    .filter(({ source }) => isMissing(source.text))
    .map(({ source, ending }) => explainFileName(new Tree(source), ending, investigation));

export function* missingIncludes(investigation: Investigation): Generator<Finding> {
  const { outcome, scenario } = investigation;
  if (!('error' in outcome) || outcome.error !== 'TemplateNotFound') return;
  for (const site of investigation.sitesOf('Literal')) {
    const { statement } = site;
    const path = stringOf(site.node);
    const isRequired =
      statement.typename === 'Include' ? !statement.ignoreMissing : /^(Import|Extends)$/.test(statement.typename);
    if (!isRequired || site.parent || path === undefined || !isMissing(path)) continue;
    const other = adviseOtherFile(path, scenario, (similar) => replace(site, repr(similar)));
    const [advice, repair] = other ?? [SEARCHED, addFile(path, scenario)];
    const message = `There is no file \`${path}\`. A path never counts from the file that names it. ${advice}`;
    yield mistake('missing-file', site, message, repair);
  }
}
