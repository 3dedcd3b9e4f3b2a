import { equals, hashKey, truthy } from '../../python/compare';
import { unlessRaised } from '../../python/errors';
import { requireReal, round, toFloat, toIndex, toInt, truncate } from '../../python/numbers';
import { binary, unary } from '../../python/operators';
import { formats } from '../../python/text/on-demand';
import { asString, type Value } from '../../python/value';
import { isJinja2 } from '../environment';
import { filter, filterArgumentError } from './define';

const BAD_INPUT = ['TypeError', 'ValueError'];

function toIntOr(value: Value, fallback: Value, base: Value): Value {
  const exact = unlessRaised(BAD_INPUT, () => toInt(value, asString(value) === undefined ? 10 : toIndex(base)));
  return (
    exact ??
    unlessRaised(isJinja2() ? BAD_INPUT : [...BAD_INPUT, 'OverflowError'], () => truncate(toFloat(value))) ??
    fallback
  );
}

function roundBy(value: Value, precision: Value, method: Value): Value {
  hashKey(method);
  if (equals(method, 'common')) return round(value, precision);
  if (!equals(method, 'ceil') && !equals(method, 'floor'))
    throw filterArgumentError('method must be common, ceil or floor');
  const scale = binary('**', 10n, precision);
  const scaled = requireReal(binary('*', value, scale));
  return binary(
    '/',
    truncate(typeof scaled === 'bigint' ? scaled : equals(method, 'ceil') ? Math.ceil(scaled) : Math.floor(scaled)),
    scale,
  );
}

function fileSize(value: Value, isBinary: Value): string {
  const [size, base] = [toFloat(value), truthy(isBinary) ? 1024n : 1000n];
  if (size < base) return size === 1 ? '1 Byte' : `${truncate(size)} Bytes`;
  let power = 1;
  while (power < 8 && !(size < base ** BigInt(power + 1))) power++;
  const unit = base === 1024n ? `${'KMGTPEZY'[power - 1]}iB` : `${'kMGTPEZY'[power - 1]}B`;
  return `${formats().formatValue((Number(base) * size) / Number(base ** BigInt(power + 1)), '.1f')} ${unit}`;
}

export const NUMBER_FILTERS = [
  filter('abs', 'abs(x, /)', 'The size of a number, without its sign.', (value) => unary('abs', value)),
  filter('int', 'def do_int(value, default=0, base=10)', 'As an integer, or the default if it is none.', toIntOr),
  filter(
    'float',
    'def do_float(value, default=0.0)',
    'As a float, or the default if it is none.',
    (value, fallback) => unlessRaised(BAD_INPUT, () => toFloat(value)) ?? fallback,
  ),
  filter(
    'round',
    "def do_round(value, precision=0, method='common')",
    'Rounded; a half goes to the even side.',
    roundBy,
  ),
  filter(
    'filesizeformat',
    'def do_filesizeformat(value, binary=False)',
    'A number of bytes as people write it.',
    fileSize,
  ),
];
