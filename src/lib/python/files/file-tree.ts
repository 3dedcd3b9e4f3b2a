import { oncePer } from '../once-per';
import { namesIn, normalize, split } from './path-text';

/** A path among the scenario's files in its one spelling: `sql/load.sql`, or '' for their own folder. */
export const keyOf = (path: string) => namesIn(normalize(path)).join('/');

export interface TextFile {
  /** As the scenario spells it. */
  name: string;
  text: string;
}

/** The scenario's files and the folders that they imply, by key. */
export class FileTree {
  readonly files = new Map<string, TextFile>();
  /** The names in each folder. */
  readonly folders: Map<string, Set<string>> = new Map([['', new Set<string>()]]);
  /** The folders that have a Python file at any depth. */
  readonly withPython: Set<string> = new Set();

  /** An `earlier` tree with the same paths lends its keys and folders, so that an edit does not work them out again. */
  constructor(files: Record<string, string>, earlier?: FileTree) {
    const names = Object.keys(files);
    if (
      earlier?.files.size === names.length &&
      [...earlier.files.values()].every(({ name }, at) => name === names[at])
    ) {
      this.folders = earlier.folders;
      this.withPython = earlier.withPython;
      for (const [key, { name }] of earlier.files) this.files.set(key, { name, text: files[name] });
      return;
    }
    for (const name of names) {
      const key = keyOf(name);
      this.files.set(key, { name, text: files[name] });
      this.#addToFolders(key);
    }
  }

  #addToFolders(key: string): void {
    for (let [folder, name] = split(key); name !== '' && name !== '..'; [folder, name] = split(folder)) {
      this.folders.set(folder, (this.folders.get(folder) ?? new Set<string>()).add(name));
      if (key.endsWith('.py')) this.withPython.add(folder);
    }
  }
}

let latest: FileTree | undefined;

export const fileTreeOf = oncePer((files: Record<string, string>) => (latest = new FileTree(files, latest)));
