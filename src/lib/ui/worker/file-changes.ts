import { own, type FullScenario } from '../../scenario/scenario';

// A folder is too large to cross to a worker and back with each key, so only what differs does.

type Files = FullScenario['files'];

export interface FileChanges {
  texts: Files;
  /** All the paths in order, unless they are as before. */
  paths?: string[];
}

export function fileChanges(before: Files, after: Files): FileChanges {
  const oldPaths = Object.keys(before);
  const paths = Object.keys(after);
  const hasSamePaths = paths.length === oldPaths.length && paths.every((path, index) => path === oldPaths[index]);
  const changed = paths.filter((path) => own(before, path) !== after[path]);
  return { texts: Object.fromEntries(changed.map((path) => [path, after[path]])), ...(!hasSamePaths && { paths }) };
}

export function withFileChanges(before: Files, { texts, paths }: FileChanges): Files {
  const files = { ...before, ...texts };
  return paths ? Object.fromEntries(paths.map((path) => [path, files[path]])) : files;
}
