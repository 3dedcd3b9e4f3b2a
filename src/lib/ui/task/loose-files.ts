// A browser gives a file's name without its folder, so the folder comes from how the other texts name the file.

const QUOTED_PATH = /(?:^|["'])([\w./-]{3,200})(?=$|["' ])/gm;
const IMPORT = /^[ \t]*(?:from ([\w.]+) import (\([^)]{0,2000}\)|.*)|import (.*))/gm;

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
  return [...new Set(paths.filter((path) => path.split('/').at(-1) === name))];
}

/** Where a file goes. It throws, with a message for the user, if that is not clear. */
export function placeFile(name: string, texts: string[], known: string[]): string {
  const named = pathsNaming(name, texts);
  const [path = name, other] = named.length > 0 ? named : known.filter((path) => path.split('/').at(-1) === name);
  if (other) throw new Error(`Is ${name} the file ${path}, or ${other}? Open their folder, which keeps the paths.`);
  return path;
}
