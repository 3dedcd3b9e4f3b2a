import { PyIterator } from '../../builtins/iterator';
import { Tuple } from '../../builtins/tuple';
import { Module } from '../../callable';
import { truthy } from '../../compare';
import { inListingOrder } from '../../files/file-system';
import { join } from '../../files/path-text';
import { func, property } from '../../type';
import type { Value } from '../../value';
import { changesSettings } from '../changes-settings';
import { environ } from './environ';
import { PATH_CONSTANTS, pathModule } from './path';
import { fileSystem, pathText, pathValue, requireKind } from './path-values';

export function listFolder(path: string): string[] {
  requireKind(path, 'folder');
  const names = fileSystem().list(path);
  for (const name of names) fileSystem().noteExists(join(path, name));
  return inListingOrder(names);
}

function* walk(top: string, isTopDown: boolean): Generator<Value> {
  if (fileSystem().kindOf(top) !== 'folder') return;
  const folders: Value[] = [];
  const files: Value[] = [];
  for (const name of listFolder(top))
    (fileSystem().findKind(join(top, name)) === 'folder' ? folders : files).push(pathValue(name));
  const row = new Tuple([top, folders, files]);
  // The caller may take folders out of the list, to pass over them.
  if (isTopDown) yield row;
  for (const folder of folders) yield* walk(join(top, pathText(folder)), isTopDown);
  if (!isTopDown) yield row;
}

export const osModule = new Module('os', () => [
  ...PATH_CONSTANTS,
  property('path', 'Works on paths.', () => pathModule),
  property('name', 'The kind of system.', () => 'posix'),
  property('linesep', 'The end of a line.', () => '\n'),
  property('environ', 'The environment variables.', environ),
  func('def getenv(key, default=None)', 'An environment variable.', (name, fallback) =>
    environ().getOr(name, fallback),
  ),
  func('fspath(path)', 'A path as text.', (path) => pathValue(pathText(path))),
  changesSettings('os', 'chdir'),
  ...['mkdir', 'makedirs'].map((name) =>
    func(`def ${name}(name, *args, **kwargs)`, 'Not simulated.', (path) => fileSystem().refuseWrite(pathText(path))),
  ),
  func('getcwd()', "The working directory, which is Airflow's home.", () => fileSystem().home),
  func('listdir(path=None)', 'The names in a folder.', (path) => listFolder(pathText(path ?? '.')).map(pathValue)),
  func(
    'def walk(top, topdown=True, onerror=None, followlinks=False)',
    'Each folder below, with its folders and files.',
    (top, isTopDown) => new PyIterator(walk(pathText(top), truthy(isTopDown))),
  ),
]);
