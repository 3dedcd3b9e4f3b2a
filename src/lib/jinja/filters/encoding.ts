import { callMethod, typeName } from '../../python/attributes';
import { Bytes } from '../../python/builtins/bytes';
import { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { typeError, valueError } from '../../python/errors';
import { writeJson } from '../../python/modules/json';
import { onDemand } from '../../python/on-demand';
import { repr, str } from '../../python/repr';
import { isIterable, toList, unpack } from '../../python/sequences';
import { quoteBytes, utf8 } from '../../python/text/url';
import { asString, type Value } from '../../python/value';
import { environment, isJinja2 } from '../environment';
import { escape, Markup, stripTags } from '../runtime/markup';
import { Undefined } from '../runtime/undefined';
import { filter } from './define';

const prettyPrinter = onDemand(() => import('../../python/text/pretty-print'));
const linker = onDemand(() => import('./urlize'));

const safeIfEscaping = (html: string) => (environment().autoescape ? new Markup(html) : html);
const pairsOf = (pairs: Value) => toList(pairs).map((pair) => unpack(pair, 2));

function toJson(value: Value, indent: Value): Markup {
  const json = writeJson(value, { indent, sortKeys: true });
  return new Markup(json.replace(/[<>&']/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`));
}

function urlEncode(value: Value): string {
  const quote = (part: Value, safe: string) =>
    quoteBytes(part instanceof Bytes ? part.data : utf8(asString(part) ?? str(part)), safe);
  if (asString(value) !== undefined || !isIterable(value)) return quote(value, '/');
  const pairs = pairsOf(value instanceof Dict ? callMethod(value, 'items') : value);
  return pairs.map((pair) => pair.map((part) => quote(part, ' ').replaceAll(' ', '+')).join('=')).join('&');
}

function xmlAttributes(dict: Value, autospace: Value): Value {
  const present = pairsOf(callMethod(dict, 'items')).filter(
    ([, value]) => value !== null && !(value instanceof Undefined),
  );
  const attributes = present.map(([key, value]) => {
    const name = isJinja2() ? '' : asString(key);
    if (name === undefined) throw typeError(`expected string or bytes-like object, got '${typeName(key)}'`);
    if (/[\t-\r />=]/.test(name)) throw valueError(`Invalid character in attribute name: ${repr(key)}`);
    return `${escape(key).text}="${escape(value).text}"`;
  });
  return safeIfEscaping((truthy(autospace) && attributes.length > 0 ? ' ' : '') + attributes.join(' '));
}

export const ENCODING_FILTERS = [
  filter(
    'tojson',
    'def do_tojson(eval_ctx, value, indent=None)',
    "As JSON, with sorted keys and with <, >, & and ' escaped.",
    toJson,
  ),
  filter('pprint', 'def do_pprint(value)', 'As Python would pretty-print it.', (value) =>
    prettyPrinter().prettyPrint(value),
  ),
  filter('urlencode', 'def do_urlencode(value)', 'Escaped for a URL; a dict becomes a query string.', urlEncode),
  filter('escape e', 'def escape(s)', 'Escaped as HTML, unless it already is.', escape),
  filter('forceescape', 'def do_forceescape(value)', 'Escaped as HTML, even if it already is.', (value) =>
    escape(str(value)),
  ),
  filter(
    'safe',
    'def do_mark_safe(value)',
    'Marked as HTML that needs no escaping.',
    (value) => new Markup(str(value)),
  ),
  filter('striptags', 'def do_striptags(value)', 'Without HTML tags, and with runs of spaces made one.', (value) =>
    stripTags(str(value)),
  ),
  filter('xmlattr', 'def do_xmlattr(eval_ctx, d, autospace=True)', 'A dict as HTML attributes.', xmlAttributes),
  filter(
    'urlize',
    'def do_urlize(eval_ctx, value, trim_url_limit=None, nofollow=False, target=None, rel=None, extra_schemes=None)',
    'With web and mail addresses made into HTML links.',
    (value, limit, nofollow, target, rel, schemes) =>
      safeIfEscaping(linker().urlize(value, { limit, nofollow, target, rel, schemes })),
  ),
];
