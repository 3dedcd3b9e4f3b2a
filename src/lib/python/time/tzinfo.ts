import { typeName } from '../attributes';
import { taggedKey } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { repr } from '../repr';
import { defineType, method, property, type Member, type PyType } from '../type';
import { PyObject, type Value } from '../value';
import { fromSeconds, offsetText, SECONDS_PER_DAY, toSeconds, type Micros } from './calendar';
import { TimeDelta } from './timedelta';
import type { LocalKind, Zone } from './zone';

/** In seconds. A zone may have no opinion on daylight saving, or no name. */
export type LocalTime = readonly [offset: number, dst: number | null, name: string | null];

export abstract class TzInfo extends PyObject {
  /** What applies when there is no date to go by, as for a time of day. */
  abstract readonly constant: LocalTime | null;
  abstract localTime(wall: Micros, fold: number): LocalTime;
  abstract fromUtc(utc: Micros): [wall: Micros, fold: number, tzinfo: TzInfo];
}

export class FixedZone extends TzInfo {
  constructor(
    readonly type: PyType,
    readonly constant: LocalTime,
    private readonly printed: { repr: string; str?: string },
  ) {
    super();
  }

  localTime() {
    if (Math.abs(this.constant[0]) >= SECONDS_PER_DAY) {
      throw valueError('offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24).');
    }
    return this.constant;
  }

  fromUtc(utc: Micros): [Micros, number, TzInfo] {
    return [utc + fromSeconds(this.localTime()[0]), 0, this];
  }

  repr = () => this.printed.repr;
  str = () => this.printed.str ?? this.printed.repr;
  hash = () => taggedKey(this.type.key, this.constant[0]);

  equals(other: Value) {
    const family = ({ type }: FixedZone) => (type.key.startsWith('tz') ? 'dateutil' : type.key);
    return other instanceof FixedZone && family(this) === family(other)
      ? this.constant[0] === other.constant[0]
      : undefined;
  }
}

const END_OF_2037 = 2_145_916_800;

export abstract class NamedZone extends TzInfo {
  /** Whether the library knows only the changes that its files list, which end in 2037. */
  protected abstract readonly endsIn2037: boolean;

  constructor(readonly zone: Zone) {
    super();
  }

  get constant(): LocalTime | null {
    return this.zone.name === 'UTC' ? this.zone.at(0) : null;
  }

  #checked(time: Micros): number {
    const seconds = toSeconds(time);
    if (this.endsIn2037 && this.zone.hasYearlyChanges && seconds >= END_OF_2037) {
      throw new NotSimulated(`clock changes in ${this.zone.name} after 2037, in this library`);
    }
    return seconds;
  }

  around(wall: Micros): [LocalKind, LocalKind] {
    return this.zone.around(this.#checked(wall));
  }

  localTime(wall: Micros, fold: number): LocalTime {
    return this.around(wall)[fold];
  }

  fromUtc(utc: Micros): [Micros, number, TzInfo] {
    const [offset] = this.zone.at(this.#checked(utc));
    const wall = utc + fromSeconds(offset);
    return [wall, Number(this.around(wall)[0][0] > offset), this];
  }
}

export function asTzInfo(value: Value): TzInfo | null {
  if (value === null || value instanceof TzInfo) return value;
  throw typeError(`tzinfo argument must be None or of a tzinfo subclass, not type '${typeName(value)}'`);
}

const asDelta = (seconds: number | null | undefined) =>
  seconds === null || seconds === undefined ? null : new TimeDelta(fromSeconds(seconds));

/** `utcoffset`, `dst` and `tzname`, for whatever has or is a time zone. */
export function zoneMethods<Self>(
  parameters: string,
  localTimeOf: (self: Self, argument: Value) => LocalTime | null,
): Member<Self>[] {
  return [
    method(`utcoffset(${parameters})`, 'How far local time is ahead of UTC.', (self, at) =>
      asDelta(localTimeOf(self, at)?.[0]),
    ),
    method(`dst(${parameters})`, 'The part of the offset that is daylight saving.', (self, at) =>
      asDelta(localTimeOf(self, at)?.[1]),
    ),
    method(`tzname(${parameters})`, "The zone's abbreviation.", (self, at) => localTimeOf(self, at)?.[2] ?? null),
  ];
}

export const tzinfoMethods = () =>
  zoneMethods<TzInfo>('dt, /', (self, at) => {
    if (at === null) return self.constant;
    if (at instanceof PyObject && 'wall' in at && 'fold' in at)
      return self.localTime(at.wall as Micros, at.fold as number);
    throw new NotSimulated(`asking a time zone about a ${typeName(at)}`);
  });

export const timezoneType: PyType = defineType<TzInfo>('timezone', () => [
  ...tzinfoMethods(),
  property('utc', 'UTC.', () => TIMEZONE_UTC),
]);

export const TIMEZONE_UTC = new FixedZone(timezoneType, [0, null, 'UTC'], {
  repr: 'datetime.timezone.utc',
  str: 'UTC',
});

/** `datetime.timezone` */
export function timezoneOf(offset: number, name?: string): FixedZone {
  if (offset === 0 && !name) return TIMEZONE_UTC;
  const delta = repr(asDelta(offset));
  if (Math.abs(offset) >= SECONDS_PER_DAY) {
    throw valueError(
      `offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not ${delta}.`,
    );
  }
  const label = name ?? `UTC${offsetText(offset)}`;
  return new FixedZone(timezoneType, [offset, null, label], {
    repr: `datetime.timezone(${delta}${name ? `, ${repr(name)}` : ''})`,
    str: label,
  });
}
