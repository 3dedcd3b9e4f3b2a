import { PyError } from '../../python/errors';
import { isPython36 } from '../../python/runtime';
import { own } from '../../scenario/scenario';
import type { AirflowVersion } from '../versions/releases';
import { coreFile, fileOf } from './files';

export const lacksModule = (version: AirflowVersion, path: string) =>
  Object.hasOwn(coreFile(version).missingModules, path);

export function offersOperators(version: AirflowVersion, module: string): boolean {
  const { classes, aliases, missingNames } = fileOf(version, module) ?? {};
  return Object.keys({ ...classes, ...aliases, ...missingNames }).some((path) => path.startsWith(`${module}.`));
}

/** Raises Python's error for a module that the version is known to lack. */
export function checkModuleExists(version: AirflowVersion, path: string): void {
  const { missingModules } = coreFile(version);
  const parts = path.split('.');
  const missing = parts
    .map((_, index) => parts.slice(0, index + 1).join('.'))
    .find((module) => lacksModule(version, module));
  if (missing) throw new PyError('ModuleNotFoundError', missingModules[missing] ?? `No module named '${missing}'`);
}

/** Python goes on to give the module's path, which depends on the installation. */
export const cannotImport = (module: string, name: string) =>
  new PyError('ImportError', `cannot import name '${name}'${isPython36() ? '' : ` from '${module}'`}`);

/** Raises Python's error for a name that the version's module is known to lack. */
export function checkNameExists(version: AirflowVersion, module: string, name: string): void {
  const message = own(fileOf(version, module)?.missingNames ?? {}, `${module}.${name}`);
  if (message === null) throw cannotImport(module, name);
  if (message !== undefined) throw new PyError('ImportError', message);
}
