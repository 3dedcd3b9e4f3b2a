import {
  FOLDER_LIMITS,
  isSkippedFolder,
  isWorthReading,
  leftOutNotes,
  packagePrefix,
} from '../../assist/check/folder-files';
import { ScenarioError } from '../../scenario/scenario';

// What a folder on disk and a zip have in common.

export interface Entry {
  path: string;
  /** In bytes. */
  size: number;
}

export interface ReadFolder {
  name: string;
  /** What was put before each path, so that the files can import the folder by its name. */
  prefix: string;
  files: Record<string, string>;
  /** Of what was left out that a user may miss. */
  notes: string[];
}

interface Choice<Given> {
  /** The one folder that holds all entries, if there is one. */
  root?: string;
  /** The entries to read, by their paths in the folder. */
  chosen: Map<string, Given>;
  /** All entries, those that are too large included. */
  all: Map<string, Given>;
}

export const refusal = (problem: string) => new ScenarioError('scenario', problem);

export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw refusal(`It has more than ${limit.toLocaleString('en-US')} ${what}. Open a smaller folder.`);
}

const namesOf = (path: string) => path.split(/[/\\]/).filter((name) => name !== '.');

const leadsOut = (names: string[]) => names.some((name) => name === '' || name === '..') || /^\w:$/.test(names[0]);

function skippedFolders(paths: string[][]): Set<string> {
  const contents = new Map<string, Set<string>>();
  for (const names of paths) {
    for (let depth = 1; depth < names.length; depth++) {
      const folder = names.slice(0, depth).join('/');
      contents.set(folder, (contents.get(folder) ?? new Set<string>()).add(names[depth]));
    }
  }
  const skipped = [...contents].filter(([folder, names]) => isSkippedFolder(namesOf(folder).at(-1)!, [...names]));
  return new Set(skipped.map(([folder]) => folder));
}

/** Deeper than any real project, and it keeps the work on a zip's longest names small. */
const MAX_DEPTH = 50;

export function chooseEntries<Given extends Entry>(entries: Given[]): Choice<Given> {
  const inside = entries
    .map((entry) => ({ entry, names: namesOf(entry.path) }))
    .filter(({ names }) => names.length > 0 && names.length <= MAX_DEPTH && !leadsOut(names));
  const skipped = skippedFolders(inside.map(({ names }) => names));
  const kept = inside.filter(({ names }) => !names.some((_, depth) => skipped.has(names.slice(0, depth).join('/'))));
  checkLimit(kept.length, FOLDER_LIMITS.files, 'files');
  const first = kept[0]?.names[0];
  const root = kept.every(({ names }) => names.length > 1 && names[0] === first) ? first : undefined;
  const all = new Map(kept.map(({ entry, names }) => [names.slice(root ? 1 : 0).join('/'), entry]));
  const wanted = [...all].filter(([path, entry]) => isWorthReading(path, entry.size));
  const size = wanted.reduce((sum, [, entry]) => sum + entry.size, 0);
  checkLimit(size, FOLDER_LIMITS.characters, 'bytes to read');
  return { root, chosen: new Map(wanted), all };
}

/** A text is undefined for a binary file. */
export function folderOf(
  name: string,
  texts: [path: string, text: string | undefined][],
  all: Map<string, Entry>,
): ReadFolder {
  const files = texts
    .filter((file): file is [string, string] => file[1] !== undefined)
    .sort(([one], [other]) => (one < other ? -1 : 1));
  const read = Object.fromEntries(files);
  const notes = [...all].flatMap(([path, { size }]) => (Object.hasOwn(read, path) ? [] : leftOutNotes(path, size)));
  const prefix = packagePrefix(name, read);
  return { name, prefix, notes, files: Object.fromEntries(files.map(([path, text]) => [prefix + path, text])) };
}
