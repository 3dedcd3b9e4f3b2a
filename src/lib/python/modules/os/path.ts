import { className } from '../../attributes';
import { Tuple } from '../../builtins/tuple';
import { Module } from '../../callable';
import { NotSimulated, typeError, valueError } from '../../errors';
import { normalizeKnown } from '../../files/file-system';
import { namesIn, splitExtension } from '../../files/path-text';
import { UNKNOWN_ROOT, UNKNOWN_ROOT_REASON } from '../../files/unknown-places';
import { isPython36 } from '../../runtime';
import { func, property } from '../../type';
import type { Value } from '../../value';
import { chargedByCharacter } from '../arguments';
import { expandVariables, readVariable } from './environ';
import { fileSystem, findPathText, folderOf, joinParts, nameOf, pathText, pathValue } from './path-values';

function joinPaths(first: Value, rest: Value[]): Value {
  pathText(first);
  const odd = rest.find((part) => findPathText(part) === undefined);
  const expected = isPython36() ? 'str or bytes' : 'str, bytes, or os.PathLike object';
  if (odd !== undefined) throw typeError(`join() argument must be ${expected}, not '${className(odd)}'`);
  return pathValue(joinParts([first, ...rest]));
}

function relativePath(path: string, start: string): string {
  if (path === '') throw valueError('no path specified');
  const [names, startNames] = [path, start].map((one) => namesIn(fileSystem().absolute(one)));
  let shared = 0;
  while (shared < names.length && names[shared] === startNames[shared]) shared++;
  if (shared === 0 && `/${startNames[0]}` === UNKNOWN_ROOT) throw new NotSimulated(UNKNOWN_ROOT_REASON);
  return [...startNames.slice(shared).map(() => '..'), ...names.slice(shared)].join('/') || '.';
}

export function expandUser(path: string): string {
  if (!path.startsWith('~')) return path;
  const home = /^~(\/|$)/.test(path) ? readVariable('HOME') : undefined;
  if (home === undefined) throw new NotSimulated("a user's home folder; set HOME under Environment");
  return (home.replace(/(?<!\/)\/+$/, '') + path.slice(1)).replace(/^$/, '/');
}

const ofPath = (name: string, doc: string, run: (path: string) => Value) =>
  func(`def ${name}(p)`, doc, (path) => run(chargedByCharacter(pathText(path))));

const toPath = (name: string, doc: string, run: (path: string) => string) =>
  ofPath(name, doc, (path) => pathValue(run(path)));

export const PATH_CONSTANTS = Object.entries({ sep: '/', pathsep: ':', curdir: '.', pardir: '..', extsep: '.' }).map(
  ([name, text]) => property(name, `'${text}'`, () => text),
);

export const pathModule = new Module('posixpath', () => [
  ...PATH_CONSTANTS,
  func('def join(a, *p)', 'Parts joined by slashes.', joinPaths),
  toPath('basename', 'The last part.', nameOf),
  toPath('dirname', 'All but the last part.', folderOf),
  ofPath('split', 'The folder and the last part.', (path) => new Tuple([folderOf(path), nameOf(path)].map(pathValue))),
  ofPath(
    'splitext',
    'The path without its extension, and the extension.',
    (path) => new Tuple(splitExtension(path).map(pathValue)),
  ),
  toPath('normpath', 'Without dots and doubled slashes.', normalizeKnown),
  toPath('normcase', 'The path itself.', (path) => path),
  ofPath('isabs', 'Whether it starts at the root.', (path) => path.startsWith('/')),
  ...['abspath', 'realpath'].map((name) => toPath(name, 'As an absolute path.', (path) => fileSystem().absolute(path))),
  func('def relpath(path, start=None)', 'The way to it from a folder.', (path, start) =>
    pathValue(relativePath(pathText(path), pathText(start ?? '.'))),
  ),
  toPath('expanduser', 'With HOME in place of ~.', expandUser),
  toPath('expandvars', 'With values in place of $NAME and ${NAME}.', expandVariables),
  ofPath('exists', 'Whether a file or folder is there.', (path) => fileSystem().kindOf(path) !== undefined),
  ofPath('isfile', 'Whether a file is there.', (path) => fileSystem().kindOf(path) === 'file'),
  ofPath('isdir', 'Whether a folder is there.', (path) => fileSystem().kindOf(path) === 'folder'),
]);
