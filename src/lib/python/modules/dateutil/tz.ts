import { typeName } from '../../attributes';
import { Module, PyClass } from '../../callable';
import { truthy } from '../../compare';
import { NotSimulated, typeError } from '../../errors';
import { repr } from '../../repr';
import { SECOND, type Micros } from '../../time/calendar';
import { TimeDelta, timedeltaOf } from '../../time/timedelta';
import { FixedZone, NamedZone, tzinfoMethods } from '../../time/tzinfo';
import { findZone, type Zone } from '../../time/zone';
import { defineType, func, property } from '../../type';
import { asString, type Value } from '../../value';

const [utcType, offsetType, fileType, localType] = ['tzutc', 'tzoffset', 'tzfile', 'tzlocal'].map((key) =>
  defineType(key, tzinfoMethods),
);

export const TZ_UTC = new FixedZone(utcType, [0, 0, 'UTC'], { repr: 'tzutc()' });
export const TZ_LOCAL = new FixedZone(localType, [0, 0, 'UTC'], { repr: 'tzlocal()' });

export function tzOffset(name: Value, offset: Value): FixedZone {
  const { micros } = offset instanceof TimeDelta ? offset : timedeltaOf({ seconds: offset });
  if (micros % SECOND !== 0n || (name !== null && typeof name !== 'string'))
    throw new NotSimulated('this form of tzoffset');
  return new FixedZone(offsetType, [Number(micros / SECOND), 0, name], {
    repr: `tzoffset(${repr(name)}, ${micros / SECOND})`,
  });
}

class TzFile extends NamedZone {
  readonly type = fileType;
  protected readonly endsIn2037 = true;

  get constant() {
    return null;
  }

  localTime(wall: Micros, fold: number) {
    const [before, after] = this.around(wall);
    // Unlike Python's own zones, dateutil gives a skipped time the offset that follows it.
    return after[0] > before[0] || fold ? after : before;
  }

  repr(): string {
    throw new NotSimulated('the text of a tzfile, which holds a path of the installation');
  }
}

const files = new WeakMap<Zone, TzFile>();

function getZone(argument: Value): Value {
  if (!truthy(argument)) throw new NotSimulated("gettz() of the worker's own zone; give it the zone's name");
  const name = asString(argument);
  if (name === undefined) throw typeError(`gettz argument should be str, not ${typeName(argument)}`);
  const zone = findZone(name.replaceAll(' ', '_'));
  if (!zone && /[\d.:]|^\//.test(name))
    throw new NotSimulated(
      `gettz('${name}'), which is read as a path or a POSIX rule; use a name such as Europe/Berlin`,
    );
  if (zone && !files.has(zone)) files.set(zone, new TzFile(zone));
  return zone ? files.get(zone)! : null;
}

export const tzModule = new Module('dateutil.tz', () => [
  property('UTC', 'The UTC zone.', () => TZ_UTC),
  func('def gettz(name=None)', 'The zone of this name, or None.', getZone),
  property(
    'tzutc',
    'Makes the UTC zone.',
    () =>
      new PyClass(
        () => utcType,
        func('def _TzSingleton.__call__(cls)', 'The UTC zone.', () => TZ_UTC),
      ),
  ),
  property(
    'tzlocal',
    "Makes the worker's own zone.",
    () =>
      new PyClass(
        () => localType,
        func('def tzlocal.__init__(self)', "The worker's own zone.", () => TZ_LOCAL),
      ),
  ),
  property(
    'tzoffset',
    'Makes a zone with a fixed offset.',
    () =>
      new PyClass(
        () => offsetType,
        func('def _TzOffsetFactory.__call__(cls, name, offset)', 'A zone with a fixed offset.', tzOffset),
      ),
  ),
]);
