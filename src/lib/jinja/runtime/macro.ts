import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { typeError } from '../../python/errors';
import { repr } from '../../python/repr';
import { defineType, property, type PyType } from '../../python/type';
import { PyObject, type Keywords, type Value } from '../../python/value';
import { evaluate } from '../evaluate';
import { execute } from '../execute';
import type { MacroDefinition } from '../syntax/nodes';
import { within } from '../template';
import { capture } from './output';
import type { Scope } from './scope';
import { undefinedName, undefinedWith } from './undefined';

export class Macro extends PyObject {
  constructor(
    readonly definition: MacroDefinition,
    private readonly closure: Scope,
  ) {
    super();
  }

  get type(): PyType {
    return macroType;
  }

  repr() {
    return `<Macro ${this.definition.name === null ? 'anonymous' : repr(this.definition.name)}>`;
  }

  #bind(args: Value[], keywords: Keywords): Scope {
    const { parameters, specialNames, body } = this.definition;
    const scope = this.closure.captured(body);
    const unused = new Map(keywords);
    const take = (name: string) => (unused.delete(name) ? keywords.get(name) : undefined);
    const refuse = (problem: string) => typeError(`macro ${repr(this.definition.name)} ${problem}`);

    for (const [index, [name]] of parameters.entries()) {
      const value = index < args.length ? args[index] : take(name);
      if (value !== undefined) scope.set(name, value);
    }
    if (specialNames.has('caller') && !parameters.some(([name]) => name === 'caller')) {
      scope.set('caller', take('caller') ?? undefinedWith('No caller defined'));
    }
    if (specialNames.has('kwargs')) scope.set('kwargs', new Dict(unused));
    else if (unused.has('caller'))
      throw refuse('was invoked with two values for the special caller argument. This is most likely a bug.');
    else if (unused.size > 0) throw refuse(`takes no keyword argument ${repr([...unused.keys()][0])}`);
    if (specialNames.has('varargs')) scope.set('varargs', new Tuple(args.slice(parameters.length)));
    else if (args.length > parameters.length) throw refuse(`takes not more than ${parameters.length} argument(s)`);
    return scope;
  }

  call(args: Value[], keywords: Keywords) {
    const scope = this.#bind(args, keywords);
    const run = () => {
      const omitted = this.definition.parameters.filter(([name]) => !scope.variables.has(name));
      // A default sees the parameters themselves, not outer names that they hide.
      for (const [name] of omitted) scope.set(name, undefinedName(name));
      for (const [name, fallback] of omitted) {
        scope.set(name, fallback ? evaluate(fallback, scope) : undefinedWith(`parameter '${name}' was not provided`));
      }
      return capture((output) => execute(this.definition.body.statements, scope, output));
    };
    return nested(() => within(scope.template.source, run));
  }
}

const macroType = defineType<Macro>('Macro', () => [
  property('name', "The macro's name.", (self) => self.definition.name),
  property(
    'arguments',
    'The names of its parameters.',
    (self) => new Tuple(self.definition.parameters.map(([name]) => name)),
  ),
  property('catch_kwargs', 'Whether it takes extra keyword arguments.', (self) =>
    self.definition.specialNames.has('kwargs'),
  ),
  property('catch_varargs', 'Whether it takes extra positional arguments.', (self) =>
    self.definition.specialNames.has('varargs'),
  ),
  property('caller', 'Whether it can be used in a call block.', (self) => self.definition.specialNames.has('caller')),
]);
