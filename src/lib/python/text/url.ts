import { zeroPadded } from './number-text';
import { codecs } from './on-demand';

export const utf8 = (text: string) => (/\P{ASCII}/u.test(text) ? codecs().encode(text) : text);

/** `urllib.parse.quote_from_bytes` */
export function quoteBytes(data: string, safe: string): string {
  return data.replace(/[^\w.~-]/g, (byte) =>
    safe.includes(byte) ? byte : `%${zeroPadded(byte.charCodeAt(0).toString(16).toUpperCase())}`,
  );
}

export const urlQuote = (text: string, safe = '/') => quoteBytes(utf8(text), safe);
export const urlQuotePlus = (text: string) => urlQuote(text, ' ').replaceAll(' ', '+');

export function urlUnquote(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    codecs().decode(
      run.replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
      'utf-8',
      'replace',
    ),
  );
}

/** `parse_qsl` with blank values kept. */
export function parseQuery(query: string): [string, string][] {
  const read = (part: string) => urlUnquote(part.replaceAll('+', ' '));
  return query
    .split('&')
    .filter(Boolean)
    .map((pair) => /^([^=]*)=?(.*)$/s.exec(pair)!)
    .map(([, name, value]) => [read(name), read(value)]);
}
