import { onDemand } from '../python/on-demand';
import { findZone, type Zone, type ZoneEdition } from '../python/time/zone';
import { ScenarioError } from './scenario';

const zoneNames = onDemand(async () => (await import('../python/recorded/zone-names.json')).default.names);

/** A zone by its IANA name, in any letter case and with spaces for underscores. */
export function readZone(typed: string, field: string, edition?: ZoneEdition): Zone {
  const exact = findZone(typed, edition);
  if (exact) return exact;
  const wanted = typed.trim().toLowerCase().replaceAll(' ', '_');
  const name = zoneNames().find((known) => known.toLowerCase() === wanted);
  const zone = name && findZone(name, edition);
  if (zone) return zone;
  if (name) throw new ScenarioError(field, `${name} is newer than this Airflow's time zone data.`);
  const city = `/${wanted.split('/').at(-1)}`;
  const near = wanted && zoneNames().find((known) => known.toLowerCase().includes(city));
  throw new ScenarioError(
    field,
    `Not a time zone. ${near ? `Did you mean ${near}?` : 'Use a name such as Europe/Berlin or UTC.'}`,
  );
}
