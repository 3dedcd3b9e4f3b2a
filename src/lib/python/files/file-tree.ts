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
  readonly folders = new Map([['', new Set<string>()]]);
  /** The folders that have a Python file at any depth. */
  readonly withPython = new Set<string>();

  constructor(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) {
      const key = keyOf(name);
      this.files.set(key, { name, text });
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

export const fileTreeOf = oncePer((files: Record<string, string>) => new FileTree(files));
