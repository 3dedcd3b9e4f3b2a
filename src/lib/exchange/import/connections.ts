import { parseExtra, readConnection, type ConnectionData } from '../../airflow/objects/connection-uri';
import { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { unlessRaised } from '../../python/errors';
import { writeJson } from '../../python/modules/json';
import { str } from '../../python/repr';
import type { Value } from '../../python/value';
import { ScenarioError, type ConnectionFields } from '../../scenario/scenario';
import { ImportError, type Entry, type Reading } from './entries';
import type { ImportRules } from './rules';

const TEXT_FIELDS = ['conn_type', 'description', 'host', 'schema', 'login', 'password'] as const;
export const CONNECTION_KEYS = [...TEXT_FIELDS, 'port', 'extra', 'extra_dejson', 'uri', 'conn_id', 'team_id'];

type Fail = (problem: string) => never;

/** Without the fields that are None. */
export function asFields({ port, ...texts }: ConnectionData): ConnectionFields {
  const fields = { ...texts, port: port === null ? null : Number(port) };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

function fromUri(uri: string, rules: ImportRules): ConnectionData {
  const data = readConnection(uri, '');
  if (!data.extra || !rules.readsJsonInQuery || /[?&]__extra__=/.test(uri)) return data;
  const pairs = Array.from((parseExtra(data.extra) as Dict).entries(), ([key, text]) => {
    const parsed = parseExtra(text as string);
    return [key, parsed === undefined ? text : parsed] as const;
  });
  return { ...data, extra: writeJson(new Dict(pairs)) };
}

/** An export keeps the host's letter case, and writes an extra as a plain query only if all its values are text. */
function fromExportedUri(uri: string): ConnectionData {
  const data = readConnection(uri, '');
  const [authority] = uri.slice(uri.lastIndexOf('://') + '://'.length).split(/[/?]/, 1);
  const written = authority.slice(authority.lastIndexOf('@') + 1).replace(/:\d*$/, '');
  const { host } = data;
  return host?.endsWith(written.toLowerCase())
    ? { ...data, host: host.slice(0, host.length - written.length) + written }
    : data;
}

function fromObject(id: string, object: Dict, rules: ImportRules, fail: Fail): ConnectionData {
  const get = (key: string) => object.get(key) ?? null;
  for (const key of object.iter())
    if (!CONNECTION_KEYS.includes(key as string))
      fail(`A connection has no field "${str(key).slice(0, 40)}". It has ${CONNECTION_KEYS.slice(0, 8).join(', ')}.`);
  if (object.contains('conn_id') && get('conn_id') !== id)
    fail('Its conn_id differs from the name that it stands under.');
  if (object.contains('extra') && object.contains('extra_dejson')) fail('Give extra or extra_dejson, not both.');

  function text(key: string): string | null {
    const value = get(key);
    if (value === null || typeof value === 'string') return value;
    return typeof value === 'bigint' && key !== 'password'
      ? str(value)
      : fail(`Its ${key} must be text. Put quotes around it.`);
  }
  const json = (value: Value) =>
    unlessRaised(['TypeError'], () => writeJson(value)) ?? fail('Its extra holds a date. Put quotes around it.');
  const given = get('extra');
  let extra = typeof given === 'string' ? given : truthy(given) ? json(given) : null;
  if (object.contains('extra_dejson')) extra = json(get('extra_dejson'));

  const uri = text('uri');
  if (uri) {
    if (extra || CONNECTION_KEYS.slice(0, 7).some((key) => key !== 'description' && truthy(get(key))))
      fail('Give a uri or separate fields, not both.');
    return { ...fromUri(uri, rules), description: text('description') };
  }
  const fields = Object.fromEntries(TEXT_FIELDS.map((key) => [key, text(key)]));
  return {
    ...readConnection({ ...fields, port: get('port') === null ? null : str(get('port')).replace(/\.0$/, '') }, ''),
    extra,
  };
}

/** A URI, or the JSON that `--serialization-format json` writes. Airflow changes both a little as it reads them. */
function fromText(id: string, given: string, isExport: boolean, rules: ImportRules, fail: Fail): ConnectionData {
  const text = given.trim();
  if (!text.startsWith('{')) return isExport ? fromExportedUri(text) : fromUri(text, rules);
  const data = fromObject(id, (parseExtra(text) as Dict | undefined) ?? fail('It is not valid JSON.'), rules, fail);
  if (isExport) return data;
  const type = data.conn_type;
  return {
    ...data,
    conn_type: type === 'postgresql' ? 'postgres' : (type?.replaceAll('-', '_') ?? null),
    extra: data.extra || null,
  };
}

/** The fields that the exporting Airflow held or, in a form that no export has, those that Airflow would read. */
export function storedConnection({ name, value, line, kind }: Entry, { format, rules }: Reading): ConnectionFields {
  const fail: Fail = (problem) => {
    throw new ImportError(`Connection ${name.slice(0, 60)}. ${problem}`, line());
  };
  try {
    const given = Array.isArray(value) && value.length === 1 ? value[0] : value;
    const data =
      given instanceof Dict
        ? fromObject(name, given, rules, fail)
        : typeof given === 'string'
          ? fromText(name, given, format === 'env' && !kind, rules, fail)
          : fail('Expected a URI, or fields such as conn_type and host.');
    if (data.conn_type === null && !kind) fail('It has no conn_type, which Airflow needs.');
    if (data.extra && rules.needsJsonExtra && !(parseExtra(data.extra) instanceof Dict))
      fail(`Airflow ${rules.name} takes only a JSON object as its extra.`);
    // A mock with no type at all would be a generic one.
    return { conn_type: null, ...asFields(data) };
  } catch (error) {
    throw error instanceof ScenarioError ? fail(error.problem) : error;
  }
}
