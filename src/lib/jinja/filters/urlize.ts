import { callMethod } from '../../python/attributes';
import { truthy } from '../../python/compare';
import { NotSimulated } from '../../python/errors';
import { toIndex } from '../../python/numbers';
import { repr, str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { codePointLength, SPACES, substring } from '../../python/text/code-points';
import type { Value } from '../../python/value';
import { isJinja2 } from '../environment';
import { escape } from '../runtime/markup';
import { filterArgumentError } from './define';

const WORD = String.raw`\p{L}\p{N}_`;
const HOSTS = [
  String.raw`(?:https?://|www\.)(?:[${WORD}%-]+\.)*(?:[a-z]{2,63}|xn--[${WORD}%]{2,59})`,
  String.raw`(?:[${WORD}%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)`,
  String.raw`https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[(?:[\da-f]{0,4}:){2}(?:[\da-f]{0,4}:?){1,6}\])`,
];
const WEB_ADDRESS = new RegExp(String.raw`^(?:${HOSTS.join('|')})(?::\d{1,5})?(?:[/?#].*)?$`, 'iu');
const MAIL_ADDRESS = new RegExp(String.raw`^.+@[${WORD}][${WORD}.-]*\.[${WORD}]+$`, 'u');
const SCHEME = new RegExp(`^[${WORD}.+-]{2,}:/{0,2}$`, 'u');
const BRACKETS = [
  ['(', ')'],
  ['&lt;', '&gt;'],
];

const count = (text: string, part: string) => text.split(part).length - 1;

/** Takes the punctuation off both ends of a word, but keeps closing brackets that the word itself opens. */
function peel(word: string): [before: string, core: string, after: string] {
  const before = /^(?:\(|&lt;)*/.exec(word)![0];
  let end = word.length;
  for (let mark; (mark = /(?:[).,]|&gt;)$/.exec(word.slice(Math.max(before.length, end - 4), end)));)
    end -= mark[0].length;
  for (const [open, close] of BRACKETS) {
    const opened = count(word.slice(before.length, end), open);
    if (opened <= count(word.slice(before.length, end), close)) continue;
    for (let left = opened; left > 0 && word.includes(close, end); left--)
      end = word.indexOf(close, end) + close.length;
  }
  return [before, word.slice(before.length, end), word.slice(end)];
}

export function urlize(
  value: Value,
  options: Record<'limit' | 'nofollow' | 'target' | 'rel' | 'schemes', Value>,
): string {
  if (isJinja2()) throw new NotSimulated("Jinja 2's urlize filter; choose a later version of Airflow");
  const given = truthy(options.rel) ? toList(callMethod(options.rel, 'split')).map(str) : [];
  const rel = [...new Set([...given, 'noopener', ...(truthy(options.nofollow) ? ['nofollow'] : [])])].sort().join(' ');
  const attributes = ` rel="${escape(rel).text}"${truthy(options.target) ? ` target="${escape(options.target).text}"` : ''}`;
  const schemes = toList(options.schemes ?? []).map(str);
  for (const scheme of schemes)
    if (!SCHEME.test(scheme)) throw filterArgumentError(`${repr(scheme)} is not a valid URI scheme prefix.`);

  const link = (text: string) => {
    if (WEB_ADDRESS.test(text)) {
      const limit = options.limit === null ? Infinity : toIndex(options.limit);
      const shown = codePointLength(text) > limit ? `${substring(text, 0, limit)}...` : text;
      return `<a href="${/^https?:\/\//.test(text) ? '' : 'https://'}${text}"${attributes}>${shown}</a>`;
    }
    const address = text.replace(/^mailto:/, '');
    if (MAIL_ADDRESS.test(address) && (address !== text || !/^www\.|^@|:/.test(text)))
      return `<a href="mailto:${address}">${address}</a>`;
    return schemes.some((scheme) => text !== scheme && text.startsWith(scheme))
      ? `<a href="${text}"${attributes}>${text}</a>`
      : text;
  };
  return escape(value).text.replace(new RegExp(`[^${SPACES}]+`, 'g'), (word) => {
    const [before, core, after] = peel(word);
    return before + link(core) + after;
  });
}
