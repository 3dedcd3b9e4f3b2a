import { DAY } from '../../python/time/calendar';
import { PyDate } from '../../python/time/date';
import { TimeDelta } from '../../python/time/timedelta';
import { unproxied, type Value } from '../../python/value';
import { environment } from '../../jinja/environment';
import { typeOf } from '../../python/attributes';
import { accessOf, pathOf, stringOf, type Site } from '../tree';
import { mistake, pipeable, replace, substitute, type Finding } from './finding';
import type { Investigation } from './investigation';
import { DATE_FILTERS } from './renames';

const isDayText = (value: Value) => typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value);
const isDelta = (value: Value) => value instanceof TimeDelta || typeOf(value).key === 'relativedelta';

/** A date as the text that one of Airflow's date filters gives. */
function asText(date: string, filter: string): string {
  const format = DATE_FILTERS.get(filter);
  if (environment().filters.has(filter)) return `${date} | ${filter}`;
  return format ? `${date}.strftime('${format}')` : `${date}.isoformat()`;
}

/** The number of days in `macros.timedelta(days=7)`, as it is written. */
function writtenDays({ node }: Site, delta: Value, investigation: Investigation): string | undefined {
  if (node.typename !== 'FunCall' || !(delta instanceof TimeDelta) || delta.micros % DAY !== 0n) return undefined;
  const given = [...node.args.positional, ...node.args.keywords.map(([, value]) => value)];
  const isDays = given.length === 1 && node.args.keywords.every(([unit]) => unit === 'days');
  return isDays ? pipeable(investigation.siteOf(given[0])) : undefined;
}

/** `ds - 7`, `ds - macros.timedelta(days=7)` and `logical_date - 7`. */
export function* sums(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.hasFailed ? investigation.sitesOf('BinOp') : []) {
    const { operator } = site.node;
    if (operator !== '+' && operator !== '-') continue;
    const [left, right] = [site.node.left, site.node.right].map((node) => investigation.siteOf(node));
    const [date, amount] = [left, right].map(({ node }) => unproxied(investigation.valueOf(node) ?? null));
    const isNumber = typeof amount === 'bigint';
    if (!isNumber && !isDelta(amount)) continue;
    const delta = isNumber ? `macros.timedelta(days=${right.text})` : pipeable(right);
    const days = isNumber ? pipeable(right) : writtenDays(right, amount, investigation);
    const name = pathOf(left.node);
    const cause = `\`${left.text}\` is text, not a date, so \`${operator}\` does not move it.`;
    if (date instanceof PyDate && isNumber) {
      const message = `A date moves by a \`timedelta\`, not by a bare number.`;
      yield mistake('date-arithmetic', site, message, replace(right, delta));
    } else if (isDayText(date) && days) {
      const moved = `macros.ds_add(${left.text}, ${operator === '-' ? '-' : ''}${days})`;
      yield mistake('date-arithmetic', site, `${cause} \`macros.ds_add\` adds days to it.`, substitute(site, moved));
    } else if (typeof date === 'string' && DATE_FILTERS.has(name)) {
      const moved = asText(`(${investigation.dateName} ${operator} ${delta})`, name);
      const message = `${cause} Move \`${investigation.dateName}\`, and then write that as text.`;
      yield mistake('date-arithmetic', site, message, replace(site, site.parent ? `(${moved})` : moved));
    }
  }
}

/** `macros.ds_add(logical_date, -7)`, and the same for `ds_format`. */
export function* datesForText(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.hasFailed ? investigation.sitesOf('FunCall') : []) {
    const { name: callee, args } = site.node;
    const [first, second] = args.positional;
    if (!first || !/^macros\.ds_(add|format(_locale)?)$/.test(pathOf(callee))) continue;
    const value = unproxied(investigation.valueOf(first) ?? null);
    if (!(value instanceof PyDate) || investigation.valueOf(site.node) !== undefined) continue;
    const name = accessOf(callee)!.name;
    const date = investigation.siteOf(first);
    const wantsDay = name === 'ds_add' || stringOf(second) === DATE_FILTERS.get('ds');
    const text = pathOf(first) === investigation.dateName ? 'ds' : asText(pipeable(date), 'ds');
    const message = `\`${name}\` takes a date written as text, such as \`ds\`, and \`${date.text}\` is a date itself.`;
    yield mistake('date-not-text', site, message, wantsDay && replace(date, text));
  }
}
