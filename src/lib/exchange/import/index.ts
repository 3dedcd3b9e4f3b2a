import { Failure } from '../../python/errors';
import { IMPORTABLE, type FullScenario, type Importable } from '../../scenario/scenario';
import { settingKey } from '../../scenario/typed-setting';
import { withPythonOf } from '../../airflow/render';
import { storedConnection } from './connections';
import { readJsonFile, readYamlFile } from './data-file';
import {
  fromEnvironment,
  ImportError,
  MAX_FILE_SIZE,
  Notes,
  type Entry,
  type Format,
  type MockFile,
  type Reading,
} from './entries';
import { looksLikeEnvFile, namesAirflowMocks, readEnvFile } from './env-file';
import { environmentValue, settingOf } from './environment';
import { UsedNames } from './names';
import { recognise } from './recognise';
import { importRulesOf } from './rules';
import { heldVariable } from './variables';

export type { MockFile };

/** The fields that an import can add to. */
export type Destination = Importable | 'settings';

export interface Imported {
  /** The scenario's fields with the file's mocks added. */
  changes: Pick<FullScenario, Destination | 'imported'>;
  counts: Record<Destination | 'replaced', number>;
  /** What was skipped, is ambiguous, or was stored in a way that may surprise. */
  notes: string[];
}

/** An entry with the field and the name that it goes under. */
type Placed = [Destination, string, Entry];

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

function formatOf(text: string, name = ''): Format {
  if (looksLikeEnvFile(text) || (/(^|\.)env$|^\.env\.(?!json$|ya?ml$)/i.test(name) && !/^\s*\{/.test(text)))
    return 'env';
  return /\.json$/i.test(name) || (!/\.ya?ml$/i.test(name) && /^\s*[[{]/.test(text)) ? 'json' : 'yaml';
}

function entriesOf(text: string, kind: Importable, format: Format, notes: Notes): Entry[] {
  if (format === 'json') return readJsonFile(text);
  if (format === 'yaml') return readYamlFile(text);
  if (kind === 'environment') return readEnvFile(text, 'dotenv', notes);
  // No URI starts with a quote or has a space, so in a connection these cannot be part of the value.
  return readEnvFile(text, kind === 'connections' || namesAirflowMocks(text) ? 'shell' : 'airflow', notes);
}

/** The lines of a worker's environment, some of which Airflow itself reads. */
function* placeEnvironment(entries: Entry[], kind: Importable, { names, notes }: Reading): Generator<Placed> {
  const readDirectly = names.airflowEnvironment();
  for (const entry of entries) {
    const { name } = entry;
    const mock = fromEnvironment(name);
    const setting = kind === 'environment' ? settingOf(name) : undefined;
    if (mock) {
      // Airflow looks a name up in upper case, so the mock takes whatever case the scenario asks in.
      const spellings = names.spellings(mock.kind, mock.name);
      for (const spelling of spellings.length > 0 ? spellings : [mock.name.toLowerCase()])
        yield [mock.kind, spelling, { ...entry, ...mock }];
      if (name !== name.toUpperCase())
        notes.add('imported, but Airflow finds an environment variable only if its name is in upper case.', name);
    } else if (setting) yield ['settings', setting, entry];
    else if (kind !== 'environment')
      notes.add(
        'skipped, as neither AIRFLOW_VAR_* nor AIRFLOW_CONN_*. Import the file under Environment to keep it.',
        name,
      );
    else if (name.startsWith('AIRFLOW__'))
      notes.add(
        'kept as an environment variable only. For a template to read it, add it under Airflow settings.',
        name,
      );
    if (kind === 'environment' && (!(mock || setting) || readDirectly.has(name))) yield ['environment', name, entry];
  }
}

function* place(entries: Entry[], kind: Importable, reading: Reading): Generator<Placed> {
  if (kind === 'environment' || entries.some(({ name }) => fromEnvironment(name)))
    return yield* placeEnvironment(entries, kind, reading);
  for (const entry of entries) {
    if (kind === 'connections' && !/^[\p{L}\p{N}_.-]{1,200}$/u.test(entry.name))
      reading.notes.add(
        'skipped, as Airflow does: an id takes only letters, digits, dashes, dots and underscores.',
        entry.name,
      );
    else yield [kind, entry.name, entry];
  }
}

function readEntries(text: string, file: MockFile, reading: Reading): { kind: Importable; entries: Entry[] } {
  const { format, notes } = reading;
  // What a file holds decides how its quotes are read, so the first look leaves no notes.
  const entries = entriesOf(text, file.kind, format, new Notes());
  if (entries.length === 0)
    throw new ImportError(`It holds no ${file.kind === 'environment' ? 'environment variables' : file.kind}.`);
  if (entries.length > MAX_MOCKS)
    throw new ImportError(`A file can hold at most ${MAX_MOCKS.toLocaleString('en-US')} mocks.`);
  const kind = entries.some(({ name }) => fromEnvironment(name)) ? file.kind : recognise(entries, file, reading);
  if (kind !== file.kind)
    for (const { name } of entries) notes.add(`imported under ${kind}, which the file appears to hold.`, name);
  return { kind, entries: format === 'env' ? entriesOf(text, kind, format, notes) : entries };
}

function read(scenario: FullScenario, file: MockFile): Imported {
  const text = textOf(file.content);
  if (!text.trim()) throw new ImportError('There is nothing in it.');
  const reading: Reading = {
    format: formatOf(text, file.name),
    rules: importRulesOf(scenario.airflow),
    names: new UsedNames(scenario),
    notes: new Notes(),
  };
  const { kind, entries } = readEntries(text, file, reading);
  const readers = {
    variables: (entry: Entry) => heldVariable(entry, reading),
    connections: (entry: Entry) => storedConnection(entry, reading),
    environment: environmentValue,
    settings: environmentValue,
  };
  const added = { variables: new Map(), connections: new Map(), environment: new Map(), settings: new Map() };
  const typedSettings = new Map(Object.keys(scenario.settings).map((typed) => [settingKey(typed), typed]));
  for (const [field, name, entry] of place(entries, kind, reading))
    added[field].set((field === 'settings' && typedSettings.get(name)) || name, readers[field](entry));

  const { variables, connections, environment, settings } = scenario;
  const changes = { variables, connections, environment, settings, imported: { ...scenario.imported } };
  const counts = { variables: 0, connections: 0, environment: 0, settings: 0, replaced: 0 };
  for (const field of [...IMPORTABLE, 'settings'] as const) {
    const names = [...added[field].keys()];
    if (names.length === 0) continue;
    counts[field] = names.length;
    counts.replaced += names.filter((name) => Object.hasOwn(scenario[field], name)).length;
    changes[field] = { ...scenario[field], ...Object.fromEntries(added[field]) };
    if (field !== 'settings') changes.imported[field] = [...new Set([...(scenario.imported[field] ?? []), ...names])];
  }
  return { changes, counts, notes: reading.notes.list() };
}

/** Adds the mocks of a file, with the values that the scenario's Airflow held. Throws an `ImportError`. */
export function importMocks(scenario: FullScenario, file: MockFile): Imported {
  try {
    return withPythonOf(scenario.airflow, () => read(scenario, file));
  } catch (error) {
    throw error instanceof Failure ? new ImportError(`It cannot be read without ${error.message}.`) : error;
  }
}
