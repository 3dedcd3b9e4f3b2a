import { Module } from '../callable';
import { NotSimulated, PyError } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { NamedZone, tzinfoMethods } from '../time/tzinfo';
import { findZone, type Zone } from '../time/zone';
import { defineType, property, type PyType } from '../type';

class ZoneInfo extends NamedZone {
  protected readonly endsIn2037 = false;

  get type(): PyType {
    return zoneInfoType;
  }

  repr = () => `zoneinfo.ZoneInfo(key=${repr(this.zone.name)})`;
  str = () => this.zone.name;
}

const zoneInfoType = defineType<ZoneInfo>('ZoneInfo', () => [
  ...tzinfoMethods(),
  property('key', "The zone's name.", (self) => self.zone.name),
]);

const zoneInfos = new WeakMap<Zone, ZoneInfo>();

const zoneinfoModule = new Module('zoneinfo', () => [
  libraryClass(zoneInfoType, 'ZoneInfo(key: str)', 'A zone by its IANA name.', (key: string) => {
    const zone = findZone(key);
    if (zone && !zoneInfos.has(zone)) zoneInfos.set(zone, new ZoneInfo(zone));
    if (zone) return zoneInfos.get(zone)!;
    // Python looks the name up as a path, so others fail in ways that depend on the installation.
    if (!/^\w+\/[\w+-]+$/.test(key)) throw new NotSimulated(`the time zone name ${repr(key)}`);
    throw new PyError('ZoneInfoNotFoundError', repr(`No time zone found with key ${key}`));
  }),
]);

export function importZoneinfo(): Module {
  if (isPython36()) throw new PyError('ModuleNotFoundError', "No module named 'zoneinfo'");
  return zoneinfoModule;
}
