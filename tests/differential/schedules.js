const ZONES =
  `UTC UTC Europe/Berlin Europe/London Europe/Dublin Europe/Lisbon Europe/Moscow Europe/Istanbul America/New_York
  America/Los_Angeles America/Vancouver America/St_Johns America/Havana America/Santiago America/Sao_Paulo America/Asuncion
  America/Mexico_City America/Nuuk Africa/Cairo Africa/Casablanca Asia/Tehran Asia/Beirut Asia/Jerusalem Asia/Kolkata
  Asia/Kathmandu Asia/Tokyo Australia/Sydney Australia/Lord_Howe Pacific/Auckland Pacific/Chatham Pacific/Apia
  Antarctica/Troll`.split(/\s+/);
const MONTHS = 'JAN feb Mar APR may JUN jul AUG sep OCT nov DEC'.split(' ');
const WEEKDAYS = 'SUN mon Tue WED thu FRI sat'.split(' ');
const HOUR = 3_600_000;

/** An instant within a day or two of one of the zone's clock changes, or anywhere in the year if it has none. */
function nearClockChange({ between, pick }, timeZone, year) {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset', hour: 'numeric' });
  const offsetOn = (day) => format.formatToParts(Date.UTC(year, 0, day)).at(-1).value;
  const days = Array.from({ length: 365 }, (_, day) => day + 1);
  const changes = days.filter((day) => offsetOn(day) !== offsetOn(day + 1));
  return Date.UTC(year, 0, pick(changes.length > 0 ? changes : days)) + (between(-30 * 4, 54 * 4) * HOUR) / 4;
}

export function instant(random, timeZone) {
  const { between, chance, pick } = random;
  const year = chance(0.9) ? between(2012, 2030) : between(1991, 2036);
  const time = chance(0.65)
    ? nearClockChange(random, timeZone, year)
    : Date.UTC(
        year,
        pick([1, 2, between(0, 11)]),
        pick([0, 1, 28, between(1, 31)]),
        between(0, 23),
        pick([0, between(0, 59)]),
      );
  return new Date(time + (chance(0.15) ? between(0, 59_999) : 0)).toISOString();
}

export const zone = (random) => random.pick(ZONES);

function cron({ between, chance, pick }, isOld) {
  const field = (low, high, names) => {
    const value = () => between(low, high);
    const spell = (number) => (names && chance(0.4) ? names[number - low] : number);
    const range = () => {
      const ends = [value(), value()];
      return (isOld || chance(0.8) ? ends.sort((a, b) => a - b) : ends).map(spell).join('-');
    };
    const step = () => between(2, Math.ceil((high - low) / 2));
    return pick([
      () => spell(value()),
      () => spell(value()),
      () => `${value()},${value()}`,
      range,
      () => `*/${step()}`,
      () => `${value()}/${step()}`,
      () => `${range()}/${step()}`,
      () => `${range()},${value()}`,
    ])();
  };
  const sometimes = (probability, make) => (chance(probability) ? make() : '*');
  const days = ['L', '31', '29', '30', '1,30', '1,L', '1-31', ...(isOld ? [] : ['?', `${between(1, 31)}W`])];
  const weekdays = [
    '7',
    '5-7',
    'SAT-SUN',
    '0-6',
    `${between(0, 6)}#${between(1, 5)}`,
    'MON#1,FRI#3',
    ...(isOld ? [] : ['?', 'FRI-MON', `L${between(0, 6)}`]),
  ];
  const fields = [
    pick(['0', '0', '30', sometimes(0.9, () => field(0, 59))]),
    pick([between(0, 3), between(0, 3), 23, '*', field(0, 23), field(0, 23)]),
    sometimes(0.3, () => (chance(0.4) ? pick(days) : field(1, 31))),
    sometimes(0.2, () => field(1, 12, MONTHS)),
    sometimes(0.3, () => (chance(0.4) ? pick(weekdays) : field(0, 6, WEEKDAYS))),
  ];
  return [...fields, ...(chance(0.06) ? [isOld ? between(0, 59) : field(0, 59)] : [])].join(' ');
}

const OLD_NAMES =
  '{{ ts }} | {{ prev_execution_date }} | {{ next_execution_date }} | {{ run_id }} | {{ prev_start_date_success }}';
const NEW_NAMES =
  '{{ logical_date }} | {{ data_interval_start }} | {{ data_interval_end }} | {{ run_id }} | {{ dag_run.start_date }} | {{ prev_data_interval_end_success }}';

export function generateSchedule(random) {
  const { between, chance, pick } = random;
  const [isOld, timezone] = [chance(0.3), zone(random)];
  const others = [
    '@hourly',
    '@daily',
    '@weekly',
    '@monthly',
    '@quarterly',
    '@yearly',
    '@once',
    null,
    { days: between(1, 9) },
    { hours: between(1, 36) },
    { minutes: between(1, 200), seconds: 0.5 },
  ];
  const schedule = chance(0.8) ? cron(random, isOld) : pick(others);
  const logicalDate = instant(random, timezone);
  const scenario = { template: isOld ? OLD_NAMES : NEW_NAMES, schedule, timezone, logicalDate };
  if (schedule === null || chance(0.25)) scenario.runType = 'manual';
  if (!isOld && chance(0.5)) scenario.timetable = pick(['interval', 'trigger']);
  if (schedule?.[0] === '@' && chance(0.4))
    scenario.previousSuccess = new Date(Date.parse(logicalDate) - between(400, 500) * 24 * HOUR).toISOString();
  return { scenario, versions: isOld ? ['1.10', '2.10'] : ['2.10', '3.1'] };
}

const isoSeconds = (time) => new Date(time).toISOString().replace('.000', '');

const startingAt = (start, { minutes }) => `from datetime import datetime, timedelta
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("d", schedule=timedelta(minutes=${minutes}), start_date=datetime.fromisoformat("${start}"), catchup=True):
    BashOperator(task_id="t", bash_command="")
`;

/** A schedule and a year of it. Airflow's walk begins at `start`, and `typed` is the schedule as the oracle takes it. */
export function generateYear(random) {
  const { between, chance, pick } = random;
  const from = Date.UTC(between(2012, 2030), between(0, 11), between(1, 28));
  const year = { from: isoSeconds(from), to: isoSeconds(from + 366 * 24 * HOUR) };
  const start = isoSeconds(from - between(400, 800) * HOUR - 7 * 60_000);
  const timetable = pick([null, null, 'interval', 'trigger']);
  if (chance(0.1)) {
    const schedule = { minutes: between(6, 24 * 9) * pick([60, 60, 67]) };
    return {
      ...year,
      start,
      typed: { schedule, timetable },
      scenario: { dagFile: startingAt(start, schedule), timetable },
    };
  }
  // Most clocks change between midnight and four.
  const nightly = `${pick([0, 0, 15, 30, '0,30'])} ${pick([0, 1, 2, 2, 3, '1,2', '2,3', '*/2', 23])} * * ${pick(['*', '*', 0, '6,0'])}`;
  const typed = { schedule: chance(0.4) ? nightly : cron(random, false), timezone: zone(random), timetable };
  return { ...year, start, typed, scenario: typed };
}
