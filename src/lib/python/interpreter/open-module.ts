import { NotSimulated } from '../errors';
import { OwnType } from '../own-type';
import type { PyType } from '../type';
import { PyObject, type Value } from '../value';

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
    throw new NotSimulated(
      `the text of the module ${this.name}, which holds a path of the installation; use one of its names`,
    );
  }
}
