import { findAttribute, hasRealAttribute } from '../attributes';
import { Module } from '../callable';
import { attempt, PyError } from '../errors';
import { findLibraryModule } from '../modules';
import { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import type { Value } from '../value';
import { libraryException } from './exceptions';
import { guarded } from './expressions';
import { UserModule } from './module';
import { session } from './session';
import { isComma, splitAt, type Node } from './syntax/tree';
import type { Statement, Unit } from './unit';

export const unknownImport = (path: string) => session().unknown(`${path}, which the playground does not have`, path);

const findModule = (path: string) => session().host.findModule(path) ?? findLibraryModule(path);
const importModule = (path: string) => findModule(path) ?? unknownImport(path);

function importName(path: string, name: string): Value {
  const module = importModule(path);
  const found = module instanceof Opaque ? undefined : (libraryException(module, name) ?? findAttribute(module, name));
  if (found !== undefined) return found;
  const submodule = findModule(`${path}.${name}`);
  if (submodule) return submodule;
  // A package may hold modules that have not been recorded.
  if (module instanceof Opaque || hasRealAttribute(module, '__path__')) return unknownImport(`${path}.${name}`);
  // Python goes on to give the module's path, which depends on the installation.
  throw new PyError('ImportError', `cannot import name '${name}'${isPython36() ? '' : ` from '${path}'`}`);
}

function compileStarImport(path: string): Statement {
  return (frame) => {
    const module = importModule(path);
    if (module instanceof UserModule) {
      for (const [name, value] of module.variables) if (!name.startsWith('_')) frame.set(name, value);
      return;
    }
    if (module instanceof Module)
      for (const name of module.type.members.keys())
        if (hasRealAttribute(module, name))
          frame.set(
            name,
            attempt(() => findAttribute(module, name)),
          );
    if (module instanceof Opaque) frame.module.addUnknownNames(unknownImport(`${path}.*`));
    else frame.module.unknownNames = unknownImport(`${path}.*`);
  };
}

export function compileImport(node: Node, unit: Unit): Statement {
  const namesAt = node.children.findIndex(({ name }) => name === 'import');
  const dotted = (nodes: Node[]) => nodes.map((part) => unit.textOf(part)).join('');
  const from = dotted(node.children.slice(1, namesAt));
  const listed = node.children.slice(namesAt + 1).filter(({ name }) => name !== '(' && name !== ')');
  if (listed[0].name === '*') return compileStarImport(from);

  const bindings = splitAt(listed, isComma).map((item) => {
    const [path, alias] = splitAt(item, ({ name }) => name === 'as').map(dotted);
    const name = alias ?? path.split('.')[0];
    unit.scope.bind(name);
    const load = () => {
      if (namesAt > 0) return importName(from, path);
      const module = importModule(path);
      return alias ? module : importModule(name);
    };
    return { name, value: guarded(load, node, unit) };
  });
  return (frame) => bindings.forEach(({ name, value }) => frame.set(name, value(frame)));
}
