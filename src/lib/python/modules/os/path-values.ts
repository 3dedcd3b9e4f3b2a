import { findAttribute, typeName } from '../../attributes';
import { charge, checkTextSize } from '../../budget';
import { Bytes } from '../../builtins/bytes';
import { call } from '../../callable';
import { NotSimulated, PyError, typeError } from '../../errors';
import { joinAll, split } from '../../files/path-text';
import {
  shownPath,
  UNKNOWN_ROOT,
  UNKNOWN_ROOT_REASON,
  UNKNOWN_STEM,
  UNKNOWN_STEM_REASON,
} from '../../files/unknown-places';
import { Instance } from '../../interpreter/instance';
import { session } from '../../interpreter/session';
import { Opaque } from '../../opaque';
import { repr } from '../../repr';
import { asString, PyObject, type Value } from '../../value';

export const fileSystem = () => session().host.fileSystem();

/** `os.PathLike` */
export abstract class PathLike extends PyObject {
  abstract get text(): string;
}

/** A path that holds a pasted file's name. Only functions of paths can look into it. */
class PastedPath extends Opaque {
  constructor(readonly text: string) {
    super(UNKNOWN_STEM_REASON);
  }
}

/** A path as Python code gets it. */
export const pathValue = (text: string): Value => (text.includes(UNKNOWN_STEM) ? new PastedPath(text) : text);

export function findPathText(value: Value): string | undefined {
  if (value instanceof PathLike || value instanceof PastedPath) return value.text;
  if (value instanceof Bytes) throw new NotSimulated('a path given as bytes');
  const own = value instanceof Instance ? findAttribute(value, '__fspath__') : undefined;
  return asString(own === undefined ? value : call(own, []));
}

/** `os.fspath` */
export function pathText(value: Value): string {
  const text = findPathText(value);
  if (text === undefined) throw typeError(`expected str, bytes or os.PathLike object, not ${typeName(value)}`);
  return text;
}

export function joinParts(parts: Value[]): string {
  const texts = parts.map(pathText);
  charge(texts.length * 4);
  checkTextSize(texts.reduce((length, text) => length + text.length, 0));
  return joinAll(texts);
}

export function folderOf(path: string): string {
  if (path === UNKNOWN_ROOT) throw new NotSimulated(UNKNOWN_ROOT_REASON);
  return split(path)[0];
}

export function nameOf(path: string): string {
  if (fileSystem().isNameless(path)) throw new NotSimulated("the name of the DAG's folder, or of one above it");
  return split(path)[1];
}

/** Requires a file or a folder at a path, as opening or listing it does. */
export function requireKind(path: string, wanted: 'file' | 'folder'): void {
  const kind = fileSystem().kindOf(path);
  if (!kind) throw new PyError('FileNotFoundError', `[Errno 2] No such file or directory: ${repr(shownPath(path))}`);
  if (kind !== wanted) throw new NotSimulated(`the error of taking the ${kind} ${shownPath(path)} for a ${wanted}`);
}
