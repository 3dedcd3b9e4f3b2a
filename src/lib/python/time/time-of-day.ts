import { compareNumbers, taggedKey } from '../compare';
import { typeError, valueError } from '../errors';
import { repr } from '../repr';
import { defineType, method, property, type Member, type PyType } from '../type';
import type { Value } from '../value';
import { checkCivil, fromSeconds, isoTime, offsetText, type Civil } from './calendar';
import { fieldProperties, given, strftimeMethod, Temporal } from './date';
import { asTzInfo, zoneMethods, type TzInfo } from './tzinfo';

/** The hour, minute and, where they are not zero, the rest, as `repr` lists them. */
export function clockArguments({ hour, minute, second, microsecond }: Civil): string {
  return [hour, minute, ...(microsecond ? [second, microsecond] : second ? [second] : [])].join(', ');
}

export function checkFold(fold: number): number {
  if (fold !== 0 && fold !== 1) throw valueError('fold must be either 0 or 1');
  return fold;
}

export const clockText = (self: Temporal, timespec?: string) =>
  isoTime(self.civil, timespec) + (self.local ? offsetText(self.local[0]) : '');

export class TimeOfDay extends Temporal {
  constructor(
    civil: Civil,
    readonly tzinfo: TzInfo | null = null,
    readonly fold = 0,
  ) {
    super({ ...civil, year: 1900, month: 1, day: 1 });
  }

  get type(): PyType {
    return timeType;
  }

  get local() {
    return this.tzinfo?.constant ?? null;
  }

  get #instant() {
    return this.wall - fromSeconds(this.local?.[0] ?? 0);
  }

  with(civil: Civil, tzinfo: TzInfo | null, fold: number): TimeOfDay {
    return new TimeOfDay(civil, tzinfo, fold);
  }

  repr() {
    return `datetime.time(${clockArguments(this.civil)}${this.tzinfo ? `, tzinfo=${repr(this.tzinfo)}` : ''}${this.fold ? ', fold=1' : ''})`;
  }

  str() {
    return clockText(this);
  }

  hash() {
    return taggedKey(this.local ? 'aware time' : 'time', this.#instant);
  }

  equals(other: Value) {
    return other instanceof TimeOfDay ? this.hash() === other.hash() : undefined;
  }

  compare(other: Value) {
    if (!(other instanceof TimeOfDay)) return undefined;
    if (!this.local !== !other.local) throw typeError("can't compare offset-naive and offset-aware times");
    return compareNumbers(this.#instant, other.#instant);
  }
}

export const clockMembers = (): Member<Temporal & { tzinfo: TzInfo | null; fold: number }>[] => [
  ...fieldProperties('hour', 'minute', 'second', 'microsecond'),
  ...zoneMethods<Temporal>('', (self) => self.local),
  property('tzinfo', 'The time zone, or None.', (self) => self.tzinfo),
  property('fold', '1 for the second of a repeated wall time.', (self) => BigInt(self.fold)),
];

export const timeMembers = (): Member<TimeOfDay>[] => [
  ...clockMembers(),
  strftimeMethod,
  method("isoformat(timespec: str = 'auto')", 'As HH:MM:SS.', clockText),
  method(
    'replace(hour?: int, minute?: int, second?: int, microsecond?: int, tzinfo?, *, fold?: int)',
    'With some fields changed.',
    (
      self,
      hour: number,
      minute: number,
      second: number,
      microsecond: number,
      tzinfo: Value = self.tzinfo,
      fold: number = self.fold,
    ) =>
      self.with(
        checkCivil({ ...self.civil, ...given({ hour, minute, second, microsecond }) }),
        asTzInfo(tzinfo),
        checkFold(fold),
      ),
  ),
];

export const timeType = defineType('time', timeMembers);
