import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import {
  FOLDER_LIMITS,
  isSkippedFolder,
  isWorthReading,
  leftOutNotes,
  textOfFile,
} from '../lib/assist/check/folder-files';
import { CommandError } from './errors';

export function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return inside !== '..' && !inside.startsWith(`..${sep}`) && !isAbsolute(inside);
}

/** Where a link leads, unless that is nowhere or out of the folder. */
function targetOf(link: string, root: string): string | undefined {
  try {
    const target = realpathSync(link);
    return isWithin(root, target) ? target : undefined;
  } catch {
    return undefined;
  }
}

/** The text files of a folder, by their paths in it, and a note for each thing left out that a user may miss. */
export function readFolder(given: string): { files: Record<string, string>; notes: string[] } {
  const root = realpathSync(given);
  const files = new Map<string, string>();
  const notes: string[] = [];
  let entryCount = 0;
  let characters = 0;

  function count(limit: number, used: number, what: string): void {
    if (used > limit)
      throw new CommandError(`${given} has more than ${limit.toLocaleString('en-US')} ${what}. Give a smaller folder.`);
  }

  function addFile(path: string, key: string, size: number): void {
    const text = isWorthReading(key, size) ? textOfFile(readFileSync(path)) : undefined;
    if (text === undefined) return void notes.push(...leftOutNotes(key, size));
    files.set(key, text);
    count(FOLDER_LIMITS.characters, (characters += text.length), 'characters of text');
  }

  /** `ancestors` keeps a link from leading round in a circle. */
  function addFolder(folder: string, prefix: string, ancestors: string[]): void {
    const entries = readdirSync(folder, { withFileTypes: true });
    const name = prefix.split('/').at(-2);
    if (
      name !== undefined &&
      isSkippedFolder(
        name,
        entries.map((entry) => entry.name),
      )
    )
      return;
    count(FOLDER_LIMITS.files, (entryCount += entries.length), 'files and folders');
    for (const entry of entries) {
      const path = entry.isSymbolicLink() ? targetOf(join(folder, entry.name), root) : join(folder, entry.name);
      if (path === undefined || ancestors.includes(path)) continue;
      try {
        const stats = statSync(path);
        if (stats.isDirectory()) addFolder(path, `${prefix}${entry.name}/`, [...ancestors, path]);
        else if (stats.isFile()) addFile(path, prefix + entry.name, stats.size);
      } catch (error) {
        // Such as the logs that a container wrote as another user.
        if (error instanceof CommandError) throw error;
        notes.push(
          `${prefix}${entry.name} was left out, as it cannot be read (${(error as NodeJS.ErrnoException).code}).`,
        );
      }
    }
  }

  addFolder(root, '', [root]);
  return { files: Object.fromEntries(files), notes };
}
