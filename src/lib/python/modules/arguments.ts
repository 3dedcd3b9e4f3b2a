import { typeName } from '../attributes';
import { charge } from '../budget';
import type { Dict } from '../builtins/dict';
import { NotSimulated } from '../errors';
import { asString, type Keywords, type Value } from '../value';

export const keywordsOf = (dict: Dict): Keywords => new Map(dict.entries() as Iterable<[string, Value]>);

export function textArgument(value: Value, owner: string): string {
  const text = asString(value);
  if (text === undefined) throw new NotSimulated(`${owner} of a ${typeName(value)}`);
  return text;
}

/** A text that is about to be worked through one character at a time, which is far slower than a scan. */
export function chargedByCharacter(text: string, steps = 1): string {
  charge(Math.ceil(text.length * steps));
  return text;
}
