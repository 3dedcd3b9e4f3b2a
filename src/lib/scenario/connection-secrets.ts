import type { Span } from '../python/errors';
import type { ConnectionFields } from './scenario';
import { isSecretName } from './sensitive-names';

/** A part of a connection that exists to hold a secret. Its span is in the text of `field`. */
export interface SecretPart extends Span {
  field: 'uri' | 'password' | 'extra';
  /** `password`, or the name of the extra. */
  name: string;
}

/** A password may hold characters that should have been encoded, so it runs to the last `@` before the query. */
const URI_PASSWORD = /^([^/]*:\/\/(?:\w+:\/\/)?[^:/]*:)(?!\/\/|\d+[/?][^@]*=)((?:(?!@[^@]*\?)[^])*)@/;
const QUERY_PAIR = /(?<=[?&])([^=&?]*)=([^&]+)/g;
const NAMED_STRING = /(["'])([^"'\\\n]{1,250})\1\s*:\s*(["'])((?:(?!\3)[^\\]|\\[^])*)/g;

export const percentDecoded = (text: string) =>
  new URLSearchParams(`text=${text.replaceAll('&', '%26')}`).get('text') ?? '';

function partsOfExtra(extra: string): SecretPart[] {
  return [...extra.matchAll(NAMED_STRING)]
    .filter(({ 2: name, 4: value }) => value && isSecretName(name))
    .map(({ 0: pair, 2: name, 4: value, index }) => {
      const end = index + pair.length;
      return { field: 'extra', name, start: end - value.length, end };
    });
}

function partsOfUri(uri: string): SecretPart[] {
  const [, before = '', password = ''] = URI_PASSWORD.exec(uri) ?? [];
  const rest = before.length + password.length;
  const parts: SecretPart[] = password ? [{ field: 'uri', name: 'password', start: before.length, end: rest }] : [];
  for (const { 0: pair, 1: encodedName, 2: value, index } of uri.slice(rest).matchAll(QUERY_PAIR)) {
    const name = percentDecoded(encodedName);
    const end = rest + index + pair.length;
    // `__extra__` holds all the extras as JSON.
    if (isSecretName(name) || partsOfExtra(percentDecoded(value)).length > 0)
      parts.push({ field: 'uri', name, start: end - value.length, end });
  }
  return parts;
}

/** The password and the extras with a secret's name that are filled in, in the order of their texts. */
export function secretParts(connection: string | ConnectionFields): SecretPart[] {
  if (typeof connection === 'string') return partsOfUri(connection);
  const { password, extra } = connection;
  const extras = partsOfExtra(extra ?? '');
  return password ? [{ field: 'password', name: 'password', start: 0, end: password.length }, ...extras] : extras;
}

/** The connection with `replacement` in place of each of its secret parts, and every other character as it was. */
export function withoutSecretParts<T extends string | ConnectionFields>(connection: T, replacement?: string): T;
export function withoutSecretParts(connection: string | ConnectionFields, replacement = '') {
  const parts = secretParts(connection);
  const without = (text: string, field: SecretPart['field']) =>
    parts
      .filter((part) => part.field === field)
      .reduceRight((result, { start, end }) => result.slice(0, start) + replacement + result.slice(end), text);
  if (typeof connection === 'string') return without(connection, 'uri');
  const { password, extra } = connection;
  return {
    ...connection,
    ...(password && { password: replacement }),
    ...(extra && { extra: without(extra, 'extra') }),
  };
}
