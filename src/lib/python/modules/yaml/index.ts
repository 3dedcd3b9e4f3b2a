import { PyIterator } from '../../builtins/iterator';
import { callMethod, className } from '../../attributes';
import { charge } from '../../budget';
import { Bytes } from '../../builtins/bytes';
import { Dict } from '../../builtins/dict';
import { Module } from '../../callable';
import { truthy } from '../../compare';
import { NotSimulated, typeError } from '../../errors';
import { toIndex } from '../../numbers';
import { onDemand } from '../../on-demand';
import { Opaque } from '../../opaque';
import { isPython36 } from '../../runtime';
import { decode } from '../../text/codecs';
import { func, property } from '../../type';
import type { Value } from '../../value';
import { refuseKeywords } from '../json';
import { dumpYaml } from './dump';

const loader = onDemand(() => import('./load'));

const LOADER = new Opaque("one of PyYAML's loaders");

function textOf(stream: Value): string {
  const isFile = /^(TextIOWrapper|BufferedReader|StringIO)$/.test(className(stream));
  const data = isFile ? callMethod(stream, 'read') : stream;
  const text = data instanceof Bytes ? decode(data.data) : data;
  if (typeof text !== 'string') throw new NotSimulated(`yaml.safe_load of a ${className(text)}`);
  charge(text.length * 11);
  return text;
}

const load = (stream: Value) => loader().loadYaml(textOf(stream));

function dump(
  value: Value,
  flow: Value,
  indentValue: Value,
  widthValue: Value,
  sortKeys: Value,
  allowUnicode: Value,
  explicitStart: Value,
  others: Dict,
): string {
  refuseKeywords(others, 'yaml.dump');
  const [wantedIndent, wantedWidth] = [toIndex(indentValue ?? 2n), toIndex(widthValue ?? 80n)];
  const indent = wantedIndent > 1 && wantedIndent < 10 ? wantedIndent : 2;
  const width = wantedWidth < 0 ? Infinity : wantedWidth > indent * 2 ? wantedWidth : 80;
  const flags = {
    sortKeys: truthy(sortKeys),
    allowUnicode: truthy(allowUnicode),
    explicitStart: truthy(explicitStart),
  };
  return dumpYaml(value, { flow: flow === null ? null : truthy(flow), indent, width, ...flags });
}

const DUMP_PARAMETERS =
  'data, *, default_flow_style=False, indent=None, width=None, sort_keys=True, allow_unicode=None, explicit_start=None, **kwargs';

export const yamlModule = new Module('yaml', () => [
  func('def safe_load(stream)', 'The value that YAML text spells.', load),
  func(
    'def safe_load_all(stream)',
    'The value of each document in YAML text.',
    (stream) => new PyIterator(loader().loadAllYaml(textOf(stream)), 'generator'),
  ),
  func('def full_load(stream)', 'The value that YAML text spells.', load),
  func('def load(stream, Loader?)', 'The value that YAML text spells.', (stream: Value, chosen?: Value) => {
    // PyYAML 6 requires the argument. Tags are refused, and without them these loaders agree.
    if (chosen === undefined && !isPython36())
      throw typeError("load() missing 1 required positional argument: 'Loader'");
    if (chosen !== undefined && chosen !== LOADER) throw new NotSimulated('yaml.load with this loader');
    return load(stream);
  }),
  ...['Loader', 'SafeLoader', 'FullLoader', 'UnsafeLoader', 'CLoader', 'CSafeLoader'].map((name) =>
    property(name, 'A loader.', () => LOADER),
  ),
  func(`def dump(${DUMP_PARAMETERS})`, 'A value as YAML text.', dump),
  func(`def safe_dump(${DUMP_PARAMETERS})`, 'A list or dict as YAML text.', (...args: Parameters<typeof dump>) => {
    const text = dump(...args);
    // This is PyYAML's own emitter, not libyaml's. The two differ on bare scalars, long quoted text and odd keys.
    const isContainer = Array.isArray(args[0]) || args[0] instanceof Dict;
    if (
      !isContainer ||
      (args[3] !== null && text.includes('"')) ||
      /\? |'':|[^\n -~]|^.{120}|^(?=.*").{70}/m.test(text)
    )
      throw new NotSimulated('yaml.safe_dump of this value; use yaml.dump');
    return text;
  }),
]);
