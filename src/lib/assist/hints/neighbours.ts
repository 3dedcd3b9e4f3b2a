import type { Plan } from '../../airflow/run/plan';
import type { Simulation } from '../../airflow/task/simulation';
import { callMethod, getAttribute } from '../../python/attributes';
import { resetBudget } from '../../python/budget';
import { call } from '../../python/callable';
import { attempt } from '../../python/errors';
import { keepingLast } from '../../python/memo';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { repr } from '../../python/repr';
import { DAY, isoDate, SECOND, toCivil, toSeconds, type Micros } from '../../python/time/calendar';
import type { DateTime } from '../../python/time/datetime';
import { ON_MANUAL_RUNS, type Rename } from './renames';
import { hasBareSchedule, waysToGet } from './timetables';

// What takes the place of `prev_ds`, `next_ds` and their kin depends on the schedule.

type Direction = 1 | -1;
type Recurrence = NonNullable<Plan['timetable']['recurrence']>;

/** A way from a run's logical date to its neighbour's. */
interface Shift {
  unit: string;
  amount: bigint;
  /** The zone on whose clock it counts, if that is not UTC. */
  zone?: string;
}

const DAYS_CHECKED = 366;
const MAX_RUNS_IN_A_ROW = 1500;

/**
 * Logical dates that between them have every gap of a year: each run of the first days and of those around a clock
 * change, and for any other day the run whose gap in that direction spans its start.
 */
function* datesOfYear(
  recurrence: Recurrence,
  zone: Plan['zone'],
  from: Micros,
  direction: Direction,
): Generator<Micros> {
  const offsetAt = (time: Micros) => zone.at(toSeconds(time))[0];
  const first = recurrence.align(from, 1);
  for (let day = 0; day <= DAYS_CHECKED; day++) {
    resetBudget();
    const start = first + BigInt(day) * DAY;
    let date = recurrence.align(start, -direction as Direction);
    yield date;
    if (day > 0 && offsetAt(start - DAY / 2n) === offsetAt(start + DAY + DAY / 2n)) continue;
    for (let count = 0; count < MAX_RUNS_IN_A_ROW && date <= start + DAY; count++)
      yield (date = recurrence.step(date, 1));
  }
}

/** The shifts that might cover a gap, the plainest first. */
function shiftsOver(gap: Micros, zone: string): Shift[] {
  const days = (gap + DAY / 2n) / DAY;
  const onCalendar = [
    ...(days >= 28n ? [{ unit: 'months', amount: (days * 12n + 182n) / 365n }] : []),
    ...(days >= 1n ? [{ unit: 'days', amount: days }] : []),
  ];
  const [unit, size] = Object.entries({ hours: 3600n * SECOND, minutes: 60n * SECOND, seconds: SECOND }).find(
    ([, length]) => gap % length === 0n,
  ) ?? ['microseconds', 1n];
  return [...onCalendar, { unit, amount: gap / size }, ...onCalendar.map((shift) => ({ ...shift, zone }))];
}

const methodFor = (direction: Direction) => (direction > 0 ? 'add' : 'subtract');

function shifted(date: Micros, { unit, amount, zone }: Shift, direction: Direction): Micros {
  const start = zone ? callMethod(pendulumAt(date), 'in_timezone', zone) : pendulumAt(date);
  return (call(getAttribute(start, methodFor(direction)), [], new Map([[unit, amount]])) as DateTime).utc;
}

function codeOf({ unit, amount, zone }: Shift, direction: Direction): string {
  const step = `.${methodFor(direction)}(${unit}=${amount})`;
  return zone ? `logical_date.in_timezone(${repr(zone)})${step}.in_timezone('UTC')` : `logical_date${step}`;
}

function findShift(
  { timetable, zone }: Plan,
  from: Micros,
  direction: Direction,
  isDayEnough: boolean,
): Shift | undefined {
  const recurrence = timetable.recurrence!;
  const pairs = Array.from(datesOfYear(recurrence, zone, from, direction), (date) => [
    date,
    recurrence.step(date, direction),
  ]);
  const gaps = pairs.map(([date, neighbour]) => BigInt(direction) * (neighbour - date));
  // Only where no run was passed over may a shift that misses by an hour be known to hit the right day.
  const isByDay = isDayEnough && gaps.every((gap) => gap > DAY - DAY / 12n);
  const isSame = (one: Micros, other: Micros) =>
    isByDay ? isoDate(toCivil(one)) === isoDate(toCivil(other)) : one === other;
  return shiftsOver(gaps[0], zone.name).find((shift) =>
    attempt(() => pairs.every(([date, neighbour]) => isSame(shifted(date, shift, direction), neighbour))),
  );
}

/** Typing, and going through a DAG's tasks, ask again and again about one schedule. */
const shiftsFound = keepingLast<[schedule: string], Map<string, Shift | undefined>>(() => new Map());

/** An expression for the neighbouring run's logical date that holds for a year from this run, if there is one. */
function neighbourCode({ plan, profile }: Simulation, direction: Direction, isDayEnough: boolean): string | undefined {
  const from = plan.run.logicalDate ?? plan.run.startsAt;
  const found = shiftsFound([profile.version, plan.timetable.summary, plan.zone.name, from].join());
  const key = `${direction} ${isDayEnough}`;
  if (!found.has(key))
    found.set(
      key,
      attempt(() => findShift(plan, from, direction, isDayEnough)),
    );
  resetBudget();
  const shift = found.get(key);
  return shift && codeOf(shift, direction);
}

const NO_EXPRESSION = {
  '-1': 'On this schedule no one step back from `logical_date` finds the previous run all year. `prev_data_interval_start_success` is the date of the last run that succeeded.',
  '1': "On this schedule no one step from `logical_date` finds the next run all year. Under an interval timetable, `data_interval_end` is that run's date.",
};

function neighbourOf(simulation: Simulation, direction: Direction, isDayEnough: boolean): Rename {
  const { plan, profile } = simulation;
  const { timetable } = plan;
  if (plan.undated) return { remark: "What takes its place depends on the DAG's runs, which are not known here." };
  if (!timetable.runsByTime && !timetable.runsByAssets)
    return { expression: 'logical_date', remark: 'Without a schedule, the old name gave the logical date itself.' };
  if (!timetable.recurrence || timetable.looksBack)
    return { remark: 'Under this timetable, no expression gives the same value.' };
  const isBare = hasBareSchedule(simulation);
  const hasLostIntervals = !timetable.hasIntervals && isBare && profile.defaultTimetable === 'trigger';
  if (direction > 0 && hasLostIntervals) {
    const remark = `For that, ${waysToGet(simulation, true)}. Runs are then dated as in Airflow 2. ${ON_MANUAL_RUNS}`;
    return { expression: 'data_interval_end', remark, needsIntervals: true };
  }
  if (direction > 0 && timetable.hasIntervals) {
    const onUpgrade =
      isBare && profile.defaultTimetable !== 'trigger' ? `On Airflow 3, also ${waysToGet(simulation, true)}. ` : '';
    return { expression: 'data_interval_end', remark: onUpgrade + ON_MANUAL_RUNS };
  }
  if (direction < 0 && !timetable.hasIntervals && !hasLostIntervals)
    return { remark: 'Under a trigger timetable, Airflow 2 gives None for it.' };
  const expression = neighbourCode(simulation, direction, isDayEnough);
  return { expression, remark: expression ? ON_MANUAL_RUNS : NO_EXPRESSION[direction] };
}

/** Undefined for any name but those of the previous and the next run. */
export function neighbourRename(name: string, simulation: Simulation): Rename | undefined {
  const [, side, form] = /^(prev|next)_(ds|ds_nodash|execution_date)$/.exec(name) ?? [];
  if (!side) return undefined;
  const isDay = form !== 'execution_date';
  const rename = neighbourOf(simulation, side === 'next' ? 1 : -1, isDay);
  return rename.expression && isDay ? { ...rename, expression: `${rename.expression} | ${form}` } : rename;
}
