import { charge, COSTS } from '../budget';
import type { Dict } from '../builtins/dict';
import { split } from '../builtins/str-splitting';
import { made, Module } from '../callable';
import { NotSimulated } from '../errors';
import { UserClass } from '../interpreter/classes';
import { perSession } from '../interpreter/host';
import type { Instance } from '../interpreter/instance';
import { str } from '../repr';
import { findItem, keyError } from '../sequences';
import { capitalize } from '../text/letter-case';
import { func, method, property } from '../type';
import { chargedByCharacter } from './arguments';

/** `string.Template`. `isSafe` leaves what it cannot fill as it is. */
function substitution(name: string, isSafe: boolean) {
  return method<Instance>(`def Template.${name}(self, mapping=None, /, **kws)`, '', (self, mapping, named: Dict) =>
    chargedByCharacter(str(self.attributes.get('template')!)).replace(
      /\$(?:(\$)|([_a-z]\w*)|\{([_a-z]\w*)\}|)/gi,
      (whole, dollar, bare, braced) => {
        charge(COSTS.call * 2);
        const key = bare ?? braced;
        const value = key && (named.contains(key) ? named.get(key) : findItem(mapping, key));
        if (dollar || value !== undefined) return dollar ?? made(str(value));
        if (isSafe) return whole;
        throw key ? keyError(key) : new NotSimulated("string.Template's error for a stray $");
      },
    ),
  );
}

const templateClass = perSession(() =>
  new UserClass('Template', 'string').declare<Instance>([
    method('def Template.__init__(self, template)', '', (self, text) => (self.attributes.set('template', text), null)),
    substitution('substitute', false),
    substitution('safe_substitute', true),
  ]),
);

const LOWER = 'abcdefghijklmnopqrstuvwxyz';

export const stringModule = new Module('string', () => [
  ...Object.entries({
    ascii_lowercase: LOWER,
    ascii_uppercase: LOWER.toUpperCase(),
    ascii_letters: LOWER + LOWER.toUpperCase(),
    digits: '0123456789',
    hexdigits: '0123456789abcdefABCDEF',
    punctuation: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
    whitespace: ' \t\n\r\v\f',
  }).map(([name, text]) => property(name, 'A set of characters.', () => text)),
  property('Template', 'Text with $names to fill in.', templateClass),
  func('def capwords(s: str, sep: str = None)', 'With each word capitalized.', (text: string, separator: string) =>
    split(chargedByCharacter(text), separator)
      .map(capitalize)
      .join(separator || ' '),
  ),
]);
