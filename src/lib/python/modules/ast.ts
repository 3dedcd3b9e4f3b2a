import { Module } from '../callable';
import { NotSimulated } from '../errors';
import { literalEval } from '../literal';
import { isPython36 } from '../runtime';
import { func } from '../type';
import { chargedByCharacter, textArgument } from './arguments';

export const astModule = new Module('ast', () => [
  func('def literal_eval(node_or_string)', 'The value that a Python literal spells.', (source) => {
    const text = chargedByCharacter(textArgument(source, 'ast.literal_eval'), 4);
    const value = literalEval(isPython36() ? text : text.replace(/^[ \t]+/, ''));
    if (value === undefined) throw new NotSimulated("ast.literal_eval's error for text that is no literal");
    return value;
  }),
]);
