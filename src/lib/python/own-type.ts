import type { ClassFacts } from './runtime';
import { PyType } from './type';

/** The type of an object that has no recorded attributes, and so answers for every name itself. */
export class OwnType extends PyType {
  readonly #facts: ClassFacts;

  constructor(key: string, module: string, name: string) {
    super(key);
    this.#facts = { module, name, nameInErrors: name, attributes: '' };
  }

  get facts(): ClassFacts {
    return this.#facts;
  }
}
