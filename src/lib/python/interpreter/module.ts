import { NotSimulated } from '../errors';
import { isPython36 } from '../runtime';
import type { PyType } from '../type';
import { PyObject, type Value } from '../value';
import { docstringOf } from './definitions';
import { Frame, Scope } from './frame';
import { OwnType } from '../own-type';
import { compileBlock, finish } from './statements';
import { findNewSyntax, normalizePython, parsePython, type Node, type PythonSource } from './syntax/tree';
import { Unit, type Block, type StringPiece } from './unit';

interface Program {
  unit: Unit;
  doc: Value;
  run: Block;
  /** The first syntax in it that Python 3.6 lacks. */
  newSyntax?: Node;
}

/** By file name. A file runs several times for each edit, and most edits are elsewhere. */
const programs = new Map<string, Program>();
const MAX_PROGRAMS = 50;

function compile(source: PythonSource): Program {
  const known = programs.get(source.name);
  if (known?.unit.source.text === source.text) return known;
  const unit = new Unit(source, normalizePython(source.text), new Scope('module'));
  const { children } = parsePython(source, unit.text);
  const program = {
    unit,
    doc: docstringOf(children, unit),
    run: compileBlock(children, unit),
    newSyntax: findNewSyntax(children),
  };
  if (programs.size >= MAX_PROGRAMS) programs.clear();
  programs.set(source.name, program);
  return program;
}

/** The string literals of a file, as far as it has run. */
export const literalsOf = (source: PythonSource): StringPiece[] => compile(source).unit.strings;

/** A module whose attributes are looked up by a function. */
export class OpenModule extends PyObject {
  readonly type: PyType;

  constructor(
    readonly name: string,
    readonly dynamicAttribute: (name: string) => Value | undefined,
  ) {
    super();
    this.type = new OwnType(`module ${name}`, 'builtins', 'module');
  }

  repr(): string {
    throw new NotSimulated(`the text of the module ${this.name}, which holds a path of the installation`);
  }
}

/** One of the user's own files. */
export class UserModule extends OpenModule {
  readonly variables: Map<string, Value>;
  readonly run: () => void;

  constructor(name: string, path: string, source: PythonSource) {
    const { unit, doc, run, newSyntax } = compile(source);
    if (newSyntax && isPython36()) unit.refuse('syntax that Python 3.6 lacks', newSyntax)();
    const frame = new Frame(unit.scope);
    super(name, (attribute) => (frame.variables.has(attribute) ? frame.variables.get(attribute) : frame.unknownNames));
    this.variables = frame.variables.set('__name__', name).set('__file__', path).set('__doc__', doc);
    this.run = () => finish(run(frame));
  }
}
