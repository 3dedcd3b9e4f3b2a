import { Dict } from '../../python/builtins/dict';
import { Failure } from '../../python/errors';
import { IMPORTABLE, type FullScenario, type Importable } from '../../scenario/scenario';
import { codeOf } from '../../scenario/shareable';
import { withPython } from '../python';
import { storedConnection } from './connections';
import { readJsonFile, readYamlFile } from './data-file';
import { fromEnvironment, ImportError, MAX_FILE_SIZE, Notes, type Entry } from './entries';
import { looksLikeEnvFile, readEnvFile } from './env-file';
import { IMPORT_RULES } from './rules';
import { storedVariable } from './variables';

export interface MockFile {
  /** What it holds, unless its names or fields say otherwise. */
  kind: Importable;
  /** Text, or a file's bytes in UTF-8. */
  content: string | Uint8Array;
  /** Its ending decides the format. Without one, the content does. */
  name?: string;
}

export interface Imported {
  /** The scenario's fields with the file's mocks added. */
  changes: Pick<FullScenario, Importable | 'imported'>;
  counts: Record<Importable | 'replaced', number>;
  /** What was skipped, or stored in a way that may surprise. */
  notes: string[];
}

const MAX_MOCKS = 20_000;

function textOf(content: MockFile['content']): string {
  if (content.length > MAX_FILE_SIZE) throw new ImportError(`A file can be at most ${MAX_FILE_SIZE / 1e6} MB.`);
  const notUtf8 = new ImportError('This file is not text in UTF-8. Save it as UTF-8 and try again.');
  let text: string;
  try {
    text = typeof content === 'string' ? content : new TextDecoder('utf-8', { fatal: true }).decode(content);
  } catch {
    throw notUtf8;
  }
  if (text.includes('\0')) throw notUtf8;
  text = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  // The fence of a Markdown block goes, and its line stays so that lines keep their numbers.
  return /^\s*```/.test(text) ? text.replace(/^```\w*$/gm, '') : text;
}

function entriesOf({ kind, content, name = '' }: MockFile, notes: Notes): Entry[] {
  const text = textOf(content);
  if (!text.trim()) throw new ImportError('There is nothing in it.');
  if (looksLikeEnvFile(text) || (/\.env$/i.test(name) && !/^\s*\{/.test(text))) return readEnvFile(text, kind, notes);
  const isJson = /\.json$/i.test(name) || (!/\.ya?ml$/i.test(name) && /^\s*[[{]/.test(text));
  return isJson ? readJsonFile(text) : readYamlFile(text);
}

/** Airflow looks a name up in the environment in upper case, so the mock takes whatever case the scenario asks in. */
function speller(scenario: FullScenario): (name: string, kind: Importable) => string[] {
  const asked =
    /\b(?:(var\.(?:value|json)|Variable)|conn|BaseHook)(?:\.get(?:_connection)?\(\s*(?:\w+=)?\\?["']|\[\\?["']|\.)(\w+)/g;
  const spellings = new Map<string, Set<string>>();
  const add = (kind: Importable, name: string) => {
    const key = `${kind} ${name.toUpperCase()}`;
    spellings.set(key, (spellings.get(key) ?? new Set<string>()).add(name));
  };
  for (const [, isVariable, name] of codeOf(scenario).matchAll(asked))
    add(isVariable ? 'variables' : 'connections', name);
  for (const kind of IMPORTABLE) for (const name of Object.keys(scenario[kind])) add(kind, name);
  return (name, kind) => [...(spellings.get(`${kind} ${name.toUpperCase()}`) ?? [name.toLowerCase()])];
}

/** Each entry with what it is and the names that it goes under. */
function* sort(
  entries: Entry[],
  scenario: FullScenario,
  file: MockFile,
  notes: Notes,
): Generator<[Importable, string[], Entry]> {
  if (entries.some(({ name }) => fromEnvironment(name))) {
    const spell = speller(scenario);
    for (const entry of entries) {
      const named = fromEnvironment(entry.name);
      if (!named) notes.add('skipped, as neither AIRFLOW_VAR_* nor AIRFLOW_CONN_*.', entry.name);
      else yield [named.kind!, spell(named.name, named.kind!), { ...entry, ...named }];
      if (named && entry.name !== entry.name.toUpperCase())
        notes.add('imported, but Airflow finds an environment variable only if its name is in upper case.', entry.name);
    }
    return;
  }
  const areConnections = entries.every(({ value }) => value instanceof Dict && value.contains('conn_type'));
  const kind = areConnections ? 'connections' : file.kind;
  for (const entry of entries) {
    if (kind === 'connections' && !/^[\p{L}\p{N}_.-]{1,200}$/u.test(entry.name))
      notes.add(
        'skipped, as Airflow does: an id takes only letters, digits, dashes, dots and underscores.',
        entry.name,
      );
    else yield [kind, [entry.name], entry];
  }
}

function read(scenario: FullScenario, file: MockFile): Imported {
  const [rules, notes] = [IMPORT_RULES[scenario.airflow], new Notes()];
  const entries = entriesOf(file, notes);
  if (entries.length === 0) throw new ImportError(`It holds no ${file.kind}.`);
  if (entries.length > MAX_MOCKS)
    throw new ImportError(`A file can hold at most ${MAX_MOCKS.toLocaleString('en-US')} mocks.`);
  const added = { variables: new Map(), connections: new Map(), environment: new Map() };
  for (const [kind, names, entry] of sort(entries, scenario, file, notes)) {
    const value = kind === 'variables' ? storedVariable(entry, rules, notes) : storedConnection(entry, rules);
    for (const name of names) added[kind].set(name, value);
  }

  const changes = {
    variables: scenario.variables,
    connections: scenario.connections,
    environment: scenario.environment,
    imported: { ...scenario.imported },
  };
  const counts = {
    variables: added.variables.size,
    connections: added.connections.size,
    environment: added.environment.size,
    replaced: 0,
  };
  for (const kind of IMPORTABLE.filter((kind) => counts[kind] > 0)) {
    const names = [...added[kind].keys()];
    counts.replaced += names.filter((name) => Object.hasOwn(scenario[kind], name)).length;
    changes[kind] = { ...scenario[kind], ...Object.fromEntries(added[kind]) };
    changes.imported[kind] = [...new Set([...(scenario.imported[kind] ?? []), ...names])];
  }
  return { changes, counts, notes: notes.list() };
}

/** Adds the mocks of a file, with the values that the scenario's Airflow would store. Throws an `ImportError`. */
export function importMocks(scenario: FullScenario, file: MockFile): Imported {
  try {
    return withPython(scenario, () => read(scenario, file));
  } catch (error) {
    throw error instanceof Failure ? new ImportError(`It cannot be read without ${error.message}.`) : error;
  }
}
