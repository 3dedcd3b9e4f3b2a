import { refuseKeywords } from './json';
import { typeName } from '../attributes';
import { charge, COSTS } from '../budget';
import { Bytes } from '../builtins/bytes';
import { Dict } from '../builtins/dict';
import { defineNamedTuple, NamedTuple, Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { truthy } from '../compare';
import { NotSimulated, typeError } from '../errors';
import { repr, str } from '../repr';
import { toList, unpack } from '../sequences';
import { encode } from '../text/codecs';
import { parseQuery, quoteBytes, urlUnquote } from '../text/url';
import { func, property } from '../type';
import { asString, type Value } from '../value';
import { chargedByCharacter } from './arguments';

function quote(value: Value, safe: string): string {
  if (value instanceof Bytes) return quoteBytes(chargedByCharacter(value.data, 4), safe);
  const text = asString(value);
  if (text === undefined) throw typeError('quote_from_bytes() expected bytes');
  return quoteBytes(chargedByCharacter(encode(text), 4), safe);
}

const quotePlus = (value: Value, safe: string) => quote(value, `${safe} `).replaceAll(' ', '+');

function urlencode(query: Value, spreadsLists: Value, safe: string): string {
  if (!(query instanceof Dict || Array.isArray(query))) throw new NotSimulated(`urlencode of a ${typeName(query)}`);
  const part = (value: Value) => quotePlus(value instanceof Bytes ? value : str(value), safe);
  const pairs = query instanceof Dict ? [...query.entries()] : query.map((pair) => unpack(pair, 2));
  return pairs
    .flatMap(([key, value]) => {
      const isSpread = truthy(spreadsLists) && (Array.isArray(value) || value instanceof Tuple);
      return (isSpread ? toList(value) : [value]).map((item) => `${part(key)}=${part(item)}`);
    })
    .join('&');
}

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const AUTHORITY = /^(?:([^:@]*)(?::(.*))?@)?([^:@]*)(?::(\d*))?$/s;

function splitter(name: string, className: string, fields: string) {
  const names = [...fields.split(' '), 'username', 'password', 'hostname', 'port'];
  const layout = defineNamedTuple(className, Object.fromEntries(names.map((field) => [field, `The ${field}.`])));
  return func(`def ${name}(url: str)`, "A URL's parts.", (url: string) => {
    charge(COSTS.dateText + url.length);
    const [, scheme = '', netloc = '', path, query = '', fragment = ''] = URL_PARTS.exec(url)!;
    const [authority, user = null, password = null, host, port] = AUTHORITY.exec(netloc) ?? [];
    if (authority === undefined || /^\s|[\t\r\n[\];]/.test(url) || Number(port) > 65535 || (scheme && !netloc))
      throw new NotSimulated(`${name} of ${repr(url)}`);
    const items = [scheme.toLowerCase(), netloc, path, ...(fields.includes('params') ? [''] : []), query, fragment];
    const result = new NamedTuple(layout, items, [
      user,
      password,
      host.toLowerCase() || null,
      port ? BigInt(port) : null,
    ]);
    const text = result.repr().replace('urllib.parse.', '');
    return Object.assign(result, { repr: () => text });
  });
}

const unquote = (text: string) => urlUnquote(chargedByCharacter(text, 2));

const filledPairs = (query: string) => parseQuery(chargedByCharacter(query, 4)).filter(([, value]) => value);

export const parseModule = new Module('urllib.parse', () => [
  func("def quote(string, safe: str = '/')", 'Text with % escapes.', quote),
  func("def quote_plus(string, safe: str = '')", 'Text with % escapes, and + for a space.', quotePlus),
  func('def unquote(string: str)', 'Text with its % escapes read.', unquote),
  func('def unquote_plus(string: str)', 'Text with its % escapes and + read.', (text: string) =>
    unquote(text.replaceAll('+', ' ')),
  ),
  func(
    "def urlencode(query, doseq=False, safe: str = '', *others, **kwargs)",
    'A query string.',
    (query: Value, spreadsLists: Value, safe: string, others: Value[], keywords: Dict) => {
      if (others.length > 0) throw new NotSimulated('further arguments of urlencode');
      refuseKeywords(keywords, 'urlencode');
      return urlencode(query, spreadsLists, safe);
    },
  ),
  func('def parse_qsl(qs: str)', "A query string's pairs.", (query: string) =>
    filledPairs(query).map((pair) => new Tuple(pair)),
  ),
  func('def parse_qs(qs: str)', "A query string's values by name.", (query: string) => {
    const values = new Dict();
    for (const [name, value] of filledPairs(query)) {
      if (!values.contains(name)) values.set(name, []);
      (values.get(name) as Value[]).push(value);
    }
    return values;
  }),
  splitter('urlparse', 'ParseResult', 'scheme netloc path params query fragment'),
  splitter('urlsplit', 'SplitResult', 'scheme netloc path query fragment'),
]);

export const urllibModule = new Module('urllib', () => [
  property('parse', 'Reads and writes URLs.', () => parseModule),
]);
