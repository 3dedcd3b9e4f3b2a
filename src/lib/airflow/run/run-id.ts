import { defineEnum, EnumMember } from '../../python/builtins/enum';
import { isoInstant } from '../../python/time/calendar';
import type { RunType } from '../../scenario/scenario';
import type { Installation } from '../installation';
import type { Profile } from '../versions/profile';
import type { Run, Timetable } from './timetable';

const RANDOM_CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** The value of Airflow's `DagRunType`. */
export const runTypeName = (type: RunType, { assetWord }: Profile) =>
  type === 'asset' ? `${assetWord}_triggered` : type;

const runTypeEnum = defineEnum('DagRunType', 'str');

export function runTypeMember(type: RunType, profile: Profile, printsValue: boolean): EnumMember {
  const value = runTypeName(type, profile);
  return new EnumMember(runTypeEnum, value.toUpperCase(), value, printsValue);
}

export const runIdDate = ({ type, logicalDate, startsAt }: Run, { scheduling }: Profile) =>
  scheduling.namedByStart.includes(type) ? startsAt : (logicalDate ?? startsAt);

/** The id that Airflow gives a run. */
export function generateRunId(run: Run, timetable: Timetable, installation: Installation): string {
  const ownId = timetable.runId?.(run);
  if (ownId !== undefined) return ownId;
  const { profile } = installation;
  const { backfillPrefix } = profile.scheduling;
  const prefix = (run.type === 'backfill' && backfillPrefix) || `${runTypeName(run.type, profile)}__`;
  const id = prefix + isoInstant(runIdDate(run, profile));
  if (run.type !== 'asset' || run.logicalDate !== null) return id;
  const pick = () => RANDOM_CHARACTERS[Math.floor(installation.random() * RANDOM_CHARACTERS.length)];
  return `${id}_${Array.from({ length: 8 }, pick).join('')}`;
}
