import { getAttribute, typeName } from '../../../python/attributes';
import { NotSimulated } from '../../../python/errors';
import { UserClass } from '../../../python/interpreter/classes';
import { Descriptor, propertyOf, PyFunction } from '../../../python/interpreter/functions';
import { pendulumAt } from '../../../python/modules/pendulum/datetime';
import { makeNamedTuples } from '../../../python/modules/named-tuples';
import { toList } from '../../../python/sequences';
import { bindTo, signatureOf } from '../../../python/signature';
import type { Micros } from '../../../python/time/calendar';
import { DateTime } from '../../../python/time/datetime';
import type { Value } from '../../../python/value';
import type { Interval, Restriction, RunInfo } from '../../run/timetable';
import { perLoad } from '../registry';

// The named tuples that a timetable's methods take and give, and their forms in the plan stage.

function classMethod(declaration: string, body: (...values: Value[]) => Value): Descriptor {
  const signature = signatureOf(declaration);
  const run = new PyFunction(signature.name, (args, keywords) =>
    body(...(bindTo(signature, args, keywords) as Value[])),
  );
  return new Descriptor(() => run);
}

const namedTuple = (name: string, fields: string[], members: Record<string, Value> = {}) =>
  makeNamedTuples(new UserClass(name, 'airflow.timetables.base', [], new Map(Object.entries(members))), fields);

const dataInterval = (start: Value, end: Value): Value => dataIntervalClass().call([start, end]);
const runInfo = (start: Value, end: Value): Value => runInfoClass().call([end, dataInterval(start, end)]);

export const dataIntervalClass = perLoad('DataInterval', () =>
  namedTuple('DataInterval', ['start', 'end'], { exact: classMethod('def exact(at)', (at) => dataInterval(at, at)) }),
);

export const runInfoClass = perLoad('DagRunInfo', () =>
  namedTuple('DagRunInfo', ['run_after', 'data_interval'], {
    exact: classMethod('def exact(at)', (at) => runInfo(at, at)),
    interval: classMethod('def interval(start, end)', runInfo),
    logical_date: propertyOf((self) => getAttribute(getAttribute(self, 'data_interval'), 'start')),
  }),
);

export const restrictionClass = perLoad('TimeRestriction', () =>
  namedTuple('TimeRestriction', ['earliest', 'latest', 'catchup']),
);

export function readTime(value: Value): Micros {
  if (value instanceof DateTime && value.tzinfo) return value.utc;
  const what = value instanceof DateTime ? 'date without a time zone' : typeName(value);
  throw new NotSimulated(`a ${what} as a time of a timetable`);
}

export function readInterval(value: Value): Interval {
  const [start, end = null] = toList(value);
  return [readTime(start), readTime(end)];
}

export function readRunInfo(value: Value): RunInfo | null {
  if (value === null) return null;
  const interval = readInterval(getAttribute(value, 'data_interval'));
  return { interval, startsAt: readTime(getAttribute(value, 'run_after')) };
}

export function readRestriction(value: Value): Restriction {
  const [earliest, latest, catchup] = toList(value);
  if (catchup !== true)
    throw new NotSimulated(
      "a timetable's next run without catchup, which depends on the time; set catchup=True to see it",
    );
  return {
    earliest: earliest === null ? null : readTime(earliest),
    latest: latest === null ? undefined : readTime(latest),
  };
}

export const intervalValue = (interval: Interval | null): Value =>
  interval && dataInterval(pendulumAt(interval[0]), pendulumAt(interval[1]));

export const runInfoValue = (run: RunInfo | null): Value =>
  run && runInfoClass().call([pendulumAt(run.startsAt), intervalValue(run.interval)]);

export const restrictionValue = ({ earliest, latest }: Restriction): Value =>
  restrictionClass().call([
    earliest === null ? null : pendulumAt(earliest),
    latest === undefined ? null : pendulumAt(latest),
    true,
  ]);
