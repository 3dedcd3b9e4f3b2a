import { parseExtra } from '../../airflow/objects/connection-uri';
import { Dict } from '../../python/builtins/dict';
import type { Value } from '../../python/value';
import type { Importable } from '../../scenario/scenario';
import { CONNECTION_KEYS } from './connections';
import type { Entry, MockFile, Reading } from './entries';

/** What a value says of its file. An `address` is a URI that is as likely a variable's as a connection's. */
type Shape = 'fields' | 'uri' | 'address' | 'damaged connection' | 'other';

const ADDRESS_SCHEMES = new Set('http https s3 s3a gs gcs file hdfs dbfs ftp sftp abfs abfss wasb wasbs'.split(' '));

function shapeOfFields(object: Dict): Shape {
  const keys = [...object.iter()];
  const known = keys.filter((key) => CONNECTION_KEYS.includes(key as string));
  const isTyped = object.contains('conn_type') || object.contains('uri');
  if (known.length === keys.length && isTyped) return object.contains('conn_type') ? 'fields' : 'uri';
  return object.contains('conn_type') || known.length * 2 > keys.length ? 'damaged connection' : 'other';
}

function shapeOf(value: Value): Shape {
  if (value instanceof Dict) return shapeOfFields(value);
  if (Array.isArray(value) && value.length === 1 && !Array.isArray(value[0])) return shapeOf(value[0]);
  if (typeof value !== 'string') return 'other';
  const text = value.trim().replace(/^["']|["']$/g, '');
  if (text.startsWith('{')) {
    const object = parseExtra(text);
    if (object instanceof Dict) return shapeOfFields(object);
    return text.includes('conn_type') ? 'damaged connection' : 'other';
  }
  const [, scheme, authority] = /^([\w+.-]+):\/\/([^/?\s]*)/.exec(text) ?? [];
  if (!scheme) return /^[\w+.-]+:\/|^[^\s:]+:[^\s@]*@/.test(text) ? 'damaged connection' : 'other';
  const hasLogin = authority.includes(':') && /:[^:]*@/.test(authority);
  return ADDRESS_SCHEMES.has(scheme.toLowerCase()) && !hasLogin && !text.includes('__extra__=') ? 'address' : 'uri';
}

/** What the scenario's use of the names, or else the file's own name, says that a file of URIs holds. */
function kindByNames(entries: Entry[], file: MockFile, { names }: Reading): Importable | undefined {
  const kinds = ['variables', 'connections'] as const;
  const used = kinds.filter((kind) => entries.some(({ name }) => names.spellings(kind, name).includes(name)));
  if (used.length === 1) return used[0];
  const words = file.name?.toLowerCase().split(/[^a-z]+/) ?? [];
  if (words.some((word) => /^conn(ection)?s?$/.test(word))) return 'connections';
  return words.some((word) => /^var(iable)?s?$/.test(word)) ? 'variables' : undefined;
}

function kindOfUris(entries: Entry[], shapes: Shape[], file: MockFile, reading: Reading): Importable {
  const named = kindByNames(entries, file, reading);
  // `DATABASE_URL=postgres://…` is a common environment variable.
  if (file.kind === 'environment') return named === 'connections' ? named : file.kind;
  if (named) return named;
  if (file.kind === 'connections') return file.kind;
  // Only an export of variables writes a URI as a JSON string.
  if (reading.format !== 'json' && shapes.includes('uri')) return 'connections';
  for (const { name } of entries)
    reading.notes.add('kept among variables. If these URIs are connections, import the file under Connections.', name);
  return file.kind;
}

/** What a file holds, which may not be what it was opened as. */
export function recognise(entries: Entry[], file: MockFile, reading: Reading): Importable {
  const shapes = entries.map(({ value }) => shapeOf(value));
  const count = (...wanted: Shape[]) => shapes.filter((shape) => wanted.includes(shape)).length;
  if (count('fields', 'uri', 'address') === shapes.length)
    return count('fields') > 0 ? 'connections' : kindOfUris(entries, shapes, file, reading);
  if (file.kind === 'environment')
    return reading.format === 'json' && entries.some(({ value }) => value instanceof Dict || Array.isArray(value))
      ? 'variables'
      : file.kind;
  if (file.kind === 'variables' || count('other') === 0) return file.kind;
  // A file of connections with a bad entry must get that entry's error, and not turn into variables.
  const named = kindByNames(entries, file, reading);
  if (named) return named;
  const likeConnections =
    count('fields', 'uri', 'damaged connection') + (reading.format === 'json' ? 0 : count('address'));
  return count('other') > likeConnections ? 'variables' : 'connections';
}
