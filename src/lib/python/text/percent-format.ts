import { refuseMarks } from '../placeholders/marks';
import { typeName } from '../attributes';
import { Tuple } from '../builtins/tuple';
import { typeError, valueError } from '../errors';
import { requireReal, toInt, truncate, widen } from '../numbers';
import { ascii, repr, str } from '../repr';
import { getItem } from '../sequences';
import { asInt, asNumber, asString, PyObject, type Value } from '../value';
import { codePointLength, joinText, pad, substring } from './code-points';
import { characterOf, formatFloat, formatInteger, type FormatSpec } from './format-spec';

type Escaper = (text: string, value: Value) => string;

function convert(value: Value, spec: FormatSpec, escape: Escaper): string | undefined {
  const { type } = spec;
  const justify = (text: string) => pad(text, spec.width, spec.align === '<' ? '<' : '>');
  if ('sra'.includes(type)) {
    const text = type === 's' ? escape(str(value), value) : escape((type === 'r' ? repr : ascii)(value), null);
    if (spec.width > 0 || spec.precision !== undefined) refuseMarks(text);
    return justify(spec.precision === undefined ? text : substring(text, 0, spec.precision));
  }
  if ('diu'.includes(type)) {
    const number = asNumber(value) ?? (value instanceof PyObject && value.toNumber ? toInt(value) : undefined);
    if (number === undefined) throw typeError(`%${type} format: a real number is required, not ${typeName(value)}`);
    return formatInteger(truncate(number), spec);
  }
  if ('oxX'.includes(type)) {
    const integer = asInt(value);
    if (integer === undefined) throw typeError(`%${type} format: an integer is required, not ${typeName(value)}`);
    return formatInteger(integer, spec);
  }
  if ('eEfFgG'.includes(type)) return formatFloat(widen(requireReal(value)), spec);
  if (type !== 'c') return undefined;
  const code = asInt(value);
  const character = code === undefined ? asString(value) : characterOf(code);
  if (character === undefined || codePointLength(character) !== 1) throw typeError('%c requires int or char');
  return justify(character);
}

function closingParenthesis(text: string, open: number): number {
  for (let index = open, depth = 0; index < text.length; index++) {
    depth += Number(text[index] === '(') - Number(text[index] === ')');
    if (depth === 0) return index;
  }
  throw valueError('incomplete format key');
}

const CONVERSION = /([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/suy;

/** `template % operand` */
export function percentFormat(template: string, operand: Value, escape: Escaper = (text) => text): string {
  const isMapping =
    Array.isArray(operand) ||
    (operand instanceof PyObject && !!operand.item && !(operand instanceof Tuple) && !operand.plain);
  let pending = operand instanceof Tuple ? operand.items : [operand];
  let used = 0;
  const next = () => {
    if (used >= pending.length) throw typeError('not enough arguments for format string');
    return pending[used++];
  };
  const amount = (text: string) => {
    const count = text === '*' ? asInt(next()) : text;
    if (count === undefined) throw typeError('* wants int');
    return Number(count);
  };

  const parts: string[] = [];
  let position = 0;
  for (let percent; (percent = template.indexOf('%', position)) >= 0;) {
    parts.push(template.slice(position, percent));
    position = percent + 1;
    if (template[position] === '%') {
      parts.push(template[position++]);
      continue;
    }
    if (template[position] === '(') {
      if (!isMapping) throw typeError('format requires a mapping');
      const close = closingParenthesis(template, position);
      [pending, used] = [[getItem(operand, template.slice(position + 1, close))], 0];
      position = close + 1;
    }
    CONVERSION.lastIndex = position;
    const [whole, flags, widthText, precisionText, type] = CONVERSION.exec(template)!;
    position += whole.length;
    const width = amount(widthText);
    const precision = precisionText === undefined ? undefined : Math.max(amount(precisionText), 0);
    if (!type) throw valueError('incomplete format');
    const left = flags.includes('-') || width < 0;
    const spec: FormatSpec = {
      align: left ? '<' : undefined,
      zero: !left && flags.includes('0'),
      sign: flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : undefined,
      alternate: flags.includes('#'),
      width: Math.abs(width),
      precision,
      type,
    };
    const text = convert(next(), spec, escape);
    if (text === undefined) {
      const code = type.codePointAt(0)!;
      const [shown, index] = [code > 30 && code < 127 ? type : '?', codePointLength(template.slice(0, position)) - 1];
      throw valueError(`unsupported format character '${shown}' (0x${code.toString(16)}) at index ${index}`);
    }
    parts.push(text);
  }
  if (used < pending.length && !isMapping) throw typeError('not all arguments converted during string formatting');
  return joinText([...parts, template.slice(position)]);
}
