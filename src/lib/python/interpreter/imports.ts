import { findAttribute, hasRealAttribute } from '../attributes';
import { Module } from '../callable';
import { attempt, PyError, unlessRaised } from '../errors';
import { shownPath } from '../files/unknown-places';
import { Opaque } from '../opaque';
import { str } from '../repr';
import { isPython36 } from '../runtime';
import { toList } from '../sequences';
import type { Value } from '../value';
import { libraryException } from './exceptions';
import { guarded } from './expressions';
import type { Frame } from './frame';
import { findModule, importModule, isWhollyKnown, resolveName, unknownImport } from './importer';
import { UserModule } from './module';
import { readAttribute } from './operations';
import { session } from './session';
import { isComma, splitAt, type Node } from './syntax/tree';
import type { Statement, Unit } from './unit';

export { unknownImport };

function cannotImport(name: string, path: string, module: Value): PyError {
  const problem = `cannot import name '${name}'`;
  if (isPython36()) return new PyError('ImportError', problem);
  // Python goes on to give the module's path, which for a library depends on the installation.
  if (!(module instanceof UserModule)) return new PyError('ImportError', `${problem} from '${path}'`);
  const source = module.isRunning
    ? `partially initialized module '${path}' (most likely due to a circular import)`
    : `'${path}'`;
  return new PyError('ImportError', `${problem} from ${source} (${shownPath(module.place!.path!)})`);
}

function importFromFile(module: UserModule, name: string): Value {
  const path = `${module.name}.${name}`;
  // A submodule comes before the names that an unknown `import *` may have brought.
  if (!module.variables.has(name) && module.place?.folders) {
    const submodule = findModule(path);
    if (submodule !== undefined) return submodule;
  }
  const found = unlessRaised(['AttributeError'], () => findAttribute(module, name));
  if (found !== undefined) return found;
  if (!isWhollyKnown(module)) return unknownImport(path);
  throw cannotImport(name, module.name, module);
}

function importName(path: string, name: string): Value {
  const module = importModule(path);
  if (module instanceof UserModule) return importFromFile(module, name);
  if (module instanceof Opaque && !module.path) return module;
  const found = module instanceof Opaque ? undefined : (libraryException(module, name) ?? findAttribute(module, name));
  if (found !== undefined) return found;
  const submodule = findModule(`${path}.${name}`);
  if (submodule) return submodule;
  // A package may hold modules that have not been recorded.
  if (module instanceof Opaque || hasRealAttribute(module, '__path__')) return unknownImport(`${path}.${name}`);
  throw cannotImport(name, path, module);
}

function importAllOfFile(module: UserModule, frame: Frame): void {
  const listed = session().known(module.variables.get('__all__') ?? null);
  const isListed = listed !== null && !(listed instanceof Opaque);
  const names = isListed ? toList(listed).map(str) : [...module.variables.keys()].filter((name) => name[0] !== '_');
  const unknown = listed instanceof Opaque ? listed : module.frame.unknownNames;
  if (unknown && !isListed) frame.module.addUnknownNames(unknown);
  for (const name of names) {
    if (!module.variables.has(name) && module.place?.folders) findModule(`${module.name}.${name}`);
    session().apart(() => frame.set(name, readAttribute(module, name)));
  }
}

function importAll(path: string, frame: Frame): void {
  const module = importModule(path);
  if (module instanceof UserModule) return importAllOfFile(module, frame);
  if (module instanceof Module)
    for (const name of module.type.members.keys())
      if (hasRealAttribute(module, name))
        frame.set(name, attempt(() => findAttribute(module, name)) ?? unknownImport(`${path}.${name}`));
  if (module instanceof Opaque) frame.module.addUnknownNames(unknownImport(`${path}.*`));
  else frame.module.unknownNames = unknownImport(`${path}.*`);
}

export function compileImport(node: Node, unit: Unit): Statement {
  const namesAt = node.children.findIndex(({ name }) => name === 'import');
  const dotted = (nodes: Node[]) => nodes.map((part) => unit.textOf(part)).join('');
  const from = dotted(node.children.slice(1, namesAt));
  const sourceIn = (frame: Frame) => resolveName(from, str(frame.module.variables.get('__package__') ?? ''));
  const listed = node.children.slice(namesAt + 1).filter(({ name }) => name !== '(' && name !== ')');
  if (listed[0].name === '*') {
    const run = guarded((frame) => (importAll(sourceIn(frame), frame), null), node, unit);
    return (frame) => {
      const result = run(frame);
      if (result instanceof Opaque) frame.module.addUnknownNames(result);
    };
  }

  const bindings = splitAt(listed, isComma).map((item) => {
    const [path, alias] = splitAt(item, ({ name }) => name === 'as').map(dotted);
    const name = alias ?? path.split('.')[0];
    unit.scope.bind(name);
    const load = (frame: Frame) => {
      if (namesAt > 0) return importName(sourceIn(frame), path);
      const module = importModule(path);
      return alias ? module : importModule(name);
    };
    return { name, value: guarded(load, node, unit) };
  });
  return (frame) => bindings.forEach(({ name, value }) => session().apart(() => frame.set(name, value(frame))));
}
