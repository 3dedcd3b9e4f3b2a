import { charge } from '../../python/budget';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { binary } from '../../python/operators';
import type { Micros } from '../../python/time/calendar';
import type { DateTime } from '../../python/time/datetime';
import type { Value } from '../../python/value';
import type { Direction } from './cron-search';
import { later, type Recurrence } from './recurrence';
import {
  exactly,
  isPast,
  NO_START,
  Timetable,
  type Interval,
  type Restriction,
  type Run,
  type RunInfo,
  type Start,
  type TriggerTimetable,
} from './timetable';
import { dateOf } from './walk';

// Only a DAG file can ask for these, so they load with the code that runs one.

/** Steps by a `relativedelta`. A step may change the day of the month for good, so none can be skipped. */
export class CalendarDelta implements Recurrence {
  constructor(readonly value: Value) {}

  step(from: Micros, direction: Direction): Micros {
    return (binary(direction > 0 ? '+' : '-', pendulumAt(from), this.value) as DateTime).utc;
  }

  align(time: Micros): Micros {
    return time;
  }

  walkStart(time: Micros, origin: Micros, earliest: Micros): Micros {
    let start = origin;
    while (start >= time) {
      charge();
      const back = this.step(start, -1);
      if (back < earliest || back >= start || this.step(back, 1) !== start) break;
      start = back;
    }
    return start;
  }
}

export class EventsTimetable extends Timetable {
  readonly name = 'EventsTimetable';

  constructor(
    private readonly dates: Micros[],
    private readonly restrictsToEvents: boolean,
    readonly summary: string,
  ) {
    super();
  }

  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const earliest = later(last ? last[1] + 1n : NO_START, restriction.earliest ?? NO_START);
    const date = this.dates.find((event) => event >= earliest);
    return date === undefined || isPast(date, restriction) ? null : exactly(date);
  }

  manualInterval(time: Micros): Interval {
    const event = this.dates.findLast((date) => date <= time) ?? this.dates[0];
    return exactly(this.restrictsToEvents ? (event ?? time) : time).interval;
  }

  walkStart(time: Micros, _: Micros, { dagStart }: Start): Micros {
    return later(this.dates.findLast((date) => date < time) ?? time, dagStart);
  }
}

export class MultipleCronTimetable extends Timetable {
  readonly name = 'MultipleCronTriggerTimetable';
  readonly summary: string;
  readonly hasIntervals: boolean;
  readonly looksBack: boolean;

  constructor(private readonly crons: TriggerTimetable[]) {
    super();
    this.summary = crons.map(({ summary }) => summary).join(', ');
    this.hasIntervals = this.looksBack = crons[0].looksBack;
  }

  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const runs = this.crons.flatMap((cron) => cron.nextRun(last, restriction) ?? []);
    return runs.length > 0 ? runs.reduce((first, run) => (dateOf(run) < dateOf(first) ? run : first)) : null;
  }

  manualInterval(time: Micros): Interval {
    return this.crons[0].manualInterval(time);
  }

  walkStart(time: Micros, origin: Micros, start: Start): Micros {
    return this.crons.map((cron) => cron.walkStart(time, origin, start)).reduce(later);
  }
}

/** `AssetOrTimeSchedule` and `DatasetOrTimeSchedule`. */
export class AssetOrTimeTimetable extends Timetable {
  readonly runsByAssets = true;
  readonly summary: string;
  readonly recurrence?: Recurrence;
  readonly hasIntervals: boolean;
  readonly looksBack: boolean;
  readonly runsByTime: boolean;

  constructor(
    readonly name: string,
    private readonly byTime: Timetable,
  ) {
    super();
    this.summary = `${name.replace('OrTimeSchedule', '')} or ${byTime.summary}`;
    this.recurrence = byTime.recurrence;
    this.hasIntervals = byTime.hasIntervals;
    this.looksBack = byTime.looksBack;
    this.runsByTime = byTime.runsByTime;
  }

  nextRun(last: Interval | null, restriction: Restriction) {
    return this.byTime.nextRun(last, restriction);
  }

  manualInterval(time: Micros) {
    return this.byTime.manualInterval(time);
  }

  runId(run: Run) {
    return run.type === 'asset' ? undefined : this.byTime.runId?.(run);
  }

  originOf(time: Micros, start: Start) {
    return this.byTime.originOf(time, start);
  }

  walkStart(time: Micros, origin: Micros, start: Start) {
    return this.byTime.walkStart(time, origin, start);
  }
}
