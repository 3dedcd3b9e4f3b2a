import type { Dict } from '../builtins/dict';
import { Module } from '../callable';
import { prettyPrint } from '../text/pretty-print';
import { func } from '../type';
import { chargedByCharacter } from './arguments';
import { refuseKeywords } from './json';

export const pprintModule = new Module('pprint', () => [
  func('def pformat(object, **kwargs)', 'A value laid out over lines.', (value, others: Dict) => {
    refuseKeywords(others, 'pformat');
    return chargedByCharacter(prettyPrint(value), 2);
  }),
  func('def pprint(*args, **kwargs)', 'Writes to the log, which is not shown.', () => null),
]);
