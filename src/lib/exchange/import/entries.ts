import type { Value } from '../../python/value';
import type { Importable } from '../../scenario/scenario';
import type { UsedNames } from './names';
import type { ImportRules } from './rules';

export const MAX_FILE_SIZE = 5_000_000;

export interface MockFile {
  /** What it holds, unless its names or fields say otherwise. */
  kind: Importable;
  /** Text, or a file's bytes in UTF-8. */
  content: string | Uint8Array;
  /** Its ending decides the format. Without one, the content does. */
  name?: string;
}

export type Format = 'json' | 'yaml' | 'env';

/** What the steps of one import share. */
export interface Reading {
  format: Format;
  rules: ImportRules;
  names: UsedNames;
  notes: Notes;
}

/** One name and its value, as a file has them. */
export interface Entry {
  name: string;
  value: Value;
  /** Worked out only for an error. */
  line(): number;
  /** A JSON or YAML scalar as the file spells it. */
  written?(): string | undefined;
  /** For an `AIRFLOW_VAR_*` or `AIRFLOW_CONN_*` name, which says what it is. `name` is then the rest of it. */
  kind?: Importable;
}

/** A file that cannot be imported. The message starts with the line, where there is one. */
export class ImportError extends Error {
  override name = 'ImportError';

  constructor(
    problem: string,
    readonly line?: number,
  ) {
    super(line ? `Line ${line}: ${problem}` : problem);
  }
}

/** What the user should know about an import: each remark once, with the names that it is about. */
export class Notes {
  readonly #names = new Map<string, Set<string>>();

  add(remark: string, name: string): void {
    this.#names.set(remark, (this.#names.get(remark) ?? new Set<string>()).add(name.slice(0, 60)));
  }

  list(): string[] {
    return Array.from(
      this.#names,
      ([remark, names]) =>
        `${[...names].slice(0, 5).join(', ')}${names.size > 5 ? ` and ${names.size - 5} more` : ''}: ${remark}`,
    );
  }
}

export function fromEnvironment(name: string): { name: string; kind: Importable } | undefined {
  const [, kind, rest] = /^AIRFLOW_(VAR|CONN)_(.+)$/is.exec(name) ?? [];
  return kind ? { name: rest, kind: kind.toUpperCase() === 'VAR' ? 'variables' : 'connections' } : undefined;
}
