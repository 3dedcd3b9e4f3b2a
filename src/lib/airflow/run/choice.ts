import { keepingLast } from '../../python/memo';
import type { Micros } from '../../python/time/calendar';
import { DEFAULT_DATE, ScenarioError, type RunType } from '../../scenario/scenario';
import { readInstant } from '../../scenario/typed-date';
import { readRunId } from '../../scenario/typed-run';
import type { Release } from '../versions/releases';

/** Which run the user asks for, before it is placed on a schedule. */
export interface RunChoice {
  type: RunType;
  /** It may lie between two runs. Null asks for a run without a logical date. */
  date: Micros | null;
  /** Whether `date` comes from a run id, where it may be the time that the run is due. */
  isFromId: boolean;
  /** The id, if it has more in it than the run's type and date. */
  id?: string;
}

/** The run's date is its trigger time too, unless that is given. */
const readDate = keepingLast(readInstant);

const choiceReader = (field: string) =>
  keepingLast((text: string | null, runType: RunType, { allowsNoLogicalDate }: Release): RunChoice => {
    const id = text === null ? undefined : readRunId(text);
    const date = text === null ? null : readDate(text, field);
    const type = runType === 'scheduled' && id ? id.type : runType;
    const hasNoDate = !!id?.randomId && allowsNoLogicalDate && type === 'manual';
    return { type, date: hasNoDate ? null : date, isFromId: type === id?.type, id: id?.randomId };
  });

export const readRunChoice = choiceReader('logicalDate');
export const readPreviousChoice = choiceReader('previousSuccess');

/** When a manual or asset-triggered run starts: at `triggeredAt`, or else at the typed date. */
export const readTriggerTime = keepingLast((triggeredAt: string | null, logicalDate: string | null) =>
  triggeredAt === null ? readDate(logicalDate ?? DEFAULT_DATE, 'logicalDate') : readInstant(triggeredAt, 'triggeredAt'),
);

export function checkRunId(runId: string | null): void {
  if (runId !== null && (runId.trim() === '' || runId.length > 250))
    throw new ScenarioError('runId', 'A run id takes 1 to 250 characters.');
}
