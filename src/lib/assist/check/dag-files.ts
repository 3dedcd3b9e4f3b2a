import ignore from 'ignore';
import { RE2JS } from 're2js';
import { isIn, SINCE_3 } from '../../airflow/versions/releases';
import type { FullScenario } from '../../scenario/scenario';
import { settingKey } from '../../scenario/typed-setting';

const IGNORE_FILE = '.airflowignore';

type Rule = (path: string) => boolean | undefined;

const foldersOf = (path: string) => path.split('/').slice(0, -1);
const prefixOf = (folders: string[]) => folders.map((name) => `${name}/`).join('');

/** The folder that Airflow would be told to search: the first `dags` on the path, or else the one given. */
const dagsFolderOf = (path: string) => prefixOf(foldersOf(path).slice(0, foldersOf(path).indexOf('dags') + 1));

/** Airflow passes over a pattern that it cannot compile. */
function compiled(pattern: string): RE2JS[] {
  try {
    return [RE2JS.compile(pattern)];
  } catch {
    return [];
  }
}

function ruleOf(ignoreFile: string, text: string, usesGlobs: boolean): Rule {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const patterns = lines.map((line) => line.split('#')[0].trimEnd()).filter(Boolean);
  if (usesGlobs) {
    const globs = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
    return (path) => {
      const { ignored, unignored } = globs.test(path.slice(ignoreFile.length - IGNORE_FILE.length));
      return ignored || (unignored ? false : undefined);
    };
  }
  const expressions = patterns.flatMap(compiled);
  return (path) => {
    // A folder that matches is not entered, so each folder on the way is tried too.
    const names = path.slice(dagsFolderOf(path).length).split('/');
    const steps = names.map((_, index) => names.slice(0, index + 1).join('/'));
    return steps.some((step) => expressions.some((expression) => expression.matcher(step).find())) || undefined;
  };
}

function usesGlobs({ airflow, settings }: FullScenario): boolean {
  const given = Object.entries(settings).find(([name]) => settingKey(name) === 'core.dag_ignore_file_syntax');
  return given ? given[1].trim() === 'glob' : isIn(SINCE_3, airflow);
}

/** Airflow's safe mode, which spares it loading most helpers. */
function mightHoldDag(text: string, { airflow }: FullScenario): boolean {
  return /airflow/i.test(text) && (isIn(SINCE_3, airflow) ? /dag|asset/i : /dag/i).test(text);
}

const TEST = /(^|\/)(tests?\/|test_|conftest\.py$)/;

/** Beside a `dags` folder lie tests and jobs, which Airflow never loads. */
function isBesideTheDags(path: string, text: string): boolean {
  const folder = dagsFolderOf(path);
  return folder === '' ? TEST.test(path) || !/\bDAG\(|@dag\b/.test(text) : TEST.test(folder);
}

/** The paths of the files that Airflow would load to look for DAGs, in order. */
export function findDagFiles(scenario: FullScenario): string[] {
  const files = Object.entries(scenario.files);
  const rules = new Map(
    files
      .filter(([path]) => path.split('/').at(-1) === IGNORE_FILE)
      .map(([path, text]) => [prefixOf(foldersOf(path)), ruleOf(path, text, usesGlobs(scenario))]),
  );
  function isIgnored(path: string): boolean {
    const folders = foldersOf(path);
    const nearestFirst = [...folders.keys(), folders.length]
      .map((depth) => prefixOf(folders.slice(0, depth)))
      .reverse();
    return nearestFirst.map((folder) => rules.get(folder)?.(path)).find((answer) => answer !== undefined) ?? false;
  }
  const candidates = files.filter(([path, text]) => path.endsWith('.py') && mightHoldDag(text, scenario));
  const hasDagsFolder = candidates.some(([path, text]) => dagsFolderOf(path) !== '' && !isBesideTheDags(path, text));
  return candidates
    .filter(([path, text]) => !hasDagsFolder || !isBesideTheDags(path, text))
    .map(([path]) => path)
    .filter((path) => !isIgnored(path))
    .sort();
}
