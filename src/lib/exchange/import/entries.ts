import type { Value } from '../../python/value';
import type { Importable } from '../../scenario/scenario';

export const MAX_FILE_SIZE = 5_000_000;

/** One name and its value, as a file has them. */
export interface Entry {
  name: string;
  value: Value;
  /** Worked out only for an error. */
  line(): number;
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
  readonly #names = new Map<string, string[]>();

  add(remark: string, name: string): void {
    if (!this.#names.get(remark)?.push(name.slice(0, 60))) this.#names.set(remark, [name.slice(0, 60)]);
  }

  list(): string[] {
    return Array.from(
      this.#names,
      ([remark, names]) =>
        `${names.slice(0, 5).join(', ')}${names.length > 5 ? ` and ${names.length - 5} more` : ''}: ${remark}`,
    );
  }
}

export function fromEnvironment(name: string): Pick<Entry, 'name' | 'kind'> | undefined {
  const [, kind, rest] = /^AIRFLOW_(VAR|CONN)_(.+)$/is.exec(name) ?? [];
  return kind ? { name: rest, kind: kind.toUpperCase() === 'VAR' ? 'variables' : 'connections' } : undefined;
}
