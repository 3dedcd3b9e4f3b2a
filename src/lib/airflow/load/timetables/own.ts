import { getAttribute } from '../../../python/attributes';
import { call } from '../../../python/callable';
import { NotSimulated, PyError } from '../../../python/errors';
import type { Instance } from '../../../python/interpreter/instance';
import { pendulumAt } from '../../../python/modules/pendulum/datetime';
import { str } from '../../../python/repr';
import { SECOND, type Micros } from '../../../python/time/calendar';
import type { Value } from '../../../python/value';
import { installation } from '../../installation';
import { later } from '../../run/recurrence';
import { runIdDate } from '../../run/run-id';
import { Timetable, type Interval, type Restriction, type Run, type RunInfo, type Start } from '../../run/timetable';
import { dateOf, follows, walk } from '../../run/walk';
import { intervalValue, readInterval, readRunInfo, restrictionValue } from './values';

/** After this many runs from the start date, it is worth finding out whether the rest of the walk can be skipped. */
const LONG_WALK = 400;
const RUNS_SAMPLED = 50;
const HOUR = 3600n * SECOND;

/** A subclass of `Timetable` in the user's code. `base` stands for the class of Airflow's that it extends, if any. */
export class OwnTimetable extends Timetable {
  readonly name: string;
  readonly hasIntervals = true;
  readonly looksBack: boolean;
  readonly runsByAssets: boolean;
  readonly #answers = new Map<string, RunInfo | null>();

  constructor(
    private readonly object: Instance,
    private readonly base?: Timetable,
  ) {
    super();
    this.name = object.ownClass.name;
    this.looksBack = !!base?.looksBack;
    this.runsByAssets = !!base?.runsByAssets;
  }

  get summary(): string {
    return str(getAttribute(this.object, 'summary'));
  }

  #call(name: string, keywords: Record<string, Value>): Value {
    try {
      return call(getAttribute(this.object, name), [], new Map(Object.entries(keywords)));
    } catch (error) {
      // The error is the scheduler's or the web server's, and no task ever sees it.
      if (!(error instanceof PyError)) throw error;
      throw new NotSimulated(
        `a run that Airflow fails to make: ${this.name}.${name} raises ${error.pythonClass}: ${error.message}; correct the timetable`,
      );
    }
  }

  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const key = `${last} ${restriction.earliest} ${restriction.latest}`;
    if (!this.#answers.has(key)) {
      const keywords = {
        last_automated_data_interval: intervalValue(last),
        restriction: restrictionValue(restriction),
      };
      this.#answers.set(key, readRunInfo(this.#call('next_dagrun_info', keywords)));
    }
    return this.#answers.get(key) ?? null;
  }

  manualInterval(time: Micros): Interval {
    return readInterval(this.#call('infer_manual_data_interval', { run_after: pendulumAt(time) }));
  }

  runId(run: Run): string | undefined {
    const { profile } = installation();
    const { types, dateParameter } = profile.scheduling.namedByTimetable!;
    if (!types.includes(run.type) || !this.object.ownClass.find('generate_run_id')) return undefined;
    return str(
      this.#call('generate_run_id', {
        run_type: profile.runType!(run.type),
        [dateParameter]: pendulumAt(runIdDate(run, profile)),
        data_interval: intervalValue(run.interval),
      }),
    );
  }

  previousSchedule(time: Micros): Micros | null {
    return this.base?.previousSchedule?.(time) ?? null;
  }

  originOf(time: Micros, start: Start): Micros {
    return this.base?.originOf(time, start) ?? super.originOf(time, start);
  }

  walkStart(time: Micros, origin: Micros, { dagStart }: Start): Micros {
    const from = later(origin, dagStart);
    const isAnchored = from < time && this.#mustWalk(from, time);
    return isAnchored ? from : this.#earlierStart(time, dagStart);
  }

  /** Whether the runs at `time` are to be reached by a walk from `earliest`. */
  #mustWalk(earliest: Micros, time: Micros): boolean {
    const runs: RunInfo[] = [];
    for (let run = this.nextRun(null, { earliest }); run; run = this.nextRun(run.interval, { earliest })) {
      // The scheduler never gets past such a run, but a backfill does.
      if (runs.length > 0 && !follows(run, runs[runs.length - 1])) return false;
      if (dateOf(run) >= time) return true;
      if (runs.push(run) === LONG_WALK) return !this.#isFoundAfresh(runs.slice(-RUNS_SAMPLED));
    }
    return true;
  }

  /** Whether a walk that begins just after any of these runs goes on with the next of them. */
  #isFoundAfresh(runs: RunInfo[]): boolean {
    return runs.slice(1).every((run, index) => this.#passes(dateOf(runs[index]) + SECOND, run));
  }

  #passes(earliest: Micros, wanted: RunInfo): boolean {
    for (const run of walk(this, { earliest }))
      if (dateOf(run) >= dateOf(wanted)) return `${run.interval}` === `${wanted.interval}`;
    return false;
  }

  /** A start that also gives the run before `time`, unless that would move the runs that follow. */
  #earlierStart(time: Micros, dagStart: Micros): Micros {
    const first = this.nextRun(null, { earliest: time });
    for (let span = HOUR, earliest = time; earliest > dagStart; span *= 4n) {
      earliest = later(time - span, dagStart);
      const run = this.nextRun(null, { earliest });
      if (run && dateOf(run) < time) return !first || this.#passes(earliest, first) ? earliest : time;
    }
    return time;
  }
}
