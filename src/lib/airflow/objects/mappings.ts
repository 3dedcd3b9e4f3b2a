import { className } from '../../python/attributes';
import { Dict, dictMethods } from '../../python/builtins/dict';
import { NotSimulated } from '../../python/errors';
import { defineType, method, type PyType } from '../../python/type';
import type { Value } from '../../python/value';

const paramsType = defineType<Dict>('ParamsDict', () => [
  ...dictMethods().filter(({ name }) => name === 'get'),
  ...['dump', 'validate'].map((name) =>
    method<Dict>(`def ${name}(self)`, 'As a plain dict.', (self) => new Dict(self.entries())),
  ),
  method('def keys(self)', 'Its names.', (self) => new Names(self.entries())),
]);

export class ParamsDict extends Dict {
  constructor(values: Dict) {
    super(values.entries());
  }

  get type(): PyType {
    return paramsType;
  }
}

const namesType = defineType('KeysView');

class Names extends Dict {
  get type(): PyType {
    return namesType;
  }

  repr() {
    return `KeysView(${super.repr()})`;
  }

  item() {
    return undefined;
  }
}

const viewsOnly = () => dictMethods().filter(({ name }) => ['keys', 'values', 'items'].includes(name));
export const datasetEventsType = defineType('defaultdict', viewsOnly);
export const assetEventsType = defineType('AssetEvents', viewsOnly);

/** The events that triggered the run: none, since no scenario has datasets or assets. */
export class NoEvents extends Dict {
  constructor(private readonly ownType: PyType) {
    super();
  }

  get type(): PyType {
    return this.ownType;
  }

  str() {
    const text = "defaultdict(<class 'list'>, {})";
    return this.ownType === assetEventsType ? `${className(this)}(_events=${text})` : text;
  }

  repr(): string {
    if (this.ownType === assetEventsType) return this.str();
    throw new NotSimulated('the repr of a lazy Proxy, which holds memory addresses');
  }

  item(): Value {
    throw new NotSimulated('events of datasets and assets');
  }
}
