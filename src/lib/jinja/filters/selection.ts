import type { Dict } from '../../python/builtins/dict';
import { PyIterator } from '../../python/builtins/iterator';
import { typeName } from '../../python/attributes';
import { truthy } from '../../python/compare';
import { typeError } from '../../python/errors';
import { repr } from '../../python/repr';
import { eachItem } from '../../python/sequences';
import { asString, type Keywords, type Value } from '../../python/value';
import { safeAttribute } from '../runtime/lookup';
import { Undefined, undefinedPart } from '../runtime/undefined';
import { attributeGetter } from './attribute-paths';
import { applyNamed, filter, filterArgumentError } from './define';

const asKeywords = (dict: Dict): Keywords => new Map(dict.entries() as Iterable<[string, Value]>);

function mapper(args: Value[], keywords: Keywords): (item: Value) => Value {
  if (args.length > 0) return (item) => applyNamed('filter', args[0], [item, ...args.slice(1)], keywords);
  if (!keywords.has('attribute')) throw filterArgumentError('map requires a filter argument');
  const unexpected = [...keywords.keys()].find((name) => name !== 'attribute' && name !== 'default');
  if (unexpected) throw filterArgumentError(`Unexpected keyword argument ${repr(unexpected)}`);
  return attributeGetter(keywords.get('attribute')!, keywords.get('default'));
}

function* map(items: Value, args: Value[], keywords: Keywords): Generator<Value> {
  if (!truthy(items)) return;
  const change = mapper(args, keywords);
  for (const item of eachItem(items)) yield change(item);
}

function selector(name: string, doc: string) {
  const [keeps, byAttribute] = [name.startsWith('select'), name.endsWith('attr')];
  function* select(items: Value, args: Value[], keywords: Keywords): Generator<Value> {
    if (!truthy(items)) return;
    if (byAttribute && args.length === 0) throw filterArgumentError('Missing parameter for attribute name');
    const subjectOf = attributeGetter(byAttribute ? args[0] : null);
    const [test, ...operands] = args.slice(Number(byAttribute));
    for (const item of eachItem(items)) {
      const subject = subjectOf(item);
      if (truthy(test === undefined ? subject : applyNamed('test', test, [subject, ...operands], keywords)) === keeps)
        yield item;
    }
  }
  return filter(
    name,
    `def sync_do_${name}(context, value, *args, **kwargs)`,
    doc,
    (items, args: Value[], keywords: Dict) => new PyIterator(select(items, args, asKeywords(keywords))),
  );
}

export const SELECTION_FILTERS = [
  filter(
    'default d',
    "def do_default(value, default_value='', boolean=False)",
    'The default where it is undefined, or with boolean=true, where it is false.',
    (value, fallback, boolean) =>
      value instanceof Undefined || (truthy(boolean) && !truthy(value)) ? fallback : value,
  ),
  filter('attr', 'def do_attr(environment, obj, name)', 'An attribute by name, never an item.', (owner, name) => {
    const text = asString(name);
    if (text === undefined) throw typeError(`attribute name must be string, not '${typeName(name)}'`);
    const found = safeAttribute(owner, text);
    return found === undefined ? undefinedPart(owner, name) : found;
  }),
  filter(
    'map',
    'def sync_do_map(context, value, *args, **kwargs)',
    'Each item through a filter, or an attribute of each.',
    (items, args: Value[], keywords: Dict) => new PyIterator(map(items, args, asKeywords(keywords))),
  ),
  selector('select', 'The items that pass a test.'),
  selector('reject', 'The items that fail a test.'),
  selector('selectattr', 'The items whose attribute passes a test.'),
  selector('rejectattr', 'The items whose attribute fails a test.'),
];
