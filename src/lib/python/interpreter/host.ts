import type { Opaque } from '../opaque';
import type { Keywords, Value } from '../value';

/** What the program that runs the Python supplies. */
export interface Host {
  /** A module outside the library. Undefined makes it opaque. */
  findModule(path: string): Value | undefined;
  /** The text of a file in the DAG's folder. */
  readFile(path: string): string | undefined;
  /** Sees a call that cannot be followed, and may say what it gives. `spread` stands for further arguments. */
  callUnknown(callee: Value, args: Value[], keywords: Keywords, spread?: Opaque): Value | undefined;
}
