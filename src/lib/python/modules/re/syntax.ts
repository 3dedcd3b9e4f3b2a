import { NotSimulated } from '../../errors';
import { repr } from '../../repr';
import { SPACES } from '../../text/code-points';

export const FLAGS = { IGNORECASE: 2, MULTILINE: 8, DOTALL: 16, UNICODE: 32, VERBOSE: 64, ASCII: 256 };
const INLINE_FLAGS: Record<string, number> = { i: 2, m: 8, s: 16, u: 32, x: 64, a: 256 };
const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', b: '\b' };

export interface Translation {
  /** For JavaScript's `v` mode. Group n is named `gn`, so that other groups can be put around it. */
  source: string;
  flags: number;
  groupCount: number;
  names: Map<string, number>;
  /** Whether it may prefer an empty match to a longer one at the same place. */
  canBacktrackFromEmpty: boolean;
}

const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|0[0-7]{0,2}|[1-9]\d?|[^])`;
const CLASS = String.raw`\[\^?\]?(?:${ESCAPE}|[^\]\\])*\]`;
const GROUP = String.raw`\(\?#[^)]*\)|\(\?P=\w+\)|\((?:\?(?:P<\w+>|<?[=!]|:))?`;
const QUANTIFIER = String.raw`(?:[*+?]|\{(?:\d+|\d*,\d*)\})\??`;
const TOKEN = new RegExp(`${ESCAPE}|${CLASS}|${GROUP}|${QUANTIFIER}|[^]`, 'uy');
const CLASS_ITEM = new RegExp(`(${ESCAPE}|[^])(?:-(${ESCAPE}|[^]))?`, 'gu');

const literal = (character: string) => `\\u{${character.codePointAt(0)!.toString(16)}}`;

/** Writes a Python pattern for JavaScript's engine, and refuses what the two would treat differently. */
export function translatePattern(pattern: string, givenFlags: number): Translation {
  const refuse = () =>
    new NotSimulated(`the regular expression ${repr(pattern)}, which is invalid or uses rare syntax`);
  const [inline, letters] = /^(?:\(\?([aimsux]+)\))?/.exec(pattern)!;
  const flags = [...(letters ?? '')].reduce((all, letter) => all | INLINE_FLAGS[letter], givenFlags);
  const isAscii = flags & FLAGS.ASCII;
  const word = isAscii ? '[A-Za-z0-9_]' : '[\\p{L}\\p{N}_]';
  const sets: Record<string, string> = {
    d: isAscii ? '[0-9]' : '[\\p{Nd}]',
    w: word,
    s: isAscii ? '[\\t-\\r ]' : `[${SPACES}]`,
  };
  const edge = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`;
  const anchors: Record<string, string> = {
    '\\A': '^',
    '\\Z': '$',
    '\\b': `(?:${edge})`,
    '\\B': `(?!${edge}|^$)`,
    '^': flags & FLAGS.MULTILINE ? '(?<![^\\n])' : '^',
    $: flags & FLAGS.MULTILINE ? '(?![^\\n])' : '(?=\\n?$)',
    '.': flags & FLAGS.DOTALL ? '[\\s\\S]' : '[^\\n]',
  };

  function atom(token: string): string {
    if (token[0] !== '\\') return literal(token);
    const body = token.slice(1);
    if (/^[dws]$/i.test(body)) return sets[body] ?? `[^${sets[body.toLowerCase()]}]`;
    if (/^[xuU0]./.test(body) || body === '0')
      return `\\u{${(body[0] === '0' ? parseInt(body, 8) : parseInt(body.slice(1), 16)).toString(16)}}`;
    if (/^$|[A-Za-z\d]/.test(body) && !CONTROLS[body]) throw refuse();
    return literal(CONTROLS[body] ?? body);
  }

  const names = new Map<string, number>();
  /** For each open group: whether it holds captures, and whether some of its parts may be skipped. */
  const open = [{ captures: false, skips: false, isCapture: false }];
  let closed: (typeof open)[0] | undefined;
  let [source, groupCount, hasSkips, hasReferences, canBacktrackFromEmpty] = ['', 0, false, false, false];
  for (TOKEN.lastIndex = inline.length; TOKEN.lastIndex < pattern.length;) {
    const [token] = TOKEN.exec(pattern)!;
    const [group, justClosed] = [open.at(-1)!, closed];
    closed = undefined;
    if (flags & FLAGS.VERBOSE && token === '#') TOKEN.lastIndex = `${pattern}\n`.indexOf('\n', TOKEN.lastIndex);
    if ((flags & FLAGS.VERBOSE && /^[#\t-\r ]$/.test(token)) || token.startsWith('(?#')) closed = justClosed;
    else if (/^\\[1-9]|^\(\?P=/.test(token)) {
      const number = token[0] === '\\' ? Number(token.slice(1)) : names.get(token.slice(4, -1));
      if (!number || number > groupCount) throw refuse();
      [source, hasReferences] = [`${source}\\k<g${number}>`, true];
    } else if (token[0] === '(') {
      const isCapture = token === '(' || token.startsWith('(?P');
      if (isCapture) groupCount++;
      if (isCapture && token !== '(') names.set(token.slice(4, -1), groupCount);
      source += isCapture ? `(?<g${groupCount}>` : token;
      open.push({ captures: false, skips: false, isCapture });
    } else if (token === ')') {
      if (open.length === 1) throw refuse();
      closed = open.pop()!;
      open.at(-1)!.captures ||= closed.captures || closed.isCapture;
      open.at(-1)!.skips ||= closed.skips;
      source += token;
    } else if (token === '|' || /^[*+?]|^\{.+/.test(token)) {
      // Python keeps a group's text from an earlier turn of a repetition, where JavaScript forgets it.
      if (justClosed?.captures && justClosed.skips && /^[*+{]/.test(token)) throw refuse();
      const isOptional = /^[|*?]|^\{0?,/.test(token);
      group.skips ||= token === '|' || (isOptional && !!justClosed);
      hasSkips ||= group.skips;
      canBacktrackFromEmpty ||= token === '|' || /.\?$/.test(token);
      source += token.replace('{,', '{0,');
    } else if (token[0] === '[') {
      if (token.length < 3) throw refuse();
      const negation = token[1] === '^' ? '^' : '';
      const items = token
        .slice(1 + negation.length, -1)
        .replace(CLASS_ITEM, (_, first, last) => atom(first) + (last ? `-${atom(last)}` : ''));
      source += `[${negation}${items}]`;
    } else source += anchors[token] ?? atom(token);
  }
  // A reference to a group that took no part fails in Python and matches in JavaScript.
  if (hasReferences && hasSkips) throw refuse();
  try {
    new RegExp(source, 'v');
  } catch {
    throw refuse();
  }
  return { source, flags, groupCount, names, canBacktrackFromEmpty };
}
