import { Dict, dictMethods } from '../../python/builtins/dict';
import { NotSimulated } from '../../python/errors';
import { defineType, method, type PyType } from '../../python/type';
import type { Value } from '../../python/value';
import { DictView } from '../../python/builtins/dict-view';
import { AirflowObject, defineAirflowClass } from './airflow-object';

const viewType = defineType('KeysView');

/** What `keys` gives on a mapping that is no dict. */
class KeysView extends DictView {
  constructor(private readonly mapping: Dict) {
    super(mapping, 'keys');
  }

  get type(): PyType {
    return viewType;
  }

  repr() {
    return `KeysView(${this.mapping.repr()})`;
  }
}

export const paramsMembers = () => [
  ...dictMethods().filter(({ name }) => name === 'get'),
  ...['dump', 'validate'].map((name) =>
    method<Dict>(`def ${name}(self)`, 'As a plain dict.', (self) => new Dict(self.entries())),
  ),
  method<Dict>('def keys(self)', 'Its keys.', (self) => new KeysView(self)),
];

const paramsType = defineType<Dict>('ParamsDict', paramsMembers);

export class ParamsDict extends Dict {
  constructor(values: Dict) {
    super(values.entries());
  }

  get type(): PyType {
    return paramsType;
  }
}

const outletEventsType = defineAirflowClass('OutletEvents');

/** `outlet_events`, to which only the task's own code adds. */
export class OutletEvents extends AirflowObject {
  len = () => 0;
  iter = () => [];

  constructor() {
    super(outletEventsType);
  }

  item(): Value {
    throw new NotSimulated('the events that a task is about to emit');
  }
}
