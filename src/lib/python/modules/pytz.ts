import { callMethod, typeName } from '../attributes';
import { charge, COSTS } from '../budget';
import { Module } from '../callable';
import { truthy } from '../compare';
import { NotSimulated, PyError, valueError } from '../errors';
import { exceptionClass } from '../interpreter/exceptions';
import { oncePer } from '../once-per';
import zoneNames from '../recorded/zone-names.json';
import { repr, str } from '../repr';
import { fromSeconds, SECONDS_PER_DAY, toSeconds, type Micros } from '../time/calendar';
import { DateTime } from '../time/datetime';
import { timedeltaOf } from '../time/timedelta';
import { FixedZone, TIMEZONE_UTC, TzInfo, tzinfoMethods, type LocalTime } from '../time/tzinfo';
import { findZone, type LocalKind, type Zone } from '../time/zone';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import type { Value } from '../value';

const SPELLINGS = new Map(zoneNames.names.map((name) => [name.toLowerCase(), name]));
const END_OF_2037 = 2_145_916_800;
const BEFORE_ALL_CHANGES = -1e11;

/** pytz keeps whole minutes. */
const rounded = (seconds: number) => Math.floor((seconds + 30) / 60) * 60;

/** One offset of a zone. pytz has an object for each, and a datetime keeps its own whatever is added to it. */
class DstZone extends TzInfo {
  readonly type = dstType;
  readonly constant = null;

  constructor(
    readonly pytzZone: Zone,
    private readonly kind: LocalKind,
  ) {
    super();
  }

  localTime(): LocalTime {
    const [offset, dst, name] = this.kind;
    if (dst < 0) throw new NotSimulated(`pytz's winter time in ${this.pytzZone.name}`);
    return [rounded(offset), rounded(dst), name];
  }

  #checked(time: Micros): number {
    // The rules after that year are not in pytz's tables, and those before 1902 are cut short.
    if (Math.abs(toSeconds(time)) >= END_OF_2037) throw new NotSimulated('pytz before 1902 or after 2037');
    return toSeconds(time);
  }

  fromUtc(utc: Micros): [Micros, number, TzInfo] {
    const tzinfo = offsetsOf(this.pytzZone)(this.pytzZone.at(this.#checked(utc)));
    return [utc + fromSeconds(tzinfo.localTime()[0]), 0, tzinfo];
  }

  /** The offset for a wall time. `isDst` decides one that a clock change skips or repeats. */
  localized(moment: DateTime, isDst: Value): DstZone {
    charge(COSTS.dateText);
    const [before, after] = this.pytzZone.around(this.#checked(moment.wall));
    const isSkipped = after[0] > before[0];
    if (before[0] !== after[0] && isDst === null)
      throw new PyError(isSkipped ? 'NonExistentTimeError' : 'AmbiguousTimeError', str(moment));
    const hasOneDst = !before[1] !== !after[1];
    const [standard, daylight] = (hasOneDst && !isSkipped ? !before[1] : isSkipped) ? [before, after] : [after, before];
    return offsetsOf(this.pytzZone)(truthy(isDst) ? daylight : standard);
  }

  repr() {
    const [offset, dst, name] = this.localTime();
    const delta = str(timedeltaOf({ seconds: BigInt(offset) }));
    return `<DstTzInfo ${repr(this.pytzZone.name)} ${name}${offset > 0 ? '+' : ''}${delta} ${dst ? 'DST' : 'STD'}>`;
  }

  str() {
    return this.pytzZone.name;
  }
}

const offsetsOf = oncePer((zone: Zone) => oncePer((kind: LocalKind) => new DstZone(zone, kind)));

function datetimeOf(value: Value, mustBeNaive: boolean): DateTime {
  if (!(value instanceof DateTime) || value.type.key !== 'datetime')
    throw new NotSimulated(`a ${typeName(value)} given to a zone of pytz`);
  if (mustBeNaive && value.tzinfo) throw valueError('Not naive datetime (tzinfo is already set)');
  if (!mustBeNaive && !value.tzinfo) throw valueError('Naive time - no tzinfo set');
  return value;
}

const zoneMembers = (): Member<TzInfo>[] => [
  method('def localize(self, dt, is_dst=False)', 'A naive datetime placed in this zone.', (self, value, isDst) => {
    const moment = datetimeOf(value, true);
    return new DateTime(moment.civil, self instanceof DstZone ? self.localized(moment, isDst) : self, moment.fold);
  }),
  method('def normalize(self, dt)', 'A datetime with the offset that applies at its instant.', (self, value) => {
    const moment = datetimeOf(value, false);
    return callMethod(callMethod(moment, 'astimezone', TIMEZONE_UTC), 'astimezone', self);
  }),
  property('zone', "The zone's name.", (self) => (self.type === offsetType ? null : str(self))),
];

const dstType: PyType = defineType('pytz.DstTzInfo', zoneMembers);
const [utcType, staticType, offsetType] = ['UTC', 'StaticTzInfo', 'FixedOffset'].map((name) =>
  defineType(`pytz.${name}`, () => [...tzinfoMethods(), ...zoneMembers()]),
);

const UTC = new FixedZone(utcType, [0, 0, 'UTC'], { repr: '<UTC>', str: 'UTC' });

/** Without `localize`, a zone stands for its first offset, which is most often the local mean time of the 1800s. */
const tzinfoOf = oncePer((zone: Zone): TzInfo => {
  // To pytz, EST5EDT and its kin are rules of their own, and no other names for a city.
  const first = zone.at(/^.ST\d.DT$/.test(zone.name) ? 0 : BEFORE_ALL_CHANGES);
  if (zone.hasYearlyChanges || first !== zone.at(END_OF_2037)) return offsetsOf(zone)(first);
  const printed = { repr: `<StaticTzInfo ${repr(zone.name)}>`, str: zone.name };
  return Object.assign(new FixedZone(staticType, first, printed), { pytzZone: zone });
});

function timezone(name: string): Value {
  if (name.toUpperCase() === 'UTC') return UTC;
  const spelled = SPELLINGS.get(name.toLowerCase());
  const zone = spelled && findZone(spelled);
  if (!zone) throw new PyError('UnknownTimeZoneError', repr(name));
  return tzinfoOf(zone);
}

function fixedOffset(minutes: number): Value {
  if (Math.abs(minutes * 60) >= SECONDS_PER_DAY) throw new NotSimulated("pytz's error for so large an offset");
  return minutes === 0
    ? UTC
    : new FixedZone(offsetType, [minutes * 60, 0, null], { repr: `pytz.FixedOffset(${minutes})` });
}

export const pytzModule = new Module('pytz', () => [
  ...['utc', 'UTC'].map((name) => property(name, 'The UTC zone.', () => UTC)),
  func('def timezone(zone: str)', 'A zone by its name, in any letter case.', timezone),
  func('def FixedOffset(offset: int)', 'A zone that is some minutes ahead of UTC.', fixedOffset),
  ...['UnknownTimeZoneError', 'AmbiguousTimeError', 'NonExistentTimeError'].map((name) =>
    property(name, 'An exception class.', () => exceptionClass(name)),
  ),
]);
