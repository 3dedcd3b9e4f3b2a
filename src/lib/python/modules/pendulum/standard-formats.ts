import { truthy } from '../../compare';
import { isPendulum1 } from '../../runtime';
import { method, type Member } from '../../type';
import type { PendulumDateTime } from './datetime';
import { formatClassic, formatTokens } from './format';

/** Each format in pendulum's tokens and in pendulum 1's codes. */
const FORMATS: Record<string, [tokens: string, codes: string]> = {
  time: ['HH:mm:ss', '%T'],
  datetime: ['YYYY-MM-DD HH:mm:ss', '%F %T'],
  day_datetime: ['ddd, MMM D, YYYY h:mm A', '%a, %b %-d, %Y %-I:%M %p'],
  'atom w3c': ['YYYY-MM-DDTHH:mm:ssZ', '%FT%T%_z'],
  cookie: ['dddd, DD-MMM-YYYY HH:mm:ss zz', '%A, %d-%b-%Y %T %Z'],
  rfc850: ['dddd, DD-MMM-YY HH:mm:ss zz', '%A, %d-%b-%y %T %Z'],
  'rfc822 rfc1036': ['ddd, DD MMM YY HH:mm:ss ZZ', '%a, %d %b %y %T %z'],
  'rfc1123 rfc2822 rss': ['ddd, DD MMM YYYY HH:mm:ss ZZ', '%a, %d %b %Y %T %z'],
};

export const standardFormats = (): Member<PendulumDateTime>[] => [
  ...Object.entries(FORMATS).flatMap(([names, [tokens, codes]]) =>
    names
      .split(' ')
      .map((name) =>
        method<PendulumDateTime>(`def to_${name}_string(self)`, `As ${tokens}.`, (self) =>
          isPendulum1() ? formatClassic(codes, self) : formatTokens(tokens, self),
        ),
      ),
  ),
  ...['iso8601', 'rfc3339'].map((name) => ({
    ...method<PendulumDateTime>(`def to_${name}_string(self)`, 'As ISO 8601 text.', (self) =>
      name === 'iso8601' && self.zone?.name === 'UTC' ? self.isoformat().replace('+00:00', 'Z') : self.isoformat(),
    ),
    legacy: method<PendulumDateTime>(
      `def to_${name}_string(self, extended=False)`,
      'As ISO 8601 text.',
      (self, extended) => formatClassic(truthy(extended) ? '%FT%T.%f%_z' : '%FT%T%_z', self),
    ),
  })),
];
