import { inspectRender, inspectTask, withPythonOf, type ClockAndSeed } from '../airflow/render';
import { adjacentRun, localText, utcText } from '../airflow/run/summary';
import type { Run } from '../airflow/run/timetable';
import type { Plan } from '../airflow/run/plan';
import { resetBudget } from '../python/budget';
import { DAY, SECOND, toSeconds, type Micros } from '../python/time/calendar';
import { ScenarioError, type FullScenario } from '../scenario/scenario';
import { readInstant } from '../scenario/typed-date';
import { abridge, markChanges, type Part } from './changes';
import { attempt } from '../python/errors';
import { failureText, shownText } from './wording';

/** The stretch from one point of the schedule to the next. */
export interface Slot {
  logicalDate: string;
  /** Its start on the DAG's own clock. */
  label: string;
  length: string;
  clockChange?: 'forward' | 'back';
}

export interface Timeline {
  slots: Slot[];
  /** Positions, counted in slots from the left. */
  logicalDateAt: number;
  startsAt: number;
  /** The slot that is this run's data interval, unless that is empty. */
  interval?: number;
}

/** Looks at the scenario's runs. Undefined where they cannot be worked out from a cron or timedelta. */
export function withPlan<T>(scenario: FullScenario, clockAndSeed: ClockAndSeed, use: (plan: Plan) => T): T | undefined {
  return inspectTask({ ...scenario, template: '', templateJson: null }, clockAndSeed, ({ plan }) =>
    plan.hasOwnTimetable ? undefined : use(plan),
  );
}

export const hasLength = ({ interval }: Run) => !!interval && interval[1] > interval[0];

function lengthText(length: Micros): string {
  if (length === 0n) return 'empty';
  const seconds = Number(length) / Number(SECOND);
  const [size, unit] =
    seconds > 49 * 3600 && seconds % 86400 === 0
      ? [86400, 'days']
      : seconds >= 3600
        ? [3600, 'h']
        : seconds >= 60
          ? [60, 'min']
          : [1, 's'];
  return `${Number((seconds / size).toFixed(2))} ${unit}`;
}

/** A `timedelta` schedule has no points of its own, so it counts from the run that is shown. */
function runFrom({ timetable, run }: Plan, time: Micros): Run {
  if (typeof timetable.normalized === 'string') return timetable.scheduledRunFrom(time);
  const origin = run.logicalDate ?? time;
  const step = timetable.step(origin, 1)! - origin;
  return timetable.scheduledRunFrom(time + ((((origin - time) % step) + step) % step));
}

function neighbours(plan: Plan, from: Run, direction: 1 | -1, count: number): Run[] {
  const runs = [];
  for (let run = from, time; runs.length < count && (time = adjacentRun(plan, run, direction)) !== null;)
    runs.push((run = plan.timetable.scheduledRunFrom(time)));
  return runs;
}

/** The runs around the one that is shown. Undefined where the schedule does not repeat. */
export function timeline(scenario: FullScenario, clockAndSeed: ClockAndSeed): Timeline | undefined {
  return withPlan(scenario, clockAndSeed, timelineOf);
}

function timelineOf(plan: Plan): Timeline | undefined {
  if (!plan.timetable.isPeriodic) return undefined;
  const { run, timetable, zone } = plan;
  const centre = attempt(() =>
    timetable.scheduledRunFrom(run.isManual ? timetable.align(run.startsAt, -1) : run.logicalDate!),
  );
  if (!centre) return undefined;
  const points = [...neighbours(plan, centre, -1, 2).reverse(), centre, ...neighbours(plan, centre, 1, 4)].map(
    ({ logicalDate }) => logicalDate!,
  );
  const span = points.at(-1)! - points[0];
  const format = span > 400n * DAY ? '%-d %b %Y' : span < 360n * SECOND ? '%H:%M:%S' : '%a %-d %b %H:%M';
  const slots = points.slice(1).map((end, index): Slot => {
    const start = points[index];
    const shift = zone.at(toSeconds(end))[0] - zone.at(toSeconds(start))[0];
    return {
      logicalDate: utcText(start),
      label: localText(format, start, zone),
      length: lengthText(end - start),
      ...(shift !== 0 && { clockChange: shift > 0 ? 'forward' : 'back' }),
    };
  });
  if (slots.length === 0) return undefined;
  const positionOf = (time: Micros) => {
    const index = Math.min(
      Math.max(
        points.findLastIndex((point) => point <= time),
        0,
      ),
      slots.length - 1,
    );
    return index + Number(time - points[index]) / Number(points[index + 1] - points[index]);
  };
  return {
    slots,
    logicalDateAt: run.logicalDate === null ? NaN : positionOf(run.logicalDate),
    startsAt: positionOf(run.startsAt),
    interval: hasLength(run) ? Math.round(positionOf(run.interval![0])) : undefined,
  };
}

export const MAX_BACKFILL_RUNS = 10_000;

export interface BackfillRow {
  logicalDate: string;
  startsAt: string;
  length: string;
  /** The output, abridged to what differs from the run before. */
  parts: Part[];
  failure?: string;
}

/** The logical dates from one typed date to another, both included. Throws a `ScenarioError` for a bad range. */
export function backfillDates(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  fromText: string,
  toText: string,
): string[] {
  const [from, last] = withPythonOf(scenario.airflow, () => [readInstant(fromText, 'from'), readInstant(toText, 'to')]);
  // An end with no time of day means all of that day.
  const to = /\d:\d|\dt\d|\d\s*[ap]\.?m/i.test(toText) || last % DAY !== 0n ? last : last + DAY - 1n;
  if (to < from) throw new ScenarioError('to', 'The end is before the start.');
  return withPlan(scenario, clockAndSeed, (plan) => datesBetween(plan, from, to)) ?? [];
}

function datesBetween(plan: Plan, from: Micros, to: Micros): string[] {
  if (!plan.timetable.isPeriodic) return [];
  const first = attempt(() => runFrom(plan, from > plan.dagStart ? from : plan.dagStart));
  const dates: string[] = [];
  for (let run = first; run && run.logicalDate! <= to; [run] = neighbours(plan, run, 1, 1)) {
    if (dates.push(utcText(run.logicalDate!)) > MAX_BACKFILL_RUNS)
      throw new ScenarioError(
        'to',
        `That is more than ${MAX_BACKFILL_RUNS.toLocaleString('en-US')} runs. Choose a shorter range.`,
      );
    resetBudget();
  }
  return dates;
}

/** A row for each date. The first is compared with the run at `neighbour`. */
export function backfillRows(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  dates: string[],
  neighbour: string,
): BackfillRow[] {
  const renderAt = (logicalDate: string) =>
    inspectRender({ ...scenario, logicalDate, runType: 'scheduled' }, clockAndSeed, ({ outcome, simulation }) => ({
      outcome,
      run: simulation?.run,
    }));
  let before = shownText(renderAt(neighbour).outcome, scenario);
  return dates.map((logicalDate) => {
    const { outcome, run } = renderAt(logicalDate);
    const text = shownText(outcome, scenario);
    const parts = text === undefined ? [] : abridge(markChanges(text, [before]));
    before = text ?? before;
    return {
      logicalDate,
      startsAt: run ? utcText(run.startsAt) : '',
      length: run ? lengthText(run.interval![1] - run.interval![0]) : '',
      parts,
      failure: failureText(outcome)?.slice(0, 300),
    };
  });
}
