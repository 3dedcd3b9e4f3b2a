import { assume } from '../../python/assumptions';
import { getAttribute } from '../../python/attributes';
import { charge } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { attempt, NotSimulated } from '../../python/errors';
import type { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { OwnType } from '../../python/own-type';
import { repr } from '../../python/repr';
import { defineType, property, type Member, type PyType } from '../../python/type';
import { PyObject, type Value } from '../../python/value';
import type { AssetEvent } from '../../scenario/scenario';
import { readDict } from '../../scenario/typed-data';
import type { Simulation } from '../task/simulation';
import { assetClass, assetRules, isOfKind, keyOf, namesOf } from './classes';
import { sanitizeUri } from './uri';

/** An event mock, matched with what the DAG file declares. */
export class EventRecord {
  readonly mock: AssetEvent;
  readonly asset: Instance;
  /** An event of an asset that the file does not name is taken to come by way of its first alias. */
  readonly aliases: Instance[];

  constructor(
    readonly simulation: Simulation,
    private readonly index: number,
    declared: Value[],
  ) {
    charge(declared.length);
    this.mock = simulation.scenario.assetEvents[index];
    const name = this.mock.asset.trim();
    const spellings = [name, attempt(() => sanitizeUri(name, assetRules()))];
    const matches = declared.filter((each) => namesOf(each).some((own) => spellings.includes(own)));
    this.asset = matches.find((each) => isOfKind(each, '')) ?? assetKnownBy(name, matches[0]);
    this.aliases = matches.length > 0 ? [] : declared.filter((each) => isOfKind(each, 'Alias')).slice(0, 1);
  }

  /** Whether it is an event of an asset, of a reference to one, or of an alias. */
  belongsTo(owner: Value): boolean {
    if (isOfKind(owner, 'Alias')) return this.aliases.some((alias) => keyOf(alias) === keyOf(owner));
    if (isOfKind(owner, '')) return keyOf(owner) === keyOf(this.asset);
    return namesOf(owner).some((name) => namesOf(this.asset).includes(name));
  }

  noteAsRead(): this {
    this.simulation.installation.reads.assetEvents.add(this.index);
    return this;
  }

  get extra(): Dict {
    return this.simulation.once(this, () => readDict(this.mock.extra ?? '', `assetEvents.${this.index}.extra`));
  }
}

/** An asset that the file does not define. A reference tells which of its two names is known. */
function assetKnownBy(name: string, reference?: Value): Instance {
  const asset = assetClass().call([name]) as Instance;
  const missing = isOfKind(reference ?? null, 'NameRef') ? '_uri' : 'name';
  if (reference)
    asset.attributes.set(
      missing,
      new Opaque(`the definition of ${name}, which this file only refers to; give its name and URI here`),
    );
  return asset;
}

export function eventRecords(simulation: Simulation): EventRecord[] {
  return simulation.once('asset events', () => {
    const declared = simulation.definition.assets?.().all ?? [];
    return simulation.scenario.assetEvents.map((_, index) => new EventRecord(simulation, index, declared));
  });
}

/** The events that started the run. Without a DAG file, they all did. */
export function triggeringRecords(simulation: Simulation): EventRecord[] {
  if (simulation.run.type !== 'asset') return [];
  const schedule = simulation.definition.assets?.().schedule;
  const unknown = schedule?.find((each) => each instanceof Opaque || (isOfKind(each, '') && !namesOf(each).length));
  if (unknown) assume((unknown instanceof Opaque && unknown.path) || "the DAG's assets");
  const records = eventRecords(simulation).filter(
    (record) => !schedule || unknown || schedule.some((owner) => record.belongsTo(owner)),
  );
  if (records.length > 0 || !simulation.installation.placeholders) return records.map((record) => record.noteAsRead());
  const wanted = schedule?.flatMap(namesOf)[0];
  throw new NotSimulated(`the events that started this run; add one${wanted ? ` for ${wanted}` : ''} to the mocks`);
}

/** An event, or a part of one, as a template sees it. */
class EventObject extends PyObject {
  constructor(
    readonly type: PyType,
    readonly record: EventRecord,
    /** The fields that it prints, where all of them are known. */
    private readonly fields?: string[],
  ) {
    super();
  }

  #shown(): string[] {
    if (!this.fields)
      throw new NotSimulated(
        "the text of an event, which holds the installation's ids and times; use one of its attributes",
      );
    return this.fields.map((name) => `${name}=${repr(getAttribute(this, name))}`);
  }

  repr = () => `${this.type.facts.name}(${this.#shown().join(', ')})`;
  /** A model of pydantic's leaves out its class. */
  str = () => (assetRules().hasNames ? this.#shown().join(' ') : this.repr());
}

const field = (name: string, doc: string, read: (record: EventRecord) => Value) =>
  property<EventObject>(name, doc, ({ record }) => read(record));

const assetMembers = (): Member<EventObject>[] => [
  ...['name', 'uri', 'group'].map((name) =>
    field(name, `The asset's ${name}.`, ({ asset }) => getAttribute(asset, name)),
  ),
  field('extra', "The asset's own extra, which is not the event's.", ({ asset }) => {
    const extra = getAttribute(asset, 'extra');
    return truthy(extra) ? extra : new Dict();
  }),
];

const triggeringAssetType = defineType('EventAsset', assetMembers);
const inletAssetType = defineType('InletEventAsset', assetMembers);
const aliasType = defineType('EventAlias', () => [
  field('name', "The alias's name.", ({ aliases }) => getAttribute(aliases[0], 'name')),
]);

/** The run or the task instance that an event came from, of which only some attributes are known. */
class Source extends PyObject {
  readonly type: PyType;

  constructor(
    name: string,
    private readonly known: Record<string, Value>,
  ) {
    super();
    this.type = new OwnType(name, 'airflow.models', name);
  }

  repr = () => this.dynamicAttribute('text') as never;

  dynamicAttribute(name: string): Value {
    if (Object.hasOwn(this.known, name)) return this.known[name];
    throw new NotSimulated(`the ${name} of the ${this.type.key} that an event came from`);
  }
}

/** Airflow 2 gives a run the span of its events' source runs, so with one event the two have the same interval. */
function sourceRun(record: EventRecord): Value {
  const { mock, simulation } = record;
  if (!mock.sourceDagId) return null;
  const known: Record<string, Value> = { dag_id: mock.sourceDagId };
  const [first, second] = triggeringRecords(simulation);
  for (const [index, side] of first === record && !second ? ['start', 'end'].entries() : [])
    known[`data_interval_${side}`] = simulation.profile.storedDate(simulation.run.interval![index]);
  return new Source('DagRun', known);
}

const eventMembers = (assetOf: (record: EventRecord) => Value) => (): Member<EventObject>[] => [
  field('extra', 'What the producer attached to this event.', ({ extra }) => extra),
  field('asset', 'The asset that was updated.', assetOf),
  field(
    'dataset',
    'The dataset that was updated.',
    (record) => new EventObject(triggeringAssetType, record, ['uri', 'extra']),
  ),
  field('uri', "The dataset's URI.", ({ asset }) => getAttribute(asset, 'uri')),
  field('timestamp', 'When it happened: here, as the run starts.', ({ simulation }) =>
    simulation.profile.storedDate(simulation.run.startsAt),
  ),
  field('source_dag_id', 'The DAG that it came from, or None.', ({ mock }) => mock.sourceDagId ?? null),
  field('source_task_id', 'The task that it came from, or None.', ({ mock }) => mock.sourceTaskId ?? null),
  field('source_map_index', 'The map index of that task.', () => -1n),
  field('source_run_id', 'The run that it came from, or None.', ({ mock }) =>
    mock.sourceDagId ? new Opaque('the id of the run that an event came from') : null,
  ),
  field('source_dag_run', 'The run that it came from, or None.', sourceRun),
  field('source_task_instance', 'The task instance that it came from, or None.', ({ mock }) =>
    mock.sourceDagId && mock.sourceTaskId
      ? new Source('TaskInstance', { dag_id: mock.sourceDagId, task_id: mock.sourceTaskId, map_index: -1n })
      : null,
  ),
  field('source_aliases', 'The aliases by which it came.', (record) =>
    record.aliases.map(() => new EventObject(aliasType, record, ['name'])),
  ),
];

const triggeringMembers = eventMembers(
  (record) => new EventObject(triggeringAssetType, record, ['name', 'uri', 'extra']),
);

const EVENT_TYPES = {
  triggering: defineType('TriggeringEvent', triggeringMembers),
  consumed: defineType('ConsumedEvent', triggeringMembers),
  inlet: defineType(
    'InletEvent',
    eventMembers((record) => new EventObject(inletAssetType, record, ['name', 'uri', 'group', 'extra'])),
  ),
};

/** Airflow 3 has a class for each place where an event is found. */
export const eventsIn = (place: keyof typeof EVENT_TYPES, records: EventRecord[]): Value[] =>
  records.map((record) => new EventObject(EVENT_TYPES[place], record.noteAsRead()));
