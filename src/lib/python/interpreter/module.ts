import { OpenModule } from './open-module';
import { exceeded } from '../budget';
import { call } from '../callable';
import { NotSimulated, PyError } from '../errors';
import { pathValue } from '../modules/os/path-values';
import { isPython36 } from '../runtime';
import type { Value } from '../value';
import { docstringOf } from './definitions';
import { Frame, NamesDict, Scope } from './frame';
import { unknownImport, type ModulePlace } from './importer';
import { compileBlock, finish } from './statements';
import { findNewSyntax, normalizePython, parsePython, type Node, type PythonSource } from './syntax/tree';
import type { Variables } from './variables';
import { Unit, type Block, type StringPiece } from './unit';

interface Program {
  unit: Unit;
  doc: Value;
  run: Block;
  /** The first syntax in it that Python 3.6 lacks. */
  newSyntax?: Node;
}

/** By file name, the last used last. A file runs several times for each edit, and most edits are elsewhere. */
const programs = new Map<string, Program>();
/** Enough for the helpers that a large folder's DAG files share. A program takes about 25 bytes a character. */
const MAX_KEPT_CHARACTERS = 3_000_000;
let keptCharacters = 0;

function drop(name: string): void {
  keptCharacters -= programs.get(name)?.unit.source.text.length ?? 0;
  programs.delete(name);
}

function keep(program: Program): Program {
  const { name, text } = program.unit.source;
  drop(name);
  while (keptCharacters > MAX_KEPT_CHARACTERS) drop(programs.keys().next().value!);
  programs.set(name, program);
  keptCharacters += text.length;
  return program;
}

export const MAX_PYTHON_SIZE = 5_000_000;

function compile(source: PythonSource): Program {
  const known = programs.get(source.name);
  if (known?.unit.source.text === source.text) return keep(known);
  if (source.text.length > MAX_PYTHON_SIZE) throw exceeded(MAX_PYTHON_SIZE, 'characters in a Python file');
  const unit = new Unit(source, normalizePython(source.text), new Scope('module'));
  const { children } = parsePython(source, unit.text);
  return keep({
    unit,
    doc: docstringOf(children, unit),
    run: compileBlock(children, unit),
    newSyntax: findNewSyntax(children),
  });
}

/** The string literals of a file, as far as it has run. */
export const literalsOf = (source: PythonSource): StringPiece[] => compile(source).unit.strings;

/** One of the user's own files or packages. */
export class UserModule extends OpenModule {
  readonly frame: Frame;
  readonly variables: Variables;
  isRunning = false;
  readonly #program?: Program;

  constructor(
    name: string,
    readonly place?: ModulePlace,
  ) {
    super(name, (attribute) => this.#findAttribute(attribute));
    const program = place?.file && compile(place.file);
    if (program?.newSyntax && isPython36())
      program.unit.refuse('syntax that Python 3.6 lacks; choose a later version of Airflow', program.newSyntax)();
    this.#program = program;
    this.frame = new Frame(program?.unit.scope ?? new Scope('module'));
    this.variables = this.frame.variables
      .set('__name__', name)
      .set('__doc__', program?.doc ?? null)
      .set('__package__', place?.folders ? name : name.split('.').slice(0, -1).join('.'));
    if (place?.path) this.variables.set('__file__', pathValue(place.path));
    if (place?.folders) this.variables.set('__path__', [...place.folders]);
  }

  run(): void {
    this.isRunning = true;
    try {
      if (this.#program) finish(this.#program.run(this.frame));
    } finally {
      this.isRunning = false;
    }
  }

  #findAttribute(name: string): Value | undefined {
    if (this.variables.has(name)) return this.variables.get(name);
    if (name === '__dict__') return new NamesDict(this.variables);
    if (/^__(spec|loader|cached|builtins|annotations)__$/.test(name)) throw new NotSimulated(`a module's ${name}`);
    if (this.frame.unknownNames) return this.frame.unknownNames;
    const fallback = isPython36() ? undefined : this.variables.get('__getattr__');
    if (fallback !== undefined) return call(fallback, [name]);
    // A package without an `__init__.py` may have more of it installed, or not added here.
    if ((!this.#program || this.place?.mayBeShadowed) && !name.startsWith('__'))
      return unknownImport(`${this.name}.${name}`);
    if (!this.isRunning || isPython36()) return undefined;
    throw new PyError(
      'AttributeError',
      `partially initialized module '${this.name}' has no attribute '${name}' (most likely due to a circular import)`,
    );
  }
}
