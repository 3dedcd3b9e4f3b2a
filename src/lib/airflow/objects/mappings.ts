import { className } from '../../python/attributes';
import { Dict, dictMethods } from '../../python/builtins/dict';
import { NotSimulated } from '../../python/errors';
import { defineType, method, type PyType } from '../../python/type';
import type { Value } from '../../python/value';
import { DictView } from '../../python/builtins/dict-view';
import { AirflowObject } from './airflow-object';

const VIEWS = { keys: 'KeysView', values: 'ValuesView', items: 'ItemsView' } as const;
const viewType = defineType('KeysView');

/** What `keys`, `values` or `items` gives on a mapping that is no dict. */
class MappingView extends DictView {
  constructor(
    private readonly mapping: Dict,
    kind: keyof typeof VIEWS,
  ) {
    super(mapping, kind);
  }

  get type(): PyType {
    return viewType;
  }

  repr() {
    return `${VIEWS[this.kind]}(${this.mapping.repr()})`;
  }
}

const view = (kind: keyof typeof VIEWS) =>
  method<Dict>(`def ${kind}(self)`, `Its ${kind}.`, (self) => new MappingView(self, kind));

export const paramsMembers = () => [
  ...dictMethods().filter(({ name }) => name === 'get'),
  ...['dump', 'validate'].map((name) =>
    method<Dict>(`def ${name}(self)`, 'As a plain dict.', (self) => new Dict(self.entries())),
  ),
  view('keys'),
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

export const datasetEventsType = defineType('defaultdict', () =>
  dictMethods().filter(({ name }) => name === 'get' || name in VIEWS),
);
export const assetEventsType = defineType('AssetEvents', () => [view('keys'), view('values'), view('items')]);

const NO_EVENTS = "defaultdict(<class 'list'>, {})";

/** The events that triggered the run: none, since no scenario has datasets or assets. */
export class NoEvents extends Dict {
  constructor(private readonly ownType: PyType) {
    super();
  }

  get type(): PyType {
    return this.ownType;
  }

  /** Airflow 3 leaves an s out of its own name here. */
  str() {
    return this.ownType === assetEventsType ? `TriggeringAssetEventAccessor(_events=${NO_EVENTS})` : NO_EVENTS;
  }

  repr(): string {
    if (this.ownType === assetEventsType) return `${className(this)}(_events=${NO_EVENTS})`;
    throw new NotSimulated('the repr of a lazy Proxy, which holds memory addresses');
  }

  item(): Value {
    throw new NotSimulated('events of datasets and assets');
  }
}

/** `inlet_events` and `outlet_events` of a task that has neither inlets nor outlets. */
export class EventAccessors extends AirflowObject {
  len = () => 0;
  iter = () => [];

  item(): Value {
    throw new NotSimulated('events of datasets and assets');
  }
}
