import { IMPORTABLE, type FullScenario, type Importable } from '../../scenario/scenario';
import { codeOf } from '../../scenario/shareable';

const LOOKUP =
  /\b(var\.value|var\.json|Variable|conn|BaseHook|Connection)(?:\.get(?:_connection)?\(\s*(?:\w+=)?\\?["']|\[\\?["']|\.)(\w+)/g;
const VARIABLE_ACCESSORS = new Set(['var.value', 'var.json', 'Variable']);

/** The names of the mocks that a scenario has or asks for. They settle what a file leaves open. */
export class UsedNames {
  readonly #code: string;
  readonly #lookups = new Set<string>();
  readonly #spellings = new Map<string, Set<string>>();

  constructor(scenario: FullScenario) {
    this.#code = codeOf(scenario);
    for (const [, accessor, name] of this.#code.matchAll(LOOKUP)) {
      this.#lookups.add(`${accessor}.${name}`);
      this.#add(VARIABLE_ACCESSORS.has(accessor) ? 'variables' : 'connections', name);
    }
    for (const kind of IMPORTABLE) for (const name of Object.keys(scenario[kind])) this.#add(kind, name);
  }

  #add(kind: Importable, name: string): void {
    const key = `${kind} ${name.toUpperCase()}`;
    this.#spellings.set(key, (this.#spellings.get(key) ?? new Set<string>()).add(name));
  }

  /** Each letter case in which the name is used. */
  spellings(kind: Importable, name: string): string[] {
    return [...(this.#spellings.get(`${kind} ${name.toUpperCase()}`) ?? [])];
  }

  reads(accessor: 'var.value' | 'var.json', name: string): boolean {
    return this.#lookups.has(`${accessor}.${name}`);
  }

  /** The `AIRFLOW_*` names that the code spells out, as it does to read one with `os.getenv`. */
  airflowEnvironment(): Set<string> {
    return new Set(this.#code.match(/\bAIRFLOW_\w+/g));
  }
}
