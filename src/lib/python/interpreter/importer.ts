import { charge, COSTS, nested } from '../budget';
import { attempt, LimitExceeded, NotSimulated, PyError } from '../errors';
import type { TextFile } from '../files/file-tree';
import { join, split } from '../files/path-text';
import { findLibraryModule } from '../modules';
import { fileSystem, pathText } from '../modules/os/path-values';
import { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import { TrackedMap } from '../tracked';
import type { Value } from '../value';
import { perSession } from './host';
import { UserModule } from './module';
import { session } from './session';
import { isWellKnown } from './unknown-calls';
import { PossiblyUnbound } from './variables';

// Python's import system over the user's files. What they lack may be installed, so it is opaque and no error.

/** `sys.modules`, for the user's own. */
export const loadedModules = perSession(() => new TrackedMap<string, Value>());

export const sysModule = perSession(() => {
  const module = new UserModule('sys');
  module.variables.set('path', session().host.importRoots());
  module.frame.unknownNames = new Opaque('this part of sys, which depends on the installation');
  return module;
});

export const unknownImport = (path: string) =>
  session().unknown(
    `${path}, which the playground does not have; add its file if it is yours, or write a value in its place`,
    path,
  );

/** The folders in `sys.path` or a `__path__`, less those that are not known. */
function foldersIn(list: Value | undefined): string[] {
  return Array.isArray(list) ? list.flatMap((entry) => attempt(() => pathText(entry)) ?? []) : [];
}

function searchPath(): string[] {
  const path = session().known(sysModule().variables.get('path') ?? null);
  return Array.isArray(path) ? foldersIn(path) : session().host.importRoots();
}

/** Where a module is: in a file, in the folders of a package, or both. */
export interface ModulePlace {
  path?: string;
  file?: TextFile;
  folders?: string[];
  /** Whether what it lacks may be in an installed module of the same name. */
  mayBeShadowed?: boolean;
}

function locate(name: string, folders: string[]): ModulePlace | undefined {
  const files = fileSystem();
  const portions: string[] = [];
  for (const folder of folders) {
    const stem = attempt(() => files.absolute(join(folder, name)));
    if (stem === undefined) continue;
    const isFolder = files.findKind(stem) === 'folder';
    const initializer = isFolder && files.find(`${stem}/__init__.py`);
    if (initializer) return { path: `${stem}/__init__.py`, file: initializer, folders: [stem] };
    const file = files.find(`${stem}.py`);
    if (file) return { path: `${stem}.py`, file };
    if (isFolder && files.holdsPython(stem)) portions.push(stem);
  }
  return portions.length > 0 ? { folders: portions } : undefined;
}

/** Runs a module. As in Python, it can be imported while it runs, and not after it has raised. */
export function loadModule(name: string, place: ModulePlace): UserModule {
  charge(COSTS.task);
  const modules = loadedModules();
  try {
    const module = new UserModule(name, place);
    modules.set(name, module);
    nested(() => module.run());
    return module;
  } catch (error) {
    // What is not simulated stays so, and must not do the first half of its work again.
    const isRefused = error instanceof NotSimulated && !(error instanceof LimitExceeded);
    if (isRefused) modules.set(name, new Opaque(error.message));
    else modules.delete(name);
    throw error;
  }
}

const splitName = (path: string) => [path.slice(0, Math.max(path.lastIndexOf('.'), 0)), path.split('.').at(-1)!];

/**
 * The folder of the files, as the package that they import themselves by. Nothing tells its name, so it answers to any
 * under which one of its own modules is asked for.
 */
function ownPackage(name: string, child: string): UserModule | undefined {
  const folder = fileSystem().pathOf('');
  const path = join(folder, '__init__.py');
  const isPackage = fileSystem().findKind(path) === 'file';
  if (!(isPackage || (name === 'dags' && fileSystem().isNameless(folder))) || !locate(child, [folder]))
    return undefined;
  return loadModule(name, { folders: [folder], ...(isPackage && { path, file: fileSystem().find(path) }) });
}

function findSubmodule(path: string): Value | undefined {
  const [parentName, name] = splitName(path);
  const parent = findModule(parentName) ?? (parentName.includes('.') ? undefined : ownPackage(parentName, name));
  if (!(parent instanceof UserModule) || parent === sysModule()) return undefined;
  const loaded = loadedModules().get(path);
  // It may have been imported first in a branch that is not certain to run.
  if (loaded && parent.variables.peek(name) instanceof PossiblyUnbound) parent.variables.set(name, loaded);
  if (loaded) return loaded;
  const place = locate(name, foldersIn(parent.variables.get('__path__')));
  const module = place && loadModule(path, place);
  if (module) parent.variables.set(name, module);
  return module;
}

/** The outermost package that the DAG file lies in, such as `src/company`, which its project installs. */
function enclosingPackage(name: string): ModulePlace | undefined {
  const files = fileSystem();
  const folders = files.enclosingFolders;
  if (!folders.some((folder) => split(folder)[1] === name)) return undefined;
  const index = folders.findLastIndex((folder) => files.findKind(join(folder, '__init__.py')));
  return split(folders[index] ?? '')[1] === name ? locate(name, folders.slice(index + 1, index + 2)) : undefined;
}

/** An installed package comes first, as the real `pandas` does before a `plugins/pandas` of helpers for it. */
const mayBeShadowed = (name: string) =>
  isWellKnown(name) || ['dags', 'plugins'].some((folder) => loadedModules().has(`${folder}.${name}`));

/** A module by its whole name. Airflow puts the user's folders after all that is installed. */
export function findModule(path: string): Value | undefined {
  charge(path.length);
  const known = path === 'sys' ? sysModule() : (session().host.findModule(path) ?? findLibraryModule(path));
  if (known !== undefined) return known;
  if (path.includes('.')) return nested(() => findSubmodule(path));
  if (loadedModules().has(path)) return loadedModules().get(path);
  const place = locate(path, searchPath()) ?? enclosingPackage(path);
  return place && loadModule(path, { ...place, mayBeShadowed: mayBeShadowed(path) });
}

/** Whether a module is one of the user's, and can have no submodule other than those among the files. */
export function isWhollyKnown(module: Value | undefined): module is UserModule {
  if (!(module instanceof UserModule) || !module.place?.file || module.place.mayBeShadowed) return false;
  return (module.place.folders ?? []).every((folder) => fileSystem().isComplete(folder));
}

export function importModule(path: string): Value {
  const module = findModule(path);
  if (module !== undefined) return module;
  const names = path.split('.');
  let count = 0;
  while (count < names.length && loadedModules().has(names.slice(0, count + 1).join('.'))) count++;
  const holder = loadedModules().get(names.slice(0, count).join('.'));
  if (!isWhollyKnown(holder)) return unknownImport(path);
  const cause = holder.place!.folders ? '' : `; '${holder.name}' is not a package`;
  throw new PyError('ModuleNotFoundError', `No module named '${names.slice(0, count + 1).join('.')}'${cause}`);
}

/** The whole name of a module such as `..sibling`, written in a package. */
export function resolveName(name: string, packageName: string): string {
  const rest = name.replace(/^\.+/, '');
  const level = name.length - rest.length;
  if (level === 0) return name;
  if (packageName === '') throw new PyError('ImportError', 'attempted relative import with no known parent package');
  const names = packageName.split('.');
  if (level > names.length)
    throw new PyError(
      isPython36() ? 'ValueError' : 'ImportError',
      'attempted relative import beyond top-level package',
    );
  return [...names.slice(0, names.length - level + 1), rest].filter(Boolean).join('.');
}
