import { inspectRender, inspectTask, withPythonOf, type ClockAndSeed } from '../airflow/render';
import { localText, utcText } from '../airflow/run/summary';
import type { Run, RunInfo } from '../airflow/run/timetable';
import { type Plan } from '../airflow/run/plan';
import { dateOf, runBefore, runsFrom, untilExhausted, walk } from '../airflow/run/walk';
import { resetBudget } from '../python/budget';
import { DAY, SECOND, toSeconds, type Micros } from '../python/time/calendar';
import type { Zone } from '../python/time/zone';
import { ScenarioError, type FullScenario, type RunType } from '../scenario/scenario';
import { readInstant } from '../scenario/typed-date';
import { withLoggedRun } from '../scenario/typed-run';
import { abridge, markChanges, type Part } from './changes';
import { attempt } from '../python/errors';
import { wholeOutcome } from './whole-task';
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
  /** The two ends of this run's data interval, unless that is empty. */
  interval?: [start: number, end: number];
  /** Set where no run has an interval, and each is only the moment at which its slot starts. */
  arePoints?: true;
}

/** Looks at the scenario's runs. Undefined where they cannot be worked out. */
export function withPlan<T>(scenario: FullScenario, clockAndSeed: ClockAndSeed, use: (plan: Plan) => T): T | undefined {
  return inspectTask({ ...scenario, template: '', templateJson: null }, clockAndSeed, ({ plan }) =>
    plan.undated === 'unknown schedule' ? undefined : attempt(() => use(plan)),
  );
}

export const hasLength = ({ interval }: Run) => !!interval && interval[1] > interval[0];

function lengthText(length: Micros): string {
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

/** Up to `count` runs before a time, the earliest first. */
function runsBefore(plan: Plan, time: Micros, count: number): RunInfo[] {
  const run = count > 0 && runBefore(plan, time);
  return run ? [...runsBefore(plan, dateOf(run), count - 1), run] : [];
}

/** Up to `count` runs whose logical dates are not before a time. */
export function nextRuns(plan: Plan, time: Micros, count: number): RunInfo[] {
  const runs = [];
  for (const run of runsFrom(plan, time)) if (runs.push(run) === count) break;
  return runs;
}

/** The runs around the one that is shown. Undefined where the schedule does not repeat. */
export function timeline(scenario: FullScenario, clockAndSeed: ClockAndSeed): Timeline | undefined {
  return withPlan(scenario, clockAndSeed, timelineOf);
}

const LATER_RUNS = 4;

/** The end of its interval, or for a run without one, where the next would have been. */
function endOfLast(runs: RunInfo[]): Micros[] {
  const [start, end] = runs[runs.length - 1].interval;
  if (end > start) return [end];
  return runs.length > 1 ? [2n * start - dateOf(runs[runs.length - 2])] : [];
}

function labelFormat(points: Micros[], zone: Zone): string {
  const span = points[points.length - 1] - points[0];
  if (span > 400n * DAY) return '%-d %b %Y';
  if (span < 360n * SECOND) return '%H:%M:%S';
  return points.every((point) => localText('%H:%M', point, zone) === '00:00') ? '%a %-d %b' : '%a %-d %b %H:%M';
}

function timelineOf(plan: Plan): Timeline | undefined {
  if (plan.undated) return undefined;
  const { run, zone } = plan;
  const centre = (run.logicalDate ?? run.startsAt) + 1n;
  const later = nextRuns(plan, centre, LATER_RUNS);
  const runs = [...runsBefore(plan, centre, 3), ...later];
  if (runs.length === 0) return undefined;
  const points = runs.map(dateOf);
  // The last run that there is still needs a slot.
  if (later.length < LATER_RUNS) points.push(...endOfLast(runs));
  const format = labelFormat(points, zone);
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
    const position = index + Number(time - points[index]) / Number(points[index + 1] - points[index]);
    return Math.min(Math.max(position, 0), slots.length);
  };
  return {
    slots,
    logicalDateAt: run.logicalDate === null ? NaN : positionOf(run.logicalDate),
    startsAt: positionOf(run.startsAt),
    interval: run.interval && hasLength(run) ? [positionOf(run.interval[0]), positionOf(run.interval[1])] : undefined,
    ...(runs.every(({ interval: [start, end] }) => start === end) && { arePoints: true }),
  };
}

export const MAX_BACKFILL_RUNS = 10_000;

export interface BackfillRow {
  logicalDate: string;
  startsAt: string;
  /** Of its interval. Empty for a run without one. */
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
  const [from, to] = withPythonOf(scenario.airflow, () => [
    readInstant(fromText, 'from'),
    readInstant(toText, 'to', { isEnd: true }),
  ]);
  if (to < from) throw new ScenarioError('to', 'The end is before the start.');
  return withPlan(scenario, clockAndSeed, (plan) => datesBetween(plan, from, to)) ?? [];
}

/** A backfill walks from its own start. Otherwise these are the runs that the scheduler makes. */
function runsBetween(plan: Plan, from: Micros, to: Micros): Iterable<RunInfo> {
  const isBackfill = !plan.undated && plan.run.type === 'backfill';
  return isBackfill ? untilExhausted(walk(plan.timetable, { earliest: from, latest: to })) : runsFrom(plan, from);
}

function datesBetween(plan: Plan, from: Micros, to: Micros): string[] {
  const dates: string[] = [];
  for (const run of runsBetween(plan, from, to)) {
    if (dateOf(run) > to) break;
    if (dates.push(utcText(dateOf(run))) > MAX_BACKFILL_RUNS)
      throw new ScenarioError(
        'to',
        `That is more than ${MAX_BACKFILL_RUNS.toLocaleString('en-US')} runs. Choose a shorter range.`,
      );
    resetBudget();
  }
  return dates;
}

/** The scenario on another run of its schedule, which has an id of its own. */
export function onRun(scenario: FullScenario, logicalDate: string, type: RunType | undefined): FullScenario {
  const runType = type === 'backfill' ? type : 'scheduled';
  return { ...withLoggedRun(scenario), logicalDate, runType, runId: null };
}

/** Renders the scenario on a run of its backfill, which comes after the run at `previous`. */
function runRenderer(scenario: FullScenario, clockAndSeed: ClockAndSeed) {
  const type = withPlan(scenario, clockAndSeed, ({ run }) => run.type);
  return (logicalDate: string, previous?: string) => {
    const moved = onRun(scenario, logicalDate, type);
    const isChained = scenario.view.backfillChained && previous && Date.parse(previous) < Date.parse(logicalDate);
    if (isChained) moved.previousSuccess = previous;
    return inspectRender(moved, clockAndSeed, (render) => ({
      outcome: wholeOutcome(render),
      run: render.simulation?.plan.undated ? undefined : render.simulation?.run,
    }));
  };
}

/** How many of these runs have a row that shows a failure. The first comes after `before`. */
export function countFailures(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  dates: string[],
  before: string,
): number {
  const renderAt = runRenderer(scenario, clockAndSeed);
  return dates.filter((date, index) => failureText(renderAt(date, dates[index - 1] ?? before).outcome)).length;
}

/** A row for each date. The first is compared with `neighbours[0]`, which comes after `neighbours[1]` if that is given. */
export function backfillRows(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  dates: string[],
  ...neighbours: [string, string?]
): BackfillRow[] {
  const renderAt = runRenderer(scenario, clockAndSeed);
  let before = shownText(renderAt(neighbours[0], neighbours[1] ?? dates[0]).outcome, scenario);
  return dates.map((logicalDate, index) => {
    const { outcome, run } = renderAt(logicalDate, dates[index - 1] ?? neighbours[0]);
    const text = shownText(outcome, scenario);
    const parts = text === undefined ? [] : abridge(markChanges(text, [before]));
    before = text ?? before;
    return {
      logicalDate,
      startsAt: run ? utcText(run.startsAt) : '',
      length: run && hasLength(run) ? lengthText(run.interval![1] - run.interval![0]) : '',
      parts,
      failure: failureText(outcome)?.slice(0, 300),
    };
  });
}
