import { Module } from '../callable';
import { typeError, valueError } from '../errors';
import { importModule, resolveName, unknownImport } from '../interpreter/importer';
import { repr } from '../repr';
import { func, property } from '../type';

function importByName(name: string, packageName: string | null) {
  if (name === '') throw valueError('Empty module name');
  if (name.startsWith('.') && !packageName)
    throw typeError(`the 'package' argument is required to perform a relative import for ${repr(name)}`);
  return importModule(resolveName(name, packageName ?? ''));
}

export const importlibModule = new Module('importlib', () => [
  func('def import_module(name: str, package: str = None)', 'A module by its name.', importByName),
  func('def invalidate_caches()', 'Does nothing, since the files do not change.', () => null),
  property('util', 'Not simulated.', () => unknownImport('importlib.util')),
]);
