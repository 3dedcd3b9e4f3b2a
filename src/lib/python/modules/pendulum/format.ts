import { getAttribute } from '../../attributes';
import { NotSimulated } from '../../errors';
import { modulo } from '../../numbers';
import { onDemand } from '../../on-demand';
import { isPendulum1 } from '../../runtime';
import { zeroPadded } from '../../text/number-text';
import { offsetText } from '../../time/calendar';
import type { PyDate, Temporal } from '../../time/date';
import { strftime } from '../../time/strftime';
import type { Value } from '../../value';
import { ENGLISH, localeName, type Locale } from './locale';

const TOKEN =
  /\[([^[]*)\]|\\(.)|Mo|M{1,4}|Do|DDDo|D{1,4}|d{2,4}|do?|eo?|E{1,4}|w[o|w]?|W[o|W]?|Qo?|YYYY|YY?|gg(?:g{2,3})?|GG(?:G{2,3})?|[aAxX]|hh?|HH?|kk?|mm?|ss?|S{1,9}|zz?|ZZ?|LTS?|L{1,4}/g;

const DEFAULT_FORMATS: Record<string, string> = {
  LTS: 'h:mm:ss A',
  LT: 'h:mm A',
  L: 'MM/DD/YYYY',
  LL: 'MMMM D, YYYY',
  LLL: 'MMMM D, YYYY h:mm A',
  LLLL: 'dddd, MMMM D, YYYY h:mm A',
};

interface Subject {
  self: Temporal;
  locale: Locale;
  token: string;
  /** Reads an attribute as pendulum does, so that a date fails on `HH` in the same words. */
  read(name: string): number;
}

const weekday = ({ self, read }: Subject) => read('day') && (self as PyDate).weekday;
const localWeekday = (subject: Subject) =>
  modulo(weekday(subject) - Number(subject.locale.get('translations.week_data.first_day')), 7);
const padded =
  (name: string) =>
  ({ read, token }: Subject) =>
    zeroPadded(read(name), token.length);
const ordinal =
  (name: string) =>
  ({ read, locale }: Subject) =>
    locale.ordinal(read(name));
const monthName =
  (width: string) =>
  ({ read, locale }: Subject) =>
    locale.get(`translations.months.${width}.${read('month')}`);
const dayName = (width: string) => (subject: Subject) =>
  subject.locale.get(`translations.days.${width}.${weekday(subject)}`);
const localTime = ({ self }: Subject) => (getAttribute(self, 'tzinfo') === null ? null : self.local);

const WRITERS: Record<string, (subject: Subject) => string | number> = {
  'YYYY Y': ({ read }) => read('year'),
  YY: ({ read }) => String(read('year')).slice(2),
  Q: padded('quarter'),
  Qo: ordinal('quarter'),
  'MM M': padded('month'),
  Mo: ordinal('month'),
  MMM: monthName('abbreviated'),
  MMMM: monthName('wide'),
  'DD D': padded('day'),
  Do: ordinal('day'),
  DDD: ({ read }) => read('day_of_year'),
  DDDD: ({ read }) => zeroPadded(read('day_of_year'), 3),
  DDDo: ordinal('day_of_year'),
  wo: ordinal('week_of_year'),
  d: (subject) => (weekday(subject) + 1) % 7,
  do: (subject) => subject.locale.ordinal((weekday(subject) + 1) % 7),
  dd: dayName('short'),
  ddd: dayName('abbreviated'),
  dddd: dayName('wide'),
  E: (subject) => weekday(subject) + 1,
  e: localWeekday,
  eo: (subject) => subject.locale.ordinal(localWeekday(subject) + 1),
  'HH H': padded('hour'),
  'hh h': ({ read, token }) => zeroPadded(read('hour') % 12 || 12, token.length),
  A: ({ read, locale }) => locale.get(`translations.day_periods.${read('hour') < 12 ? 'am' : 'pm'}`),
  'mm m': padded('minute'),
  'ss s': padded('second'),
  'S SS SSS SSSS SSSSS SSSSSS': ({ read, token }) => zeroPadded(read('microsecond'), 6).slice(0, token.length),
  X: ({ read }) => read('int_timestamp'),
  x: ({ read }) => read('int_timestamp') * 1000 + Math.floor(read('microsecond') / 1000),
  z: ({ self }) => (getAttribute(self, 'timezone_name') as string | null) ?? '',
  zz: (subject) => (localTime(subject) ? (subject.self.local![2] ?? 'None') : ''),
  // pendulum 1 has these two the other way round.
  'Z ZZ': (subject) =>
    localTime(subject)
      ? offsetText(subject.self.local![0], (subject.token === 'Z') !== isPendulum1() ? ':' : '', false)
      : '',
  'LTS LT L LL LLL LLLL': ({ self, locale, token }) =>
    formatTokens(locale.find(`custom.date_formats.${token}`) ?? DEFAULT_FORMATS[token], self, locale),
};
const WRITER_OF = new Map(
  Object.entries(WRITERS).flatMap(([tokens, write]) => tokens.split(' ').map((token) => [token, write])),
);

const SAME_IN_PENDULUM_1 = /^(YYYY|YY|Qo?|Mo|M{1,4}|Do|DD?|d{3,4}|HH?|hh?|mm?|ss?|S{1,6}|A|ZZ?|X)$/;

/** pendulum's `format`, with tokens such as `YYYY-MM-DD`. */
export function formatTokens(format: string, self: Temporal, locale = ENGLISH): string {
  return format.replace(TOKEN, (token, bracketed?: string, escaped?: string) => {
    if (bracketed !== undefined || escaped) return bracketed ?? escaped!;
    if (isPendulum1() && !SAME_IN_PENDULUM_1.test(token)) throw new NotSimulated(`the token ${token} in pendulum 1`);
    return String(
      WRITER_OF.get(token)?.({ self, locale, token, read: (name) => Number(getAttribute(self, name)) }) ?? token,
    );
  });
}

const oldLocales = onDemand(
  async () => new Map(Object.entries((await import('../../recorded/pendulum-1.json')).default)),
);

/** pendulum 1's `format`: `strftime`, with two codes of its own and translated names. */
export function formatClassic(format: string, self: Temporal, locale: Value = null): string {
  const name = localeName(locale);
  const expanded = format.replace(/%(_z|_t|[aAbBp])/g, (whole, code: string) => {
    if (code === '_z') return offsetText(self.local?.[0] ?? 0, ':', false);
    if (name === 'en')
      return code === '_t' ? ENGLISH.ordinal(self.civil.day).slice(-2) : strftime(whole, self.civil, null);
    const names = oldLocales().get(name)?.[code as 'a'];
    if (!names) throw new NotSimulated(`${whole} in the locale ${name} of pendulum 1`);
    return names[/b/i.test(code) ? self.civil.month - 1 : (self as PyDate).weekday];
  });
  return strftime(expanded, self.civil, self.local);
}
