import { DAG_FILE, defaultScenario, type Field, type FullScenario } from '../../scenario/scenario';
import { fileChanges } from '../worker/file-changes';

/** These say what the page shows of a folder, and change no result. */
const { dagPath, dagId, taskId, field, mapIndex, view, imported, withheld } = defaultScenario();
const NOTHING_CHOSEN = { dagPath, dagId, taskId, field, mapIndex, view, imported, withheld };

export const wholeFolderOf = (scenario: FullScenario): FullScenario => ({
  ...scenario,
  ...NOTHING_CHOSEN,
  dagFile: scenario.dagPath === null ? scenario.dagFile : null,
});

/** The scenario of one of the folder's DAG files. */
export const withDagFile = (folder: FullScenario, path: string): FullScenario =>
  folder.dagFile === null ? { ...folder, dagPath: path } : folder;

export const dagPathOf = ({ dagPath }: FullScenario) => dagPath ?? DAG_FILE;

const isSame = (one: unknown, other: unknown) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** The files that differ between two folders, or `all` if something does that any DAG may depend on. */
export function changesBetween(before: FullScenario, after: FullScenario): Set<string> | 'all' {
  const fields = (Object.keys(after) as Field[]).filter((name) => name !== 'files');
  if (fields.some((name) => !isSame(before[name], after[name]))) return 'all';
  if (before.files === after.files) return new Set();
  const { texts, paths } = fileChanges(before.files, after.files);
  const changed = Object.keys(texts);
  // A new file may be one that was looked for in vain, and an edit may make a plugin of a file that nothing has read.
  return paths || changed.some((path) => /(^|\/)plugins\/.*\.py$/.test(path)) ? 'all' : new Set(changed);
}

/** A result for each DAG file. One that a change outdates stays until a new one takes its place. */
export class FileResults<Result extends { filesRead: string[] }> {
  readonly results = new Map<string, Result>();
  /** The files that have no current result. */
  readonly due = new Set<string>();
  #paths = new Set<string>();

  setPaths(paths: string[]): void {
    const wanted = new Set(paths);
    for (const path of this.#paths) {
      if (wanted.has(path)) continue;
      this.results.delete(path);
      this.due.delete(path);
    }
    for (const path of wanted) if (!this.#paths.has(path)) this.due.add(path);
    this.#paths = wanted;
  }

  outdate(changes: Set<string> | 'all'): void {
    for (const [path, result] of this.results) if (isOutdated(result, changes)) this.due.add(path);
  }

  /** `since` are the changes that were made while it was being worked out. */
  receive(path: string, result: Result, since: Set<string> | 'all'): void {
    if (!this.#paths.has(path)) return;
    this.results.set(path, result);
    // An outdated one goes to the end of the queue, so that steady typing holds up no other.
    this.due.delete(path);
    if (isOutdated(result, since)) this.due.add(path);
  }

  next(preferred: string): string | undefined {
    return this.due.has(preferred) ? preferred : this.due.values().next().value;
  }
}

export function isOutdated({ filesRead }: { filesRead: string[] }, changes: Set<string> | 'all'): boolean {
  return changes === 'all' || filesRead.some((path) => changes.has(path));
}
