import { parseAllDocuments, type Document, isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { COSTS, charge, LIMITS, nested } from '../../budget';
import { Dict } from '../../builtins/dict';
import { NotSimulated } from '../../errors';
import type { Value } from '../../value';
import { readPlainScalar } from './scalars';

const notSimulated = (what: string) => new NotSimulated(`yaml.safe_load of ${what}`);
const isMergeKey = (key: unknown) => isScalar(key) && key.type === 'PLAIN' && key.value === '<<';

function convert(node: unknown, anchors: Map<string, Value>, source: string): Value {
  charge();
  if (isAlias(node)) {
    const target = anchors.get(node.source);
    if (target === undefined) throw notSimulated('an alias with no finished anchor');
    return target;
  }
  if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
  if (node.tag) throw notSimulated(`the tag ${node.tag}`);
  if (node.anchor && anchors.has(node.anchor)) throw notSimulated(`the anchor ${node.anchor} given twice`);
  const child = (item: unknown) => nested(() => convert(item, anchors, source));
  let value: Value;
  if (isScalar(node)) {
    const text = String(node.value ?? '');
    if (node.type === 'PLAIN' && /^(=|<<)$|\t/.test(text)) throw notSimulated(`the plain text ${text}`);
    // PyYAML adds no line break to a block that ends the source without one.
    const isCutShort = node.type?.startsWith('BLOCK') && node.range![1] === source.length && !/\n *$/.test(source);
    value = node.type === 'PLAIN' ? readPlainScalar(text) : isCutShort ? text.replace(/\n$/, '') : text;
  } else if (isSeq(node)) value = node.items.map(child);
  else {
    const merged: Value[] = [];
    const own: [Value, Value][] = [];
    for (const pair of node.items) {
      if (isMergeKey(pair.key)) merged.push(...[child(pair.value)].flat().reverse());
      else own.push([child(pair.key), child(pair.value)]);
    }
    if (
      !merged.every((source) => source instanceof Dict) ||
      own.some(([key]) => Array.isArray(key) || key instanceof Dict)
    ) {
      throw notSimulated('a mapping that PyYAML refuses');
    }
    charge(merged.reduce((count, source) => count + source.len(), 0));
    value = new Dict([...merged.flatMap((source) => [...source.entries()]), ...own]);
  }
  if (node.anchor) anchors.set(node.anchor, value);
  return value;
}

const OPTIONS = { schema: 'failsafe', uniqueKeys: false } as const;

function valueOf({ errors, contents }: Document, text: string): Value {
  charge(COSTS.yamlDocument);
  if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION'))
    throw notSimulated(`text with over ${LIMITS.depth} levels of nesting`);
  if (errors.length > 0)
    throw notSimulated(`text that is not valid YAML (${errors[0].message.split('\n')[0].replace(/:$/, '')})`);
  return convert(contents, new Map(), text);
}

export const loadYaml = (text: string) => valueOf(parseDocument(text, OPTIONS), text);

export const loadAllYaml = (text: string) =>
  parseAllDocuments(text, OPTIONS).map((document) => valueOf(document, text));
