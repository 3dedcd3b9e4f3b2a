import { charge } from '../budget';
import { PyIterator } from '../builtins/iterator';
import { Module } from '../callable';
import { truthy } from '../compare';
import { NotSimulated } from '../errors';
import { inListingOrder } from '../files/file-system';
import { join, namesIn } from '../files/path-text';
import { knownText, UNKNOWN_STEM, UNKNOWN_STEM_REASON } from '../files/unknown-places';
import { toList } from '../sequences';
import { func } from '../type';
import type { Value } from '../value';
import { fileSystem, pathText } from './os/path-values';

const hasWildcard = (pattern: string) => /[*?[]/.test(pattern);

/** A test of one character, or `*`. */
type Step = '*' | ((character: string) => boolean);

function stepOf(token: string): Step {
  if (token === '*') return token;
  if (token === '?') return () => true;
  if (!/^\[./s.test(token)) return (character) => character === token;
  const isNegated = token[1] === '!';
  const ranges = Array.from(token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu));
  return (character) => isNegated !== ranges.some(([, low, high = low]) => low <= character && character <= high);
}

/** `fnmatch`'s test of a name. It goes back only to the last `*`, which is enough. */
function matcher(pattern: string): (name: string) => boolean {
  charge(pattern.length * pattern.split('[').length);
  const steps = Array.from(pattern.matchAll(/\[(?:![^]|[^!])[^\]]*\]|[^]/gu), ([token]) => stepOf(token));
  return (name) => {
    const characters = [...name];
    let star: { step: number; at: number } | undefined;
    let step = 0;
    for (let at = 0; at < characters.length;) {
      charge();
      const test = steps[step];
      if (test === '*') star = { step: ++step, at };
      else if (test?.(characters[at])) {
        step++;
        at++;
      } else if (star) {
        step = star.step;
        at = ++star.at;
      } else return false;
    }
    return steps.slice(step).every((test) => test === '*');
  };
}

interface GlobRules {
  /** Whether `**` stands for any number of folders. */
  isRecursive: boolean;
  /** Whether a wildcard matches a leading dot. */
  seesHidden: boolean;
  /** The folder that a relative pattern starts in, which the results leave out. */
  from: string;
}

function* expand(path: string, parts: string[], rules: GlobRules): Generator<string> {
  const place = join(rules.from, path) || '.';
  const kind = fileSystem().findKind(place);
  if (parts.length === 0 && kind && path) yield path;
  if (parts.length === 0 || kind !== 'folder') return;
  const [part, ...rest] = parts;
  if (!hasWildcard(part)) return yield* expand(join(path, part), rest, rules);
  const names = fileSystem()
    .list(place)
    .filter((name) => rules.seesHidden || part.startsWith('.') || !name.startsWith('.'));
  if (names.includes(`${UNKNOWN_STEM}.py`) && rest.length === 0 && /[*?\]y]$/.test(part))
    throw new NotSimulated(UNKNOWN_STEM_REASON);
  if (part !== '**' || !rules.isRecursive) {
    for (const name of names.filter(matcher(part))) yield* expand(join(path, name), rest, rules);
    return;
  }
  if (rest.length > 0) yield* expand(path, rest, rules);
  else if (path) yield join(path, '');
  for (const name of names) yield* below(join(path, name), parts, rules);
}

/** What `**` matches at and below one name in its folder. */
function* below(path: string, parts: string[], rules: GlobRules): Generator<string> {
  if (parts.length > 1) return yield* expand(path, parts, rules);
  yield path;
  for (const found of expand(path, parts, rules)) if (found !== join(path, '')) yield found;
}

/** The paths that a pattern matches. One that ends in a slash matches only folders. */
export function findPaths(pattern: string, rules: GlobRules): string[] {
  const parts = [...namesIn(pattern), ...(pattern.endsWith('/') ? [''] : [])];
  const wildcard = pattern.search(/[*?[]/);
  // What comes before the first wildcard is kept as it is written.
  const start = wildcard < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf('/', wildcard) + 1);
  const rest = wildcard < 0 ? [] : parts.slice(namesIn(start).length);
  const paths = [...expand(start, rest, rules)];
  if (paths.length === 0 && !fileSystem().isComplete(join(rules.from, start)))
    fileSystem().requireComplete(join(rules.from, pattern), 'file');
  for (const path of paths) fileSystem().noteExists(join(rules.from, path));
  return inListingOrder(paths);
}

const globOf = (pattern: Value, root: Value, isRecursive: Value, seesHidden: Value) =>
  findPaths(pathText(pattern), {
    from: pathText(root ?? ''),
    isRecursive: truthy(isRecursive),
    seesHidden: truthy(seesHidden),
  });

const PARAMETERS = 'pathname, *, root_dir=None, recursive=False, include_hidden=False';

export const globModule = new Module('glob', () => [
  func(`def glob(${PARAMETERS})`, 'The paths that a pattern matches.', globOf),
  func(
    `def iglob(${PARAMETERS})`,
    'The paths that a pattern matches, one by one.',
    (...args) => new PyIterator(globOf(...(args as Parameters<typeof globOf>))),
  ),
  func('def escape(pathname: str)', 'A path as a pattern.', (path: string) => path.replace(/[*?[]/g, '[$&]')),
]);

export const fnmatchModule = new Module('fnmatch', () => [
  ...['fnmatch', 'fnmatchcase'].map((name) =>
    func(`def ${name}(name, pat)`, 'Whether a name matches a pattern.', (text, pattern) =>
      matcher(pathText(pattern))(knownText(pathText(text))),
    ),
  ),
  func('def filter(names, pat)', 'The names that match a pattern.', (names, pattern) => {
    const matches = matcher(pathText(pattern));
    return toList(names).filter((name) => matches(knownText(pathText(name))));
  }),
]);
