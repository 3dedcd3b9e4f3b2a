import { charge } from '../budget';
import { NotSimulated } from '../errors';
import { refuseMarks } from '../placeholders/marks';
import { runtime } from '../runtime';
import { TrackedMap } from '../tracked';
import { keyOf, type FileTree, type TextFile } from './file-tree';
import { join, namesIn, normalize, pathWithin, split } from './path-text';
import { shownPath, UNKNOWN_ROOT, UNKNOWN_ROOT_REASON, UNKNOWN_STEM } from './unknown-places';

/** The way to the scenario's files, by which their owner learns what was asked of them. */
export interface FileAccess {
  /** `question` names what `answer` finds out, which is a value that `===` can compare. */
  ask<T extends string | boolean | undefined>(question: string, answer: (tree: FileTree) => T): T;
  /** Notes that an outcome may depend on a file. */
  noteRead(name: string): void;
}

export type Kind = 'file' | 'folder';

const DAGS = 'dags';
const STEPS_PER_LOOKUP = 20;

/** `os.path.normpath`, which cannot climb above a folder whose place is not known. */
export function normalizeKnown(path: string): string {
  const inside = pathWithin(UNKNOWN_ROOT, path);
  if (inside !== undefined && namesIn(normalize(`./${inside}`))[0] === '..')
    throw new NotSimulated(UNKNOWN_ROOT_REASON);
  return normalize(path);
}

/**
 * The scenario's files at their places on a worker. Airflow's home is the parent of the first `dags` folder on the DAG
 * file's path. Where there is none, the files' own folder is `dags`.
 */
export class FileSystem {
  /** Also the working directory. */
  readonly home: string;
  readonly dagFile: string;
  /** The folders that the DAG file lies in, from its own up to that of all the files. */
  readonly enclosingFolders: string[];
  /** Absolute folders, each with its key among the files. The first that holds a path counts. */
  readonly #mounts: [folder: string, key: string][];
  readonly #namelessFolders = new Set([UNKNOWN_ROOT]);
  /** Whether the user gave a whole folder, so that a file which it lacks does not exist. */
  readonly #isWhole: boolean;
  /** The absolute paths that the files have tried to write to. */
  readonly #written = new TrackedMap<string, boolean>();

  constructor(
    private readonly access: FileAccess,
    dagPath: string | null,
    airflowHome?: string,
  ) {
    const dagKey = dagPath === null ? `${UNKNOWN_STEM}.py` : keyOf(dagPath);
    const folders = namesIn(dagKey).slice(0, -1);
    const givenHome = airflowHome?.startsWith('/') ? normalize(airflowHome) : undefined;
    if (folders.includes(DAGS)) {
      const homeKey = folders.slice(0, folders.indexOf(DAGS)).join('/');
      this.home = givenHome ?? normalize(join(UNKNOWN_ROOT, homeKey));
      this.#mounts = [
        [this.home, homeKey],
        [UNKNOWN_ROOT, ''],
      ];
    } else {
      this.home = givenHome ?? UNKNOWN_ROOT;
      this.#mounts = [
        [join(this.home, DAGS), ''],
        [this.home, '..'],
      ];
      this.#namelessFolders.add(join(this.home, DAGS));
    }
    this.#isWhole = dagPath !== null;
    this.dagFile = this.pathOf(dagKey);
    const keys = folders.map((_, index) => folders.slice(0, index + 1).join('/'));
    this.enclosingFolders = ['', ...keys].map((key) => this.pathOf(key)).reverse();
  }

  get dagFolder(): string {
    return split(this.dagFile)[0];
  }

  /** The absolute path of a key. */
  pathOf(key: string): string {
    const [folder, mounted] = this.#mounts.find(([, mounted]) => pathWithin(mounted, key) !== undefined)!;
    return normalize(join(folder, pathWithin(mounted, key)!));
  }

  absolute(path: string): string {
    refuseMarks(path);
    return normalizeKnown(join(this.home, path));
  }

  /** Whether the last name of a path is only our word for that folder. */
  isNameless(path: string): boolean {
    return this.#namelessFolders.has(path);
  }

  #mountedKey(path: string): string | undefined {
    const absolute = this.absolute(path);
    for (const [folder, key] of this.#mounts) {
      const inside = pathWithin(folder, absolute);
      if (inside !== undefined) return keyOf(join(key, inside));
    }
  }

  /** Beside a pasted DAG, a file from elsewhere can be added under its whole path. */
  #key(path: string): string | undefined {
    charge(STEPS_PER_LOOKUP + path.length);
    if (this.#written.size > 0 && this.#written.has(this.absolute(path))) this.refuseWrite(path);
    return this.#mountedKey(path) ?? (this.#isWhole ? undefined : keyOf(path) || undefined);
  }

  /** Nothing can be written, so what would have been cannot be read either. */
  refuseWrite(path: string): never {
    this.#written.set(this.absolute(path), true);
    throw new NotSimulated(`writing to ${shownPath(path)}; add the file as it would be written, and remove the write`);
  }

  /** Whether the path is somewhere in Airflow's home or the folder given. */
  isInside(path: string): boolean {
    return this.#mountedKey(path) !== undefined;
  }

  /** Whether all the files at and below a path are here. */
  isComplete(path: string): boolean {
    const key = this.#isWhole ? this.#mountedKey(path) : undefined;
    return key !== undefined && namesIn(key)[0] !== '..';
  }

  /** The file at a path, if it is here. Its text counts as read. */
  find(path: string): TextFile | undefined {
    const key = this.#key(path);
    const name = this.#nameOf(key);
    if (name === undefined) return undefined;
    this.access.noteRead(name);
    return { name, text: this.access.ask(`text ${key}`, ({ files }) => files.get(key!)?.text)! };
  }

  #nameOf(key: string | undefined): string | undefined {
    return key === undefined ? undefined : this.access.ask(`file ${key}`, ({ files }) => files.get(key)?.name);
  }

  /** What is at a path, as far as the files here tell. */
  findKind(path: string): Kind | undefined {
    const key = this.#key(path);
    if (key === undefined) return undefined;
    if (key === '..' || this.access.ask(`folder ${key}`, ({ folders }) => folders.has(key))) return 'folder';
    return !path.endsWith('/') && this.#nameOf(key) !== undefined ? 'file' : undefined;
  }

  holdsPython(folder: string): boolean {
    const key = this.#key(folder)!;
    return this.access.ask(`python ${key}`, ({ withPython }) => withPython.has(key));
  }

  /** Notes that an outcome may depend on there being a file at this path. */
  noteExists(path: string): void {
    const name = this.#nameOf(this.#key(path));
    if (name !== undefined) this.access.noteRead(name);
  }

  /** What is at a path on the worker. */
  kindOf(path: string): Kind | undefined {
    if (path === '') return undefined;
    if (this.absolute(path) === this.dagFile) return 'file';
    const kind = this.findKind(path);
    if (!kind) this.requireComplete(path, 'file');
    this.noteExists(path);
    return kind;
  }

  /** Refuses to tell that something is missing, where it may only not have been added. */
  requireComplete(path: string, what: string): void {
    if (this.isComplete(path)) return;
    const advice = this.isInside(path) || !this.#isWhole ? '' : ', or set AIRFLOW_HOME if it is in this folder';
    throw new NotSimulated(`the ${what} ${shownPath(path)}, which has not been added here; add it${advice}`);
  }

  /** The names in a folder, in no order that can be relied on. */
  list(path: string): string[] {
    const key = this.#key(path)!;
    if (key === '..') this.requireComplete(path, 'folder');
    charge(this.#written.size);
    for (const written of this.#written.keys()) if (pathWithin(this.absolute(path), written)) this.refuseWrite(written);
    const listing = this.access.ask(`list ${key}`, ({ folders }) => [...(folders.get(key) ?? [])].sort().join('/'));
    const names = namesIn(listing);
    if (key === '' && !this.#isWhole) names.push(split(this.dagFile)[1]);
    charge(names.length * 10);
    return names;
  }
}

/** Paths in the order of a listing, which differs from one disk to the next. */
export const inListingOrder = <T>(items: T[]): T[] => (items.length > 1 ? runtime.arbitraryOrder(items) : items);
