import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import type { Signature } from '../signature';
import { wordSet } from '../text/word-set';
import { asString, PyObject, type Keywords, type Value } from '../value';
import { isMark, markOf, marksIn, nameIn, textsAroundMarks, undecided } from './marks';
import { argumentsText, Placeholder } from './placeholder';

// What a declared function does with a mark. Any that is not named here might look into it, and so is not simulated.

/** Functions that pass a value on, or put it into a larger text, as it is. */
const PASSES_ON = wordSet(`
  str soft_str soft_unicode format do_format join do_join sync_do_join dumps do_tojson repr print dedent do_indent
  do_mark_safe dict namespace Namespace getattr setattr getenv partial copy deepcopy test_none test_defined
  test_undefined do_default xcom_push __init__ param substitute safe_substitute
`);

/** These ask only whether it is text, which is known of a mark that is no `Placeholder`. */
const ASKS_ITS_TYPE = wordSet('isinstance type test_string test_mapping test_number');

/** These treat each part of a text alike. */
const CHANGES_CASE = wordSet('upper lower do_upper do_lower');
const STRIPS = wordSet('strip lstrip rstrip do_trim');
const REPLACES = wordSet('replace do_replace');
const LOOKS_UP = wordSet('get pop setdefault');

/** No mock is taken to hold the tokens that code fills in, such as `{table}`. */
const TOKEN = /^[{$%<].+/;

export interface DeclaredCall {
  signature: Signature;
  self?: Value;
  args: Value[];
  keywords: Keywords;
  /** Runs the function itself on this text, in place of its first argument. */
  runOn(text: Value): Value;
}

const markIn = (value: Value) =>
  marksIn(value instanceof Placeholder || typeof value === 'string' ? asString(value)! : '')[0];

/** The function applied to the text around the marks, with a note of it in each mark that it could change. */
function appliedAround(text: string, name: string, others: Value[], runOn: DeclaredCall['runOn']): Value | undefined {
  const written = argumentsText(others);
  if (written === undefined) return undefined;
  const noted = (mark: string) => markOf(`${nameIn(mark)}.${name.replace('do_', '')}(${written})`);
  // A character that no function changes holds each mark's place.
  const marks = marksIn(text);
  const result = runOn(textsAroundMarks(text).join('\ue000')) as string;
  let index = 0;
  return result.replaceAll('\ue000', (_, at: number) => {
    const mark = marks[index++];
    const isUntouched = STRIPS.has(name) && at > 0 && at < result.length - 1;
    return isUntouched ? mark : noted(mark);
  });
}

/** The result of a call that is given a mark, or undefined if the function may run as usual. */
export function callWithMarks({ signature: { name }, self, args, keywords, runOn }: DeclaredCall): Value | undefined {
  const isOfText = typeof self === 'string';
  const given = [...(isOfText ? [self] : []), ...args, ...keywords.values()];
  const mark = given.map(markIn).find(Boolean);
  if (!mark) return undefined;
  const [first, ...others] = given;
  if (first instanceof Placeholder && first.mayBeUndefined && /^(do_default|test_(un)?defined)$/.test(name)) {
    if (name !== 'do_default') throw undecided(mark);
    return others[0] ?? '';
  }
  if (PASSES_ON.has(name) || (ASKS_ITS_TYPE.has(name) && !(first instanceof Placeholder))) return undefined;
  if (LOOKS_UP.has(name) && !markIn(first)) return undefined;
  const isKept = Array.isArray(self) || self instanceof Dict || self instanceof PySet;
  if (isKept && !LOOKS_UP.has(name)) return undefined;
  const text = first instanceof PyObject || typeof first === 'string' ? asString(first) : undefined;
  if (name === 'loads' && text !== undefined && isMark(text)) return new Placeholder(text);
  const isAround = CHANGES_CASE.has(name) || STRIPS.has(name) || (REPLACES.has(name) && others.length === 2);
  if (REPLACES.has(name) && !markIn(others[0] ?? null) && (!markIn(first) || TOKEN.test(String(others[0]))))
    return undefined;
  const result = isAround && text !== undefined ? appliedAround(text, name, others, runOn) : undefined;
  if (result === undefined) throw undecided(mark);
  return result;
}
