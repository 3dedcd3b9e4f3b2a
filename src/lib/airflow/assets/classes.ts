import { assume } from '../../python/assumptions';
import { getAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { BoundMethod } from '../../python/callable';
import { equals, hashKey, truthy } from '../../python/compare';
import { NotSimulated, typeError, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Instance, NOT_IMPLEMENTED } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { func, method, property, realNamesOf, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { installation } from '../installation';
import { ASSET_RULES } from '../versions/assets';
import { rewritingProvider, sanitizeUri } from './uri';

// Airflow 3's assets, and Airflow 2's datasets under the same words.

export const assetRules = () => ASSET_RULES[installation().profile.version];

/** A class's name after `Asset` or `Dataset`. */
type Kind = '' | 'Alias' | 'NameRef' | 'UriRef' | 'Any' | 'All';

/** A template without Python has no registry, and still sees assets as the keys of its events. */
const classes = new WeakMap<object, Map<Kind, UserClass>>();

export function assetClass(kind: Kind = ''): UserClass {
  const owner = installation().registry ?? installation();
  const made = classes.get(owner) ?? new Map<Kind, UserClass>();
  classes.set(owner, made);
  if (!made.has(kind)) made.set(kind, makeClass(kind));
  return made.get(kind)!;
}

export const isOfKind = (value: Value, ...kinds: Kind[]): value is Instance =>
  value instanceof Instance && kinds.some((kind) => value.ownClass.order.includes(assetClass(kind)));

const isOperand = (value: Value) => isOfKind(value, '', 'Alias', 'NameRef', 'UriRef', 'Any', 'All');

/** The URI without the note that a provider may change it, for telling assets apart. */
export const storedUri = (asset: Instance) => asset.attributes.get('_uri') ?? asset.attributes.get('uri');

/** The name and URI of an asset or of a reference to one, as far as they are known. */
export function namesOf(value: Value): string[] {
  if (!isOfKind(value, '', 'NameRef', 'UriRef')) return [];
  return [value.attributes.get('name'), storedUri(value)].filter((name) => typeof name === 'string');
}

/** Equal for the assets or aliases that Airflow takes to be one. */
export const keyOf = (value: Instance) =>
  JSON.stringify(isOfKind(value, 'Alias') ? ['alias', null, repr(getAttribute(value, 'name'))] : namesOf(value));

function checkedText(owner: string, field: string, value: Value): Value {
  if (value instanceof Opaque) return value;
  if (typeof value !== 'string') return new Opaque(`this ${field} of a ${owner}`);
  if (value === '') throw valueError(`${owner} ${field} cannot be empty`);
  if (value.trim() === '') throw valueError(`${owner} ${field} cannot be just whitespace`);
  return value;
}

function setUri(self: Instance, uri: Value): void {
  self.attributes.set('_uri', typeof uri === 'string' ? sanitizeUri(uri, assetRules()) : uri);
}

function initializeDataset(self: Instance, uri: Value, extra: Value): null {
  if (typeof uri === 'string' && /\P{ASCII}/u.test(uri))
    throw valueError('Dataset URI must only consist of ASCII characters');
  setUri(self, checkedText('Dataset', 'URI', uri));
  self.attributes.set('extra', extra);
  return null;
}

function initializeAsset(self: Instance, name: Value, uri: Value, group: Value, extra: Value, watchers: Value): null {
  if (name === null && uri === null) throw typeError("Asset() requires either 'name' or 'uri'");
  if (name === 'self' || name === 'context') throw valueError(`prohibited name for asset: ${name}`);
  const { ownClass, attributes } = self;
  attributes.set('name', checkedText(ownClass.name, 'name', name ?? uri));
  setUri(self, checkedText(ownClass.name, 'uri', uri ?? name));
  attributes
    .set('group', group ?? ownClass.find('asset_type')!)
    .set('extra', extra ?? new Dict())
    .set('watchers', watchers ?? []);
  return null;
}

function uriOf(self: Instance): Value {
  const uri = storedUri(self)!;
  const provider = typeof uri === 'string' && rewritingProvider(uri);
  if (provider) assume(`the ${provider} provider's rule for URIs`);
  return uri;
}

const reference = func("def Asset.ref(*, name='', uri='')", '', (name, uri) => {
  if (truthy(name) && truthy(uri)) throw typeError('Asset reference must be made to either name or URI, not both');
  if (truthy(name)) return assetClass('NameRef').call([name]);
  if (truthy(uri)) return assetClass('UriRef').call([uri]);
  throw typeError("Asset reference expects keyword argument 'name' or 'uri'");
});

/** The methods of a class of the attrs package. `hashed` is the field that it hashes by, if it can be hashed. */
function recordMethods(kind: Kind, fields: string[], hashed?: string): Member<Instance>[] {
  const compared = (self: Instance) => (hashed ? [hashed] : fields).map((name) => getAttribute(self, name));
  const shown = (self: Instance) => fields.map((name) => `${name}=${repr(getAttribute(self, name))}`);
  return [
    method('def __repr__(self)', '', (self) => `${self.ownClass.name}(${shown(self).join(', ')})`),
    method('def __eq__(self, other)', '', (self, other) =>
      isOfKind(other, kind) ? equals(compared(self), compared(other)) : NOT_IMPLEMENTED,
    ),
    method('def __hash__(self)', '', (self) => {
      if (hashed) return String(hashKey(getAttribute(self, hashed)));
      throw typeError(`unhashable type: '${kind ? self.ownClass.name : 'dict'}'`);
    }),
  ];
}

const storing = (declaration: string, ...fields: string[]) =>
  method<Instance>(declaration, '', (self, ...values) => {
    for (const [index, field] of fields.entries()) self.attributes.set(field, values[index]);
    return null;
  });

export const operandsOf = (condition: Instance) => (condition.attributes.get('_objects') as Tuple).items;

function conditionMethods(): Member<Instance>[] {
  return [
    method('def __init__(self, *objects)', '', (self, objects: Value[]) => {
      if (!objects.every((each) => each instanceof Opaque || isOperand(each)))
        throw typeError(`expect ${assetRules().className.toLowerCase()} expressions in condition`);
      self.attributes.set('_objects', new Tuple(objects));
      return null;
    }),
    method('def __repr__(self)', '', (self) => {
      if (!assetRules().hasNames && operandsOf(self).some((each) => isOfKind(each, 'Alias')))
        throw new NotSimulated('the datasets that an alias has stood for');
      return `${self.ownClass.name}(${operandsOf(self).map(str).join(', ')})`;
    }),
  ];
}

function membersOf(kind: Kind): Member<Instance>[] {
  const { hasNames } = assetRules();
  if (kind === 'Any' || kind === 'All') return conditionMethods();
  if (kind === 'NameRef' || kind === 'UriRef') {
    const field = kind === 'NameRef' ? 'name' : 'uri';
    return [storing(`def __init__(self, ${field})`, field), ...recordMethods(kind, [field], field)];
  }
  if (kind === 'Alias' && hasNames) {
    const fields = ['name', 'group'];
    return [storing("def __init__(self, name, *, group='asset')", ...fields), ...recordMethods(kind, fields)];
  }
  if (kind === 'Alias') return [storing('def __init__(self, name)', 'name'), ...recordMethods(kind, ['name'], 'name')];
  const shared = [property('uri', '', uriOf), method('def __fspath__(self)', '', uriOf)];
  if (!hasNames) {
    const initialize = method('def __init__(self, uri, extra=None)', '', initializeDataset);
    return [...shared, initialize, ...recordMethods(kind, ['uri', 'extra'], 'uri')];
  }
  return [
    ...shared,
    method(
      'def Asset.__init__(self, name=None, uri=None, *, group=None, extra=None, watchers=None)',
      '',
      initializeAsset,
    ),
    ...recordMethods(kind, ['name', 'uri', 'group', 'extra', 'watchers']),
  ];
}

const combining = (operator: string, kind: 'Any' | 'All') =>
  method<Instance>(`def __${operator}__(self, other)`, '', (self, other) => {
    if (!(other instanceof Opaque) && !isOperand(other)) return NOT_IMPLEMENTED;
    return assetClass(kind).call([...(isOfKind(self, kind) ? operandsOf(self) : [self]), other]);
  });

function makeClass(kind: Kind): UserClass {
  const { className, module, hasNames } = assetRules();
  const name = className + kind;
  function findMissing(_: Instance, attribute: string): undefined {
    const facts = installation().profile.objects().classes[`Asset${kind}`];
    if (realNamesOf(facts).has(attribute)) throw new NotSimulated(`${name}.${attribute}`);
  }
  const made = new UserClass(name, module, [], new Map(), { findMissing });
  if (kind === '' && hasNames) made.attributes.set('asset_type', 'asset').set('ref', new BoundMethod(null, reference));
  return made.declare([...membersOf(kind), combining('or', 'Any'), combining('and', 'All')]);
}

export const ASSET_CLASS_NAMES = 'Asset AssetAlias AssetAll AssetAny Dataset DatasetAlias DatasetAll DatasetAny';

/** Airflow 3 still offers its classes under their old names. */
export function importedAssetClass(path: string, name: string): Value {
  const isSubclass = name === 'Dataset' && path.includes('.sdk');
  if (isSubclass) return new UserClass(name, path, [assetClass()], new Map([['asset_type', 'dataset']]));
  return assetClass(name.replace(/^(Asset|Dataset)/, '') as Kind);
}
