import { callMethod, getAttribute } from '../../python/attributes';
import { truthy } from '../../python/compare';
import { NotSimulated } from '../../python/errors';
import { jsonModule } from '../../python/modules/json';
import { PendulumDate } from '../../python/modules/pendulum/date';
import { instance } from '../../python/modules/pendulum/datetime';
import { onDemand } from '../../python/on-demand';
import { binary } from '../../python/operators';
import { str } from '../../python/repr';
import { runtime } from '../../python/runtime';
import { civilAtDay, dayNumber, daysInMonth, isoDate } from '../../python/time/calendar';
import { PyDate } from '../../python/time/date';
import { DateTime, datetimeClass } from '../../python/time/datetime';
import { timedeltaClass, timedeltaOf } from '../../python/time/timedelta';
import { defineType, func, property } from '../../python/type';
import { PyObject, unproxied, type Value } from '../../python/value';
import { nameArgument } from '../objects/variables';
import { installation } from '../installation';

const dateutil = onDemand(() => import('../../python/modules/dateutil'));
const hive = onDemand(() => import('./hive'));
const time = onDemand(() => import('../../python/modules/time'));
const uuid = onDemand(() => import('../../python/modules/uuid'));
const yaml = onDemand(() => import('../../python/modules/yaml'));
const babel = onDemand(() => import('../../python/modules/babel'));

function parseDs(ds: Value, format: Value): DateTime {
  return callMethod(
    datetimeClass,
    'strptime',
    installation().profile.macrosTakeAnyDs ? str(ds) : ds,
    format,
  ) as DateTime;
}

const PLAIN_DS = /^[2-8]\d{3}-\d\d-\d\d$/;
/** From any such date, this leads to a year of four digits. */
const MAX_PLAIN_DAYS = 300_000;

/** The usual call, which needs neither `strptime` nor its code. */
function plainDsAdd(ds: Value, days: Value): string | undefined {
  if (typeof ds !== 'string' || typeof days !== 'bigint' || !PLAIN_DS.test(ds)) return undefined;
  const [year, month, day] = ds.split('-').map(Number);
  const isDate = month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
  if (!isDate || Math.abs(Number(days)) > MAX_PLAIN_DAYS) return undefined;
  return isoDate(civilAtDay(dayNumber(year, month, day) + Number(days)));
}

function dsAdd(ds: Value, days: Value): string {
  const plain = plainDsAdd(ds, days);
  if (plain) return plain;
  const { macrosTakeAnyDs } = installation().profile;
  if (macrosTakeAnyDs && !truthy(days)) return str(ds);
  const date = binary('+', parseDs(ds, '%Y-%m-%d'), timedeltaOf(truthy(days) ? { days } : {})) as DateTime;
  return macrosTakeAnyDs ? date.strftime('%Y-%m-%d') : isoDate(date.civil);
}

function differenceInWords(argument: Value, since: Value): Value {
  const date = unproxied(argument);
  if (date instanceof DateTime) return callMethod(instance(date), 'diff_for_humans', since);
  if (date instanceof PyDate && runtime.pendulum > 1)
    return callMethod(new PendulumDate(date.civil), 'diff_for_humans', since);
  getAttribute(argument, 'tzinfo');
  throw new NotSimulated('datetime_diff_for_humans of a time of day');
}

const members = () => [
  func('def ds_add(ds, days)', 'A YYYY-MM-DD date moved by some days.', dsAdd),
  func(
    'def ds_format(ds, input_format, output_format)',
    'A date text rewritten from one % format to another.',
    (ds, input, output) => callMethod(parseDs(ds, input), 'strftime', output),
  ),
  func(
    'def ds_format_locale(ds, input_format, output_format, locale=None)',
    "A date text rewritten in a language, with Babel's codes such as EEEE d MMMM.",
    (ds, input, output, locale) =>
      babel().formatWithBabel(
        parseDs(ds, input),
        nameArgument(output, 'a date pattern'),
        truthy(locale) ? nameArgument(locale, 'a locale') : 'en_US',
      ),
  ),
  func(
    'def datetime_diff_for_humans(dt, since=None)',
    'The distance between two datetimes, or from now, in words.',
    differenceInWords,
  ),
  func('Random.random()', 'A random float from 0 up to 1.', () => runtime.random()),
  property('datetime', "Python's datetime class.", () => datetimeClass),
  property('timedelta', "Python's timedelta class.", () => timedeltaClass),
  property('dateutil', 'The dateutil package.', () => dateutil().dateutilModule),
  property('time', "Python's time module.", () => time().timeModule),
  property('uuid', "Python's uuid module.", () => uuid().uuidModule),
  property('json', "Python's json module.", () => jsonModule),
  property('yaml', 'Reads and writes YAML.', () => yaml().yamlModule),
  property('hive', 'Looks up Hive partitions.', () => hive().hiveModule()),
];

const macrosType = defineType<Macros>('module macros', members);

export class Macros extends PyObject {
  readonly type = macrosType;

  dynamicAttribute = (name: string) => installation().registry?.plugins.get(name);
  ownNames = () => installation().registry?.plugins.keys() ?? [];

  repr() {
    if (this.type.facts.name === 'MacrosAccessor') return '<MacrosAccessor (dynamic access to macros)>';
    throw new NotSimulated(
      'the text of the module macros, which holds a path of the installation; use one of its functions, such as macros.ds_add',
    );
  }
}
