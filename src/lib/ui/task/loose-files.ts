// A browser gives a file's name without its folder, so the folder comes from how the other texts name the file.

const QUOTED_PATH = /(?:^|["'])([\w./-]{3,200})(?=$|["' ])/gm;
const IMPORT = /^[ \t]*(?:from ([\w.]+) import (\([^)]{0,2000}\)|.*)|import (.*))/gm;

const isCalled = (path: string, name: string) => path.split('/').at(-1) === name;

/** The files that import statements could mean. In `from a import b`, `b` may be a module too. */
function importedPaths(text: string): string[] {
  const modules = [...text.matchAll(IMPORT)].flatMap(([, from, names, plain]) => {
    const listed = (names ?? plain).split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    return from ? [from, ...listed.map((name) => `${from}.${name}`)] : listed;
  });
  return modules
    .filter((module) => !/^(\.|airflow\b)/.test(module))
    .map((module) => `${module.replaceAll('.', '/')}.py`);
}

/** The paths under which these texts name a file. */
export function pathsNaming(name: string, texts: string[]): string[] {
  const paths = texts.flatMap((text) =>
    name.endsWith('.py') ? importedPaths(text) : Array.from(text.matchAll(QUOTED_PATH), ([, path]) => path),
  );
  return [...new Set(paths.filter((path) => isCalled(path, name)))];
}

export interface LooseFile {
  name: string;
  text: string;
}

export interface Placing extends LooseFile {
  /** Where it may belong. */
  paths: string[];
  /** Whether it surely belongs at the first of them. Otherwise the user is asked. */
  isClear: boolean;
}

/** Where files go among those that are `known`. `dagPath` is the open DAG file, if they join a folder. */
export function placeFiles(files: LooseFile[], texts: string[], known: string[], dagPath: string | null): Placing[] {
  return files.map((file) => {
    const named = pathsNaming(file.name, texts);
    const present = known.filter((path) => isCalled(path, file.name));
    const hasTwin = files.some((other) => other !== file && other.name === file.name);
    if (dagPath !== null && present.length === 0) {
      // A folder has several places that Airflow searches, so one beside the DAG is only a suggestion.
      const paths = (named.length > 0 ? named : [file.name]).map((path) => dagPath.replace(/[^/]*$/, () => path));
      return { ...file, paths, isClear: false };
    }
    const found = dagPath === null && named.length > 0 ? named : present;
    const paths = found.length > 0 ? found : [file.name];
    return { ...file, paths, isClear: paths.length === 1 && !hasTwin };
  });
}

/** Why files cannot go to these paths, as a sentence. */
export function problemWithPaths(paths: string[]): string | undefined {
  if (paths.includes('')) return 'Give each file a path.';
  const isName = (name: string) => !/^\.{0,2}$|\\/.test(name);
  const odd = paths.find((path) => !path.split('/').every(isName));
  if (odd) return `${odd} is not the path of a file inside the folder, such as sql/load.sql.`;
  const twice = paths.find((path, index) => paths.indexOf(path) < index);
  return twice && `Two files cannot both be ${twice}.`;
}
