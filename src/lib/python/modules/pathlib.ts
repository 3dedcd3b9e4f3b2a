import { allocateItems, charge } from '../budget';
import { PyIterator } from '../builtins/iterator';
import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { compareItems, taggedKey, truthy } from '../compare';
import { indexError, NotSimulated, valueError } from '../errors';
import { join, namesIn, rootOf } from '../files/path-text';
import { knownText, shownPath } from '../files/unknown-places';
import { libraryClass } from '../interpreter/builtin-classes';
import { toIndex } from '../numbers';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import { PyObject, type BinaryOperator, type Value } from '../value';
import { findPaths } from './glob';
import { OPEN_PARAMETERS, openFile } from './io';
import { listFolder } from './os';
import { expandUser } from './os/path';
import { fileSystem, findPathText, folderOf, joinParts, nameOf, PathLike, pathText, pathValue } from './os/path-values';

class Path extends PathLike {
  readonly root: string;
  readonly names: string[];

  constructor(
    readonly type: PyType,
    text: string,
  ) {
    super();
    this.root = rootOf(text);
    this.names = namesIn(text);
    charge(this.names.length);
    allocateItems(this.names.length + 4);
  }

  get text(): string {
    return this.root + this.names.join('/') || '.';
  }

  get parts(): string[] {
    return this.root ? [this.root, ...this.names] : this.names;
  }

  get name(): string {
    return this.names.length === 0 ? '' : nameOf(this.text);
  }

  get suffix(): string {
    return /(?<=.)\.[^.]+$/.exec(this.names.at(-1) ?? '')?.[0] ?? '';
  }

  get stem(): string {
    return this.name.slice(0, this.name.length - this.suffix.length);
  }

  get parent(): Path {
    return this.at(folderOf(this.text));
  }

  at(...parts: string[]): Path {
    return new Path(this.type, join(...parts));
  }

  joined(parts: Value[]): Path {
    return this.at(joinParts([this, ...parts]));
  }

  str(): string {
    // Text from Airflow's home can still lead to a file, and a pasted file's name cannot.
    const value = pathValue(this.text);
    return typeof value === 'string' ? value : knownText(this.text);
  }

  repr(): string {
    return `${this.type.facts.name}(${repr(knownText(this.text))})`;
  }

  hash() {
    return taggedKey('path', this.text);
  }

  equals(other: Value) {
    return other instanceof Path && this.text === other.text;
  }

  compare(other: Value) {
    return other instanceof Path ? compareItems(this.parts, other.parts) : undefined;
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean) {
    const text = operator === '/' ? findPathText(other) : undefined;
    if (text === undefined) return undefined;
    return reflected ? this.at(text, this.text) : this.at(this.text, text);
  }

  withName(name: string): Path {
    if (!this.name || !/^[^/]+$/.test(name) || name === '.')
      throw new NotSimulated(`the name ${repr(name)} for this path`);
    return this.at(this.parent.text, name);
  }

  /** The rest of the path after a folder, if it is in that folder. */
  within(folder: Path): Path | undefined {
    const isInside = this.root === folder.root && folder.names.every((name, index) => name === this.names[index]);
    if (isInside) return this.at(this.names.slice(folder.names.length).join('/'));
    // A folder that is written out may well be the one whose place is not known.
    if (this.root && folder.root && this.names[0] !== folder.names[0]) knownText(this.text + folder.text);
    return undefined;
  }

  glob(pattern: string): Value {
    if (
      pattern === '' ||
      pattern.startsWith('/') ||
      namesIn(pattern).some((name) => name !== '**' && /\*\*/.test(name))
    )
      throw new NotSimulated(`the pattern ${repr(pattern)}`);
    // A last `**` matches only folders.
    const paths = findPaths(pattern.replace(/\*\*$/, '**/'), { from: this.text, isRecursive: true, seesHidden: true });
    const itself = namesIn(pattern).every((name) => name === '**') ? [''] : [];
    return new PyIterator([...new Set([...itself, ...paths])].map((path) => this.at(this.text, path)));
  }
}

/** `Path.parents`, each of which is found only when it is asked for, since the last may not be known. */
class Parents extends PyObject {
  readonly type = defineType('_PathParents');

  constructor(private readonly path: Path) {
    super();
  }

  *iter(): Generator<Path> {
    for (let { path } = this; path.names.length > 0;) yield (path = path.parent);
  }

  len() {
    return [...this.iter()].length;
  }

  item(key: Value): Value {
    const index = toIndex(key);
    let count = index < 0 && !isPython36() ? index + this.len() : index;
    for (const parent of this.iter()) if (count-- === 0) return parent;
    throw indexError(String(index));
  }
}

function relativeTo(self: Path, parts: Value[]): Path {
  const folder = self.at('').joined(parts);
  const rest = self.within(folder);
  if (rest) return rest;
  const problem = isPython36() ? 'does not start with' : 'is not in the subpath of';
  throw valueError(`${repr(shownPath(self.text))} ${problem} ${repr(shownPath(folder.text))}`);
}

function partsOf({ parts, root }: Path): Value {
  // How many parts there are depends on the place of Airflow's home.
  knownText(root + parts[1]);
  return new Tuple(parts.map(pathValue));
}

const pureMembers = (): Member<Path>[] => [
  property('name', 'The last part.', (self) => pathValue(self.name)),
  property('suffix', 'The last extension.', (self) => self.suffix),
  property('suffixes', 'Every extension.', (self) => {
    const name = knownText(self.name).replace(/^\.+/, '');
    return self.suffix ? [...(name.match(/\.[^.]*/g) ?? [])] : [];
  }),
  property('stem', 'The name without its last extension.', (self) => pathValue(self.stem)),
  property('parent', 'The folder that holds it.', (self) => self.parent),
  property('parents', 'The folders above it, the nearest first.', (self) => new Parents(self)),
  property('parts', 'Its parts.', partsOf),
  ...['root', 'anchor'].map((name) => property<Path>(name, 'The leading slash, if it has one.', (self) => self.root)),
  method('def joinpath(self, *pathsegments)', 'With more parts.', (self, parts: Value[]) => self.joined(parts)),
  ...['as_posix', '__fspath__', '__str__'].map((name) =>
    method<Path>(`def ${name}(self)`, 'As text.', (self) => pathValue(self.text)),
  ),
  method('def is_absolute(self)', 'Whether it starts at the root.', (self) => self.root !== ''),
  method('def with_name(self, name: str)', 'With another name.', (self, name: string) => self.withName(name)),
  method('def with_stem(self, stem: str)', 'With another stem.', (self, stem: string) =>
    self.withName(stem + self.suffix),
  ),
  method('def with_suffix(self, suffix: str)', 'With another extension.', (self, suffix: string) => {
    if (!/^(\.[^/]+)?$/.test(suffix)) throw valueError(`Invalid suffix ${repr(suffix)}`);
    return self.withName(self.stem + suffix);
  }),
  method('def relative_to(self, *other)', 'The rest of the path after a folder.', relativeTo),
  method(
    'def is_relative_to(self, other)',
    'Whether it is in a folder.',
    (self, other) => self.within(self.at(pathText(other))) !== undefined,
  ),
];

const readAll = (path: Path, mode: string, encoding: string | null) => openFile(path.text, mode, encoding).read(-1);

const concreteMembers = (): Member<Path>[] => [
  ...pureMembers(),
  func('def cwd()', "The working directory, which is Airflow's home.", () => new Path(concreteType, fileSystem().home)),
  func('def home()', "The user's home folder.", () => new Path(concreteType, expandUser('~'))),
  method('def expanduser(self)', 'With HOME in place of ~.', (self) => self.at(expandUser(self.text))),
  method('def absolute(self)', 'As an absolute path.', (self) => self.at(fileSystem().home, self.text)),
  method('def resolve(self, strict=False)', 'As an absolute path without dots.', (self, isStrict) => {
    if (truthy(isStrict) && !fileSystem().kindOf(self.text))
      throw new NotSimulated('resolving a missing file strictly');
    return self.at(fileSystem().absolute(self.text));
  }),
  method('def exists(self)', 'Whether a file or folder is there.', (self) => !!fileSystem().kindOf(self.text)),
  method('def is_file(self)', 'Whether a file is there.', (self) => fileSystem().kindOf(self.text) === 'file'),
  method('def is_dir(self)', 'Whether a folder is there.', (self) => fileSystem().kindOf(self.text) === 'folder'),
  method(
    `def open(self, ${OPEN_PARAMETERS})`,
    'The file, for reading.',
    (self, mode: string, _buffering, encoding: string | null, _errors, newline: string | null) =>
      openFile(self.text, mode, encoding, newline),
  ),
  method(
    'def read_text(self, encoding: str = None, errors=None)',
    "The file's text.",
    (self, encoding: string | null) => readAll(self, 'r', encoding),
  ),
  ...['write_text', 'write_bytes', 'touch', 'mkdir', 'unlink'].map((name) =>
    method<Path>(`def ${name}(self, *args, **kwargs)`, 'Not simulated.', (self) => fileSystem().refuseWrite(self.text)),
  ),
  method('def read_bytes(self)', "The file's bytes.", (self) => readAll(self, 'rb', null)),
  method(
    'def iterdir(self)',
    'The paths in the folder.',
    (self) => new PyIterator(listFolder(self.text).map((name) => self.at(self.text, name))),
  ),
  method('def glob(self, pattern: str)', 'The paths that a pattern matches.', (self, pattern: string) =>
    self.glob(pattern),
  ),
  method('def rglob(self, pattern: str)', 'The paths that a pattern matches at any depth.', (self, pattern: string) =>
    self.glob(`**/${pattern}`),
  ),
];

const concreteType: PyType = defineType('PosixPath', concreteMembers);
const pureType = defineType('PurePosixPath', pureMembers);

const pathClass = (name: string, type: PyType) =>
  libraryClass(
    type,
    `def ${name}(*args)`,
    'A path.',
    (parts: Value[]) => new Path(type, '').joined(parts),
    /^(cwd|home)$/,
  );

export const pathlibModule = new Module('pathlib', () => [
  ...['Path', 'PosixPath'].map((name) => pathClass(name, concreteType)),
  ...['PurePath', 'PurePosixPath'].map((name) => pathClass(name, pureType)),
]);
