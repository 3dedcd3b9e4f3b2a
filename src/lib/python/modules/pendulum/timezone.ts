import { callMethod, getAttribute, typeName } from '../../attributes';
import { NotSimulated, PyError } from '../../errors';
import { truncate } from '../../numbers';
import { isPendulum1 } from '../../runtime';
import { fromSeconds, offsetText, toCivil, type Micros } from '../../time/calendar';
import { DateTime } from '../../time/datetime';
import { FixedZone, NamedZone, TzInfo, tzinfoMethods, type LocalTime } from '../../time/tzinfo';
import { findZone, UTC_ZONE, type LocalKind, type Zone } from '../../time/zone';
import { defineType, method, property, type Member, type PyType } from '../../type';
import { asNumber, asString, type Value } from '../../value';

export type PendulumZone = Timezone | FixedTimezone;

/** pendulum 1 calls UTC by this name in a value that was converted to it. */
const CONVERTED_UTC: LocalKind = [0, 0, 'GMT'];

export class Timezone extends NamedZone {
  protected readonly endsIn2037 = isPendulum1();
  readonly #periods = new Map<LocalKind, TimezoneInfo>();

  get type(): PyType {
    return timezoneType;
  }

  get name() {
    return this.zone.name;
  }

  /** The tzinfo that a value in this zone carries: in pendulum 1, one fixed offset of the zone. */
  tzinfoAt(wall: Micros, fold: number): TzInfo {
    if (!isPendulum1()) return this;
    return this.#periodOf(this.around(wall)[fold]);
  }

  #periodOf(kind: LocalKind): TimezoneInfo {
    if (!this.#periods.has(kind)) this.#periods.set(kind, new TimezoneInfo(this, kind));
    return this.#periods.get(kind)!;
  }

  fromUtc(utc: Micros): [Micros, number, TzInfo] {
    const [wall, fold] = super.fromUtc(utc);
    if (!isPendulum1()) return [wall, fold, this];
    return [wall, 0, this.zone === UTC_ZONE ? this.#periodOf(CONVERTED_UTC) : this.tzinfoAt(wall, fold)];
  }

  localTime(wall: Micros, fold: number): LocalTime {
    if (!isPendulum1()) return super.localTime(wall, fold);
    const [offset, dst, name] = super.localTime(wall, 1);
    return [offset, dst || null, name];
  }

  repr = () => (isPendulum1() ? `<Timezone [${this.name}]>` : `Timezone('${this.name}')`);
  str = () => (isPendulum1() ? this.repr() : this.name);
}

export class TimezoneInfo extends FixedZone {
  constructor(
    readonly timezone: Timezone,
    [offset, dst, name]: LocalKind,
  ) {
    const clock = offsetText(offset).padEnd(9, ':00');
    super(infoType, [offset, dst || null, name], {
      repr: `<TimezoneInfo [${timezone.name}, ${name}, ${clock}, ${dst ? 'DST' : 'STD'}]>`,
    });
    if (offset % 60 !== 0) throw new NotSimulated("pendulum 1's local mean times");
  }

  fromUtc(utc: Micros) {
    return this.timezone.fromUtc(utc);
  }
}

export class FixedTimezone extends FixedZone {
  readonly name: string;

  constructor(offset: number) {
    const name = offsetText(offset, ':', false);
    super(fixedType, isPendulum1() ? [offset, null, ''] : [offset, 0, name], {
      repr: isPendulum1() ? `<Timezone [${name}]>` : `FixedTimezone(${offset}, name="${name}")`,
    });
    this.name = name;
  }
}

const timezones = [new WeakMap<Zone, Timezone>(), new WeakMap<Zone, Timezone>()];

export function pendulumZone(zone = UTC_ZONE): Timezone {
  const known = timezones[Number(isPendulum1())];
  if (!known.has(zone)) known.set(zone, new Timezone(zone));
  return known.get(zone)!;
}

function zoneNamed(name: string): Timezone {
  const zone =
    name.toLowerCase() === 'utc' || name === 'local' ? UTC_ZONE : findZone(name, isPendulum1() ? '2020' : 'current');
  if (zone) return pendulumZone(zone);
  // Python looks the name up as a path, so these fail in ways that depend on the installation.
  if (
    /^$|^[./]|\/$|\/\/|\.|\0|^(posix|right|localtime|Factory)|^(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Etc|Indian|Pacific|US)$/.test(
      name,
    )
  ) {
    throw new NotSimulated(`the time zone name '${name}'`);
  }
  throw isPendulum1() ? new PyError('ValueError', `Unknown timezone [${name}]`) : new PyError('InvalidTimezone', name);
}

/** Whatever pendulum accepts as a zone: a name, hours, or a tzinfo, which `at` pins to one offset if it is foreign. */
export function toPendulumZone(value: Value, at?: DateTime): PendulumZone {
  if (value instanceof Timezone || value instanceof FixedTimezone) return value;
  if (value instanceof TimezoneInfo) return value.timezone;
  if (value === null) return pendulumZone();
  const hours = asNumber(value);
  if (hours !== undefined) return new FixedTimezone(Number(truncate(Number(hours) * 60 * 60)));
  if (value instanceof NamedZone && value.type.key === 'ZoneInfo') return pendulumZone(value.zone);
  if (value instanceof TzInfo && 'pytzZone' in value) return pendulumZone(value.pytzZone as Zone);
  if (value instanceof TzInfo) {
    if (value.constant?.[2] === 'UTC' && !isPendulum1()) return pendulumZone();
    const local = at ? value.localTime(at.wall, at.fold) : value.constant;
    if (!local && isPendulum1()) getAttribute(null, 'total_seconds');
    return new FixedTimezone(local?.[0] ?? 0);
  }
  return zoneNamed(asString(value) ?? String(getAttribute(value, isPendulum1() ? 'upper' : 'lower')));
}

/** A wall time placed in a zone. A skipped one moves forward if `fold` is 1 and back if it is 0. */
export function placeInZone(
  wall: Micros,
  zone: PendulumZone,
  fold: number,
): [wall: Micros, fold: number, tzinfo: TzInfo] {
  if (zone instanceof FixedTimezone) return [wall, 0, zone];
  const [[before], [after]] = zone.around(wall);
  const placed = after > before ? wall + fromSeconds(fold ? after - before : before - after) : wall;
  return [placed, after > before ? 0 : fold, zone.tzinfoAt(placed, fold)];
}

const zoneMembers = (): Member<PendulumZone>[] => [
  ...tzinfoMethods(),
  property('name', "The zone's name.", (self) => self.name),
  method('def convert(self, dt)', 'A datetime in this zone.', (self, moment) => {
    if (moment instanceof DateTime && moment.tzinfo) return callMethod(moment, 'astimezone', self);
    if (!(moment instanceof DateTime) || moment.type.key !== 'datetime' || isPendulum1())
      throw new NotSimulated(`converting a ${typeName(moment)} that has no zone`);
    const [wall, fold] = placeInZone(moment.wall, self, moment.fold);
    return new DateTime(toCivil(wall), self, fold);
  }),
];

export const timezoneType = defineType<Timezone>('pendulum.Timezone', () => [
  ...zoneMembers(),
  property('key', "The zone's name.", (self) => self.name),
]);
const fixedType = defineType<FixedTimezone>('pendulum.FixedTimezone', () => [
  ...zoneMembers(),
  property('offset', 'Seconds ahead of UTC.', (self) => BigInt(self.constant[0])),
]);
const infoType = defineType<TimezoneInfo>('pendulum.TimezoneInfo', () => [
  ...tzinfoMethods(),
  property('name', "The zone's name.", (self) => self.timezone.name),
  property('tz', 'The whole zone.', (self) => self.timezone),
  property('offset', 'Seconds ahead of UTC.', (self) => BigInt(self.constant[0])),
  property('abbrev', "The zone's abbreviation.", (self) => self.constant[2]),
]);
