import type { FileSystem } from '../files/file-system';
import { oncePer } from '../once-per';
import type { Opaque } from '../opaque';
import { runtime } from '../runtime';
import type { Keywords, Value } from '../value';

/** What the program that runs the Python supplies. */
export interface Host {
  /** A module that is neither the library's nor one of the files. Undefined leaves it to those. */
  findModule(path: string): Value | undefined;
  fileSystem(): FileSystem;
  /** The folders of the user's files that `sys.path` starts with. */
  importRoots(): string[];
  /** The environment variables that are set. */
  environment(): [name: string, value: string][];
  /** Notes that a variable was asked for, set or not. */
  noteVariable(name: string): void;
  /** Sees a call that cannot be followed, and may say what it gives. `spread` stands for further arguments. */
  callUnknown(callee: Value, args: Value[], keywords: Keywords, spread?: Opaque): Value | undefined;
}

/**
 * State of a module, made once for each session. It counts as older than every journal, so that the changes of the
 * render that first needed it are undone as any other's are.
 */
export function perSession<T>(make: () => T): () => T {
  const stateOf = oncePer(() => {
    const { journal } = runtime;
    const session = runtime.session!;
    const { epoch } = session;
    session.epoch = 0;
    runtime.journal = undefined;
    try {
      return make();
    } finally {
      session.epoch = epoch;
      runtime.journal = journal;
    }
  });
  return () => stateOf(runtime.session!);
}
