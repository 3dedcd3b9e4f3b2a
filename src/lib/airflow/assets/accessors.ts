import { className, getAttribute, qualifiedClassName } from '../../python/attributes';
import { Dict, dictMethods } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { truthy } from '../../python/compare';
import { attempt, indexError, NotSimulated, PyError, typeError, unlessRaised, valueError } from '../../python/errors';
import type { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import { contains, itemAt, toList } from '../../python/sequences';
import { defineType, method, type Member, type PyType } from '../../python/type';
import { asInt, PyObject, type Value } from '../../python/value';
import { lazySequenceType, LazySequence } from '../objects/xcom';
import type { Simulation } from '../task/simulation';
import { assetClass, assetRules, isOfKind, keyOf, namesOf, storedUri } from './classes';
import { eventRecords, eventsIn, triggeringRecords, type EventRecord } from './events';

// The context's mappings of events.

const NO_EVENTS = "defaultdict(<class 'list'>, {})";

const datasetEventsType = defineType('defaultdict', () =>
  dictMethods().filter(({ name }) => /^(get|keys|values|items)$/.test(name)),
);

/** Airflow 2's `triggering_dataset_events`: a proxy of a `defaultdict(list)` by URI. */
class DatasetEvents extends Dict {
  get type(): PyType {
    return datasetEventsType;
  }

  str = () => `defaultdict(<class 'list'>, ${super.repr()})`;

  repr(): string {
    throw new NotSimulated('the repr of a lazy Proxy, which holds memory addresses; use it outside a list or dict');
  }

  item(key: Value) {
    if (unlessRaised(['TypeError'], () => !this.contains(key))) this.set(key, []);
    return super.item(key);
  }
}

export function triggeringDatasetEvents(simulation: Simulation): Dict {
  const byUri = new DatasetEvents();
  for (const record of triggeringRecords(simulation))
    (byUri.item(getAttribute(record.asset, 'uri')) as Value[]).push(...eventsIn('triggering', [record]));
  return byUri;
}

/** Python's `Mapping`, whose keys need not be hashable. */
abstract class EventMapping extends PyObject {
  abstract iter(): Value[];
  /** `__getitem__`, with its errors. */
  abstract lookUp(key: Value): Value;

  len = () => this.iter().length;
  item = (key: Value) => unlessRaised(['KeyError', 'IndexError', 'TypeError'], () => this.lookUp(key));
  find = (key: Value) => unlessRaised(['KeyError'], () => this.lookUp(key));
  contains = (key: Value) => this.find(key) !== undefined;
  equals = (other: Value) => {
    if (other instanceof Dict || other instanceof EventMapping)
      throw new NotSimulated(`comparing a ${className(this)}`);
    return undefined;
  };
}

class View extends PyObject {
  constructor(
    readonly type: PyType,
    private readonly mapping: EventMapping,
    private readonly itemFor: (key: Value) => Value,
  ) {
    super();
  }

  repr = () => `${className(this)}(${repr(this.mapping)})`;
  len = () => this.mapping.len();
  iter = () => this.mapping.iter().map(this.itemFor);
  contains = (item: Value) =>
    this.type.key === 'KeysView' ? this.mapping.contains(item) : contains(this.iter(), item);
}

function view(name: string, key: string, itemFor: (self: EventMapping, key: Value) => Value): Member<EventMapping> {
  const type = defineType(key);
  return method(`def ${name}(self)`, `Its ${name}.`, (self) => new View(type, self, (each) => itemFor(self, each)));
}

function assetNamed(name: Value, uri: Value): Value {
  if (truthy(name) && truthy(uri)) return assetClass().call([name, uri]);
  if (!truthy(name) && !truthy(uri)) throw valueError('name and uri cannot both be None');
  return truthy(name) ? assetClass('NameRef').call([name]) : assetClass('UriRef').call([uri]);
}

const mappingMembers = (): Member<EventMapping>[] => [
  view('keys', 'KeysView', (_, key) => key),
  view('values', 'ValuesView', (self, key) => self.lookUp(key)),
  view('items', 'ItemsView', (self, key) => new Tuple([key, self.lookUp(key)])),
  method('def get(self, key, default=None)', "An asset's events.", (self, key, fallback) => self.find(key) ?? fallback),
  method(
    'def for_asset(self, *, name=None, uri=None)',
    'The events of the asset with a name or URI.',
    (self, name, uri) => self.lookUp(assetNamed(name, uri)),
  ),
  method('def for_asset_alias(self, *, name)', 'The events that came by way of an alias.', (self, name) =>
    self.lookUp(call(assetClass('Alias'), [name])),
  ),
];

/** A key as Airflow 3 makes it anew, without the group and extra of the asset. */
function bareCopy(owner: Instance): Instance {
  if (isOfKind(owner, 'Alias')) return assetClass('Alias').call([getAttribute(owner, 'name')]) as Instance;
  const copy = assetClass().call(['copy']) as Instance;
  copy.attributes.set('name', getAttribute(owner, 'name')).set('_uri', storedUri(owner)!);
  return copy;
}

const assetEventsType = defineType('AssetEvents', mappingMembers);

/** Airflow 3's `triggering_asset_events`. It holds a `defaultdict`, so that looking up an asset adds it. */
class TriggeringAssetEvents extends EventMapping {
  readonly type = assetEventsType;
  readonly #events = new Map<string, { key: Instance; events: Value[] }>();

  constructor(private readonly simulation: Simulation) {
    super();
    for (const record of triggeringRecords(simulation)) {
      const [event] = eventsIn('triggering', [record]);
      for (const owner of [record.asset, ...record.aliases]) this.#eventsOf(owner).push(event);
    }
  }

  #eventsOf(owner: Instance): Value[] {
    if (!this.#events.has(keyOf(owner))) this.#events.set(keyOf(owner), { key: bareCopy(owner), events: [] });
    return this.#events.get(keyOf(owner))!.events;
  }

  iter = () => Array.from(this.#events.values(), ({ key }) => key);

  lookUp(key: Value): Value {
    if (key instanceof Opaque) key.fail();
    if (isOfKind(key, '', 'Alias')) return this.#eventsOf(key);
    if (isOfKind(key, 'NameRef', 'UriRef')) return this.#eventsOf(referredTo(key, this.simulation));
    throw typeError(`Key should be either an asset or an asset alias, not <class '${qualifiedClassName(key)}'>`);
  }

  #text(name: string): string {
    if (this.#events.size > 0)
      throw new NotSimulated("the text of events, which holds the installation's times; use an attribute of one event");
    return `${name}(_events=${NO_EVENTS})`;
  }

  /** Airflow leaves an s out of its own name here. */
  str = () => this.#text('TriggeringAssetEventAccessor');
  repr = () => this.#text(className(this));
}

const refersTo = (reference: Instance, asset: Value) =>
  isOfKind(asset, '') &&
  (isOfKind(reference, 'NameRef') ? asset.attributes.get('name') : storedUri(asset)) === namesOf(reference)[0];

/** Airflow asks its database for the asset. We know those of the file and of the mocks. */
function referredTo(reference: Instance, simulation: Simulation): Instance {
  const known = [
    ...(simulation.definition.assets?.().all ?? []),
    ...eventRecords(simulation).map(({ asset }) => asset),
  ];
  const asset = known.find((each) => refersTo(reference, each));
  if (!asset)
    throw new NotSimulated(
      `the asset ${namesOf(reference)[0]}, which neither the file nor an event names; add an event for it to the mocks`,
    );
  return asset as Instance;
}

const inletEventsType = defineType('InletEvents', mappingMembers);
const lazyEventsType = lazySequenceType('LazyEvents');

/** `inlet_events`: every event of an inlet, by the inlet or by its position. */
class InletEvents extends EventMapping {
  readonly type = inletEventsType;

  constructor(private readonly simulation: Simulation) {
    super();
  }

  iter = () => toList(this.simulation.context('inlets')!);

  repr(): string {
    if (this.len() > 0 || !assetRules().hasNames)
      throw new NotSimulated('the text of inlet_events; use the events of one inlet');
    return `${className(this)}(_inlets=[], _assets={}, _asset_aliases={})`;
  }

  #inletAt(index: Value): Value {
    const inlet = itemAt(this.iter(), index);
    if (inlet instanceof Opaque) inlet.fail();
    if (inlet === undefined || !isOfKind(inlet, '', 'Alias', 'NameRef', 'UriRef'))
      throw indexError(inlet === undefined ? 'list index out of range' : repr(index));
    return inlet;
  }

  #ownerNamed(key: Value): Instance {
    if (key instanceof Opaque) key.fail();
    if (isOfKind(key, '', 'Alias', 'NameRef', 'UriRef')) return key;
    if (assetRules().hasNames) throw typeError(`\`key\` is of unknown type (${className(key)})`);
    if (typeof key !== 'string') throw valueError(repr(key));
    return assetClass().call([key]) as Instance;
  }

  #checkIsInlet(owner: Instance): void {
    const inlets = this.iter().map((inlet) =>
      isOfKind(inlet, 'NameRef', 'UriRef') ? (attempt(() => referredTo(inlet, this.simulation)) ?? inlet) : inlet,
    );
    const isSame = (inlet: Value) =>
      isOfKind(inlet, '', 'Alias', 'NameRef', 'UriRef') &&
      (keyOf(inlet) === keyOf(owner) || isReferenceTo(owner, inlet) || isReferenceTo(inlet, owner));
    if (inlets.some(isSame)) return;
    const unknown = inlets.find((inlet) => inlet instanceof Opaque);
    throw unknown ? new NotSimulated(unknown.reason) : new PyError('KeyError', missingKey(owner));
  }

  lookUp(key: Value): Value {
    const owner = this.#ownerNamed(asInt(key) === undefined ? key : this.#inletAt(key));
    this.#checkIsInlet(owner);
    const isWanted = (record: EventRecord) => record.belongsTo(owner);
    const events = eventsIn('inlet', eventRecords(this.simulation).filter(isWanted));
    // Where missing mocks are no errors, no events means that none is known.
    if (events.length === 0 && this.simulation.installation.placeholders)
      throw new NotSimulated(`the events of ${namesOf(owner)[0] ?? 'this alias'}; add one to the mocks`);
    return assetRules().hasNames ? events : new LazySequence(events, lazyEventsType);
  }
}

const isReferenceTo = (reference: Instance, asset: Instance) =>
  isOfKind(reference, 'NameRef', 'UriRef') && refersTo(reference, asset);

function missingKey(owner: Instance): string {
  const text = (name: string) => repr(getAttribute(owner, name));
  const isAlias = isOfKind(owner, 'Alias');
  if (!assetRules().hasNames) return text(isAlias ? 'name' : 'uri');
  if (isAlias) return `AssetAliasUniqueKey(name=${text('name')})`;
  return isOfKind(owner, '') ? `AssetUniqueKey(name=${text('name')}, uri=${text('uri')})` : repr(owner);
}

export const triggeringAssetEvents = (simulation: Simulation): Value => new TriggeringAssetEvents(simulation);
export const inletEvents = (simulation: Simulation): Value => new InletEvents(simulation);
export const consumedEvents = (simulation: Simulation) => eventsIn('consumed', triggeringRecords(simulation));
