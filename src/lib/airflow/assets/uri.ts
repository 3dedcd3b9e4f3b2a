import { valueError } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import { parseQuery, urlQuotePlus } from '../../python/text/url';
import type { AssetRules } from '../versions/assets';

const URI = /^([a-z][a-z\d+.-]*):(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?/is;

/** The schemes that Python writes with `//` even where there is no host. */
const WITH_HOST = /^(file|ftp|https?|sftp|nfs|git|svn|wss?)$/;

const compare = (left: string, right: string) => Number(left > right) - Number(left < right);

const sortedQuery = (query: string) =>
  parseQuery(query)
    .filter(([, value]) => value)
    .sort((left, right) => compare(left[0], right[0]) || compare(left[1], right[1]))
    .map((pair) => pair.map(urlQuotePlus).join('='))
    .join('&');

/** Airflow's `_sanitize_uri`, without the rules that providers add. */
export function sanitizeUri(uri: string, { className, keepsUserName }: AssetRules): string | Opaque {
  const [, written, authority = '', path = '', query = ''] = URI.exec(uri) ?? [];
  if (/^[\0- ]|[\t\r\n]/.test(uri) || /[[\]]/.test(authority)) return new Opaque(`the URI ${repr(uri)}`);
  const scheme = written?.toLowerCase();
  if (!scheme || scheme.startsWith('x-')) return uri;
  if (scheme === 'airflow') throw valueError(`${className} scheme 'airflow' is reserved`);
  const hasPassword = /^[^:]*:.+@/.test(authority);
  const host = keepsUserName && !hasPassword ? authority : authority.slice(authority.lastIndexOf('@') + 1);
  const trimmed = path.replace(/(?<!\/)\/+$/, '') || '/';
  const hasHost = host !== '' || trimmed.startsWith('//');
  if (!hasHost && WITH_HOST.test(scheme) && !trimmed.startsWith('/')) return new Opaque(`the URI ${repr(uri)}`);
  const parameters = sortedQuery(query);
  return `${scheme}:${hasHost || WITH_HOST.test(scheme) ? '//' : ''}${host}${trimmed}${parameters && '?'}${parameters}`;
}

/** The provider that, where it is installed, gives this URI a default port or another scheme. */
export function rewritingProvider(uri: string): string | undefined {
  const [, scheme, port] = /^(postgres|postgresql|mysql|mariadb|trino):\/\/[^/]*?(:\d+)?\//.exec(uri) ?? [];
  const provider = scheme?.replace('postgresql', 'postgres').replace('mariadb', 'mysql');
  return provider === scheme && port ? undefined : provider;
}
