import { isSensitiveName } from '../sensitive-names';
import { findSecrets, type SecretSpan } from './spans';

const readable = (part: string) => new URLSearchParams(`text=${part}`).get('text')!;

/** The secrets of a connection's URI, where a password may hold characters that should have been encoded. */
export function uriSecrets(uri: string, isImported = false): SecretSpan[] {
  const scheme = /^[^:]*:\/\//.exec(uri)?.[0] ?? '';
  if (isImported) return [{ start: scheme.length, end: uri.length, reason: 'URI' }];
  const [, start = '', password = ''] = /^([^/]*:\/\/(?:\w+:\/\/)?[^:@/]*:)(?!\/\/)([^]*)@/.exec(uri) ?? [];
  const query = start.length + password.length;
  const pairs = [...uri.slice(query).matchAll(/(?<=[?&])([^=&?]*)=([^&]+)/g)];
  return [
    ...(password ? [{ start: start.length, end: query, reason: 'password' }] : findSecrets(uri.split('?')[0], 'text')),
    ...pairs
      .filter(([, name, value]) => isSensitiveName(readable(name)) || findSecrets(readable(value), 'text').length > 0)
      .map(({ 0: pair, 1: name, index }) => ({
        start: query + index + name.length + 1,
        end: query + index + pair.length,
        reason: readable(name),
      })),
  ];
}
