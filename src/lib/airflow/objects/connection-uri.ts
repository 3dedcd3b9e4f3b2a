import { Dict } from '../../python/builtins/dict';
import { equals } from '../../python/compare';
import { NotSimulated, PyError, unlessRaised } from '../../python/errors';
import { literalEval } from '../../python/literal';
import { writeJson } from '../../python/modules/json';
import { readJson } from '../../python/modules/json-reader';
import { str } from '../../python/repr';
import { parseQuery, urlQuote, urlQuotePlus, urlUnquote } from '../../python/text/url';
import type { Value } from '../../python/value';
import { ScenarioError, type ConnectionFields } from '../../scenario/scenario';

export type ConnectionData = Record<
  'conn_type' | 'description' | 'host' | 'schema' | 'login' | 'password' | 'extra',
  string | null
> & { port: bigint | null };

const EXTRA_KEY = '__extra__';

function readPort(port: number | string | null | undefined, field: string, advice = ''): bigint | null {
  const text = String(port ?? '').trim();
  if (text && !(/^\d+$/.test(text) && Number(text) <= 65_535))
    throw new ScenarioError(field, `The port must be a number from 0 to 65535.${advice}`);
  return text ? BigInt(text) : null;
}

const typeOfScheme = (scheme: string) => (scheme === 'postgresql' ? 'postgres' : scheme.replaceAll('-', '_'));

function readUri(uri: string, field: string): ConnectionData {
  const [, type, protocol, authority, path, query] =
    /^([a-z][a-z\d+.-]*):\/\/(?:([a-z][a-z\d+.-]*):\/\/)?([^/?#]*)([^?#]*)\??([^#]*)/i.exec(uri) ?? [];
  if (!type || uri.split('://').length > (protocol ? 3 : 2) || /[A-Z]/.test(type) || protocol === type) {
    throw new ScenarioError(
      field,
      'Not a connection URI that Airflow reads, such as postgres://user:password@host:5432/schema. The type is in lower case, with - for _.',
    );
  }
  const [, userInfo, bracketed, plainHost, port] = /^(?:(.*)@)?(?:\[(.*)\]|([^:]*))(?::(.*))?$/s.exec(authority)!;
  const [, login = null, password = null] = userInfo === undefined ? [] : /^([^:]*)(?::(.*))?$/s.exec(userInfo)!;
  const typedHost = bracketed ?? plainHost;
  // A host is lowered up to its first %, unless it is a path.
  const host = urlUnquote(
    urlUnquote(typedHost).includes('/') ? typedHost : typedHost.replace(/^[^%]*/, (name) => name.toLowerCase()),
  );
  const extras = new Dict(parseQuery(query));
  return {
    conn_type: typeOfScheme(type),
    description: null,
    host: host && protocol ? `${protocol.toLowerCase()}://${host}` : host,
    schema: urlUnquote(path.slice(1)),
    login: login && urlUnquote(login),
    password: password && urlUnquote(password),
    port: readPort(port, field, ' Characters such as / and # in a password must be URL-encoded.'),
    extra: query ? ((extras.get(EXTRA_KEY) as string | undefined) ?? writeJson(extras)) : null,
  };
}

/** A pasted Python dict stands for its JSON. Any other text stays, since Airflow allows an extra that is no JSON. */
function readExtra(extra: string | null): string | null {
  if (!extra || parseExtra(extra) !== undefined) return extra;
  const literal = unlessRaised(['TypeError'], () => literalEval(extra.trim()));
  return (literal instanceof Dict && unlessRaised(['TypeError'], () => writeJson(literal))) || extra;
}

export const parseExtra = (extra: string) => unlessRaised(['JSONDecodeError'], () => readJson(extra));

/** The connection in an `AIRFLOW_CONN_` variable: a URI, or JSON. */
export function connectionInEnvironment(text: string, id: string): ConnectionData {
  try {
    if (!text.trim().startsWith('{')) return readUri(text, id);
    const fields = readJson(text) as Dict;
    const textOf = (value: Value) => (value instanceof Dict ? writeJson(value) : value && str(value));
    const given = Object.fromEntries(Array.from(fields.entries(), ([name, value]) => [name, textOf(value)]));
    const data = readConnection(given, id);
    return { ...data, conn_type: typeOfScheme(data.conn_type!) };
  } catch (error) {
    if (!(error instanceof ScenarioError || error instanceof PyError)) throw error;
    throw new NotSimulated(
      `the connection ${id}, whose environment variable is neither a URI nor JSON; correct it under Environment`,
    );
  }
}

export function readConnection(given: string | ConnectionFields, field: string): ConnectionData {
  if (typeof given === 'string') return readUri(given.trim(), field);
  const {
    conn_type = 'generic',
    description = null,
    host = null,
    schema = null,
    login = null,
    password = null,
    extra = null,
  } = given;
  return {
    conn_type,
    description,
    host,
    schema,
    login,
    password,
    extra: readExtra(extra),
    port: readPort(given.port, `${field}.port`),
  };
}

function queryOf(extra: string, parsed: Value): string {
  if (!(parsed instanceof Dict) && parsed !== '')
    throw new NotSimulated('get_uri of a connection whose extra is not a JSON object; correct its extra');
  const query =
    parsed === ''
      ? ''
      : Array.from(parsed.entries(), (pair) => pair.map((part) => urlQuotePlus(str(part))).join('=')).join('&');
  return query && equals(parsed, new Dict(parseQuery(query))) ? query : `${EXTRA_KEY}=${urlQuotePlus(extra)}`;
}

/** `Connection.get_uri` */
export function writeUri(data: ConnectionData, parsedExtra: () => Value, quotesRepeatedProtocol = false): string {
  const quote = (part: string) => urlQuote(part, '');
  const [, protocol, bareHost] = /^(.*?):\/\/(.*)$/s.exec(data.host ?? '') ?? [];
  const splitsHost = protocol !== undefined && !(quotesRepeatedProtocol && protocol === data.conn_type);
  const scheme = `${data.conn_type ? `${data.conn_type.toLowerCase().replaceAll('_', '-')}:` : ''}//${splitsHost && protocol ? `${protocol}://` : ''}`;
  const user = quote(data.login ?? '') + (data.password === null ? '' : `:${quote(data.password)}`);
  const host = quote(splitsHost ? bareHost : (data.host ?? ''));
  const authority = `${user}${user || (data.port && !host) ? '@' : ''}${host}${data.port ? `:${data.port}` : ''}`;
  const path = data.schema ? `/${quote(data.schema)}` : data.extra ? '/' : '';
  return scheme + authority + path + (data.extra ? `?${queryOf(data.extra, parsedExtra())}` : '');
}
