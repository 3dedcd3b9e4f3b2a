import { typeName } from '../../attributes';
import { truthy } from '../../compare';
import { NotSimulated, PyError, typeError, valueError } from '../../errors';
import { onDemandFiles } from '../../on-demand';
import english from '../../recorded/pendulum/en.json';
import { isPendulum1 } from '../../runtime';
import { asString, type Value } from '../../value';

const files = onDemandFiles(
  import.meta.glob<object>(['../../recorded/pendulum/*.json', '!**/en.json'], { import: 'default' }),
  'pendulum/',
);

export class Locale {
  constructor(private readonly data: object) {}

  /** A phrase by its dotted path in pendulum's locale data. */
  find(path: string): string | undefined {
    const found = path
      .split('.')
      .reduce<unknown>((table, key) => (table as Record<string, unknown> | undefined)?.[key], this.data);
    return found === undefined || found === null ? undefined : String(found);
  }

  get(path: string): string {
    const phrase = this.find(path);
    if (phrase === undefined) throw new NotSimulated(`a phrase that this pendulum locale lacks (${path})`);
    return phrase;
  }

  /** The grammatical form, such as `one` or `few`, that a number takes. */
  form(rule: 'plural' | 'ordinal', number: number): string {
    return this.get(`${rule}.${number < 200 ? number : 100 + (number % 100)}`);
  }

  ordinal(number: number): string {
    return number + (this.find(`custom.ordinal.${this.form('ordinal', number)}`) ?? '');
  }

  fill(path: string, value: string | number): string {
    const phrase = this.get(path);
    // pendulum fills phrases by position, and its Chinese ones name their gap.
    if (phrase.includes('{time}')) throw new PyError('KeyError', "'time'");
    return phrase.replace(/\{0?\}/g, String(value));
  }
}

export const ENGLISH = new Locale(english);

export function localeName(value: Value): string {
  if (!truthy(value)) return 'en';
  const name = asString(value);
  if (name === undefined) throw typeError(`expected string or bytes-like object, got '${typeName(value)}'`);
  return name.toLowerCase().replace(/^(..)-(..)$/, '$1_$2');
}

export function loadLocale(value: Value): Locale {
  const name = localeName(value);
  if (name === 'en') return ENGLISH;
  if (isPendulum1() || /[^a-z_-]/.test(name)) throw new NotSimulated(`the locale ${name} here`);
  const file = files.get(name);
  if (!file) throw valueError(`Locale [${name}] does not exist.`);
  return new Locale(file());
}
