import { className, typeName } from '../attributes';
import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { taggedKey } from '../compare';
import { NotSimulated, PyError, typeError } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { session } from '../interpreter/session';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import { asString, PyObject, type BinaryOperator, type Value } from '../value';

/** Stands for the absolute path of the folder that holds the user's files. */
export const DAG_FOLDER = 'dags';

export function pathText(value: Value): string {
  const text = value instanceof Path ? value.str() : asString(value);
  if (text === undefined) throw typeError(`expected str, bytes or os.PathLike object, not ${typeName(value)}`);
  return text;
}

const join = (parts: string[]) =>
  parts.reduce((path, part) => (part.startsWith('/') ? part : path + (/^$|\/$/.test(path) ? '' : '/') + part));

/** Exactly two leading slashes are kept, as POSIX asks. */
const rootOf = (path: string) => (/^\/\/(?!\/)/.test(path) ? '//' : path.startsWith('/') ? '/' : '');
const namesIn = (path: string) => path.split('/').filter((name) => name !== '' && name !== '.');

export function normalize(path: string): string {
  const names: string[] = [];
  for (const name of namesIn(path)) {
    if (name !== '..' || names.at(-1) === '..' || (names.length === 0 && !rootOf(path))) names.push(name);
    else names.pop();
  }
  return rootOf(path) + names.join('/') || '.';
}

function split(path: string): [string, string] {
  const at = path.lastIndexOf('/') + 1;
  let end = at;
  while (path[end - 1] === '/') end--;
  return [path.slice(0, end || at), path.slice(at)];
}

function splitExtension(path: string): [string, string] {
  const [name, dot] = [path.lastIndexOf('/') + 1, path.lastIndexOf('.')];
  return /[^.]/.test(path.slice(name, Math.max(dot, name))) ? [path.slice(0, dot), path.slice(dot)] : [path, ''];
}

/** Refuses what lies above the folder of the user's files, whose name and place are not known. */
function inKnownPlace(path: string, result: string): string {
  if (namesIn(path)[0] !== DAG_FOLDER || rootOf(path) || namesIn(normalize(result))[0] === DAG_FOLDER) return result;
  throw new NotSimulated('a folder above that of the DAG, which depends on the installation');
}

function absolute(path: string): string {
  if (rootOf(path) || namesIn(path)[0] === DAG_FOLDER) return inKnownPlace(path, normalize(path));
  throw new NotSimulated('the working directory, which depends on the installation');
}

export function readFile(path: string): string {
  const [folder, ...names] = namesIn(absolute(path));
  const text = folder === DAG_FOLDER ? session().host.readFile(names.join('/')) : undefined;
  if (text === undefined) throw new NotSimulated(`the file ${path}, which has not been added here`);
  return text.replace(/\r\n?/g, '\n');
}

class Path extends PyObject {
  readonly root: string;
  readonly names: string[];

  constructor(
    readonly type: PyType,
    text: string,
  ) {
    super();
    [this.root, this.names] = [rootOf(text), namesIn(text)];
  }

  get name() {
    return this.names.at(-1) ?? '';
  }

  get suffix() {
    return /(?<=.)\.[^.]+$/.exec(this.name)?.[0] ?? '';
  }

  get parent(): Path {
    return new Path(this.type, inKnownPlace(this.str(), this.root + this.names.slice(0, -1).join('/')));
  }

  joined = (parts: Value[]) => new Path(this.type, join(parts.map(pathText)));
  str = (): string => this.root + this.names.join('/') || '.';
  repr = (): string => `${this.type.facts.name}(${repr(this.str())})`;
  hash = () => taggedKey('path', this.str());
  equals = (other: Value): boolean => other instanceof Path && this.str() === other.str();

  binary(operator: BinaryOperator, other: Value, reflected: boolean) {
    if (operator !== '/' || (!(other instanceof Path) && asString(other) === undefined)) return undefined;
    return this.joined(reflected ? [other, this] : [this, other]);
  }

  withName(name: string): Path {
    if (!this.name || !/^[^/]+$/.test(name) || name === '.')
      throw new NotSimulated(`the name ${repr(name)} for this path`);
    return this.joined([this.parent, name]);
  }
}

const pathMembers = (): Member<Path>[] => [
  property('name', 'The last part.', (self) => self.name),
  property('suffix', 'The last extension.', (self) => self.suffix),
  property('suffixes', 'Every extension.', (self) =>
    self.suffix ? [...(self.name.replace(/^\.+/, '').match(/\.[^.]*/g) ?? [])] : [],
  ),
  property('stem', 'The name without its last extension.', (self) =>
    self.name.slice(0, self.name.length - self.suffix.length),
  ),
  property('parent', 'The folder that holds it.', (self) => self.parent),
  property('parts', 'Its parts.', (self) => new Tuple([...(self.root ? [self.root] : []), ...self.names])),
  method('def joinpath(self, *pathsegments)', 'With more parts.', (self, parts: Value[]) =>
    self.joined([self, ...parts]),
  ),
  method('def as_posix(self)', 'As text.', (self) => self.str()),
  method('def with_name(self, name: str)', 'With another name.', (self, name: string) => self.withName(name)),
  method('def with_suffix(self, suffix: str)', 'With another extension.', (self, suffix: string) => {
    if (!/^(\.[^/]+)?$/.test(suffix)) throw new PyError('ValueError', `Invalid suffix ${repr(suffix)}`);
    return self.withName(self.name.slice(0, self.name.length - self.suffix.length) + suffix);
  }),
  ...['resolve', 'absolute'].map((name) =>
    method<Path>(`def ${name}(self)`, 'As an absolute path.', (self) => self.joined([absolute(self.str())])),
  ),
  method('def read_text(self, encoding=None)', "An added file's text.", (self) => readFile(self.str())),
];

const pathClass = (name: string, type: PyType) =>
  libraryClass(
    type,
    `def ${name}(*args)`,
    'A path.',
    (parts: Value[]) => new Path(type, join(['', ...parts.map(pathText)])),
  );

const [concreteType, pureType] = ['PosixPath', 'PurePosixPath'].map((key) => defineType(key, pathMembers));

const pathlibModule = new Module('pathlib', () => [
  ...['Path', 'PosixPath'].map((name) => pathClass(name, concreteType)),
  ...['PurePath', 'PurePosixPath'].map((name) => pathClass(name, pureType)),
]);

const ofPath = (name: string, doc: string, run: (path: string) => Value) =>
  func(`def ${name}(p)`, doc, (path) => run(pathText(path)));

const pathModule = new Module('posixpath', () => [
  property('sep', 'The separator.', () => '/'),
  func('def join(a, *p)', 'Parts joined by slashes.', (first, rest: Value[]) => {
    const odd = rest.find((part) => !(part instanceof Path) && asString(part) === undefined);
    pathText(first);
    if (odd !== undefined)
      throw typeError(
        `join() argument must be str${isPython36() ? ' or bytes' : ', bytes, or os.PathLike object'}, not '${className(odd)}'`,
      );
    return join([first, ...rest].map(pathText));
  }),
  ofPath('basename', 'The last part.', (path) => split(path)[1]),
  ofPath('dirname', 'All but the last part.', (path) => inKnownPlace(path, split(path)[0])),
  ofPath('split', 'The folder and the last part.', (path) => new Tuple(split(path))),
  ofPath('splitext', 'The path without its extension, and the extension.', (path) => new Tuple(splitExtension(path))),
  ofPath('normpath', 'Without dots and doubled slashes.', normalize),
  ofPath('isabs', 'Whether it starts at the root.', (path) => path.startsWith('/')),
  ...['abspath', 'realpath'].map((name) => ofPath(name, 'As an absolute path.', absolute)),
]);

const environmentVariable = (name: Value) => {
  throw new NotSimulated(`the environment variable ${asString(name)}, which depends on the installation`);
};

const osModule = new Module('os', () => [
  property('path', 'Works on paths.', () => pathModule),
  property('sep', 'The separator of paths.', () => '/'),
  property('linesep', 'The end of a line.', () => '\n'),
  func('fspath(path)', 'A path as text.', pathText),
  func('def getenv(key, default=None)', 'An environment variable.', environmentVariable),
  property('environ', 'The environment variables.', () =>
    session().unknown('environment variables, which depend on the installation'),
  ),
]);

export const MODULES = {
  os: () => osModule,
  'os.path': () => pathModule,
  posixpath: () => pathModule,
  pathlib: () => pathlibModule,
};
