import { localText } from '../../airflow/run/summary';
import { Undefined } from '../../jinja/runtime/undefined';
import { PendulumDate } from '../../python/modules/pendulum/date';
import { PendulumDateTime } from '../../python/modules/pendulum/datetime';
import { repr } from '../../python/repr';
import { isPendulum1, runtime } from '../../python/runtime';
import { isoDate, toCivil, type Micros } from '../../python/time/calendar';
import { PyDate } from '../../python/time/date';
import { DateTime } from '../../python/time/datetime';
import type { Zone } from '../../python/time/zone';
import { asString, unproxied } from '../../python/value';
import { accessOf, isCalled, isPrinted, pathOf, stringOf, type Site } from '../tree';
import { mistake, note, replace, substitute, within, type Finding } from './finding';
import { isProbed, isTested, type Investigation } from './investigation';
import { DATE_FILTERS } from './renames';
import { realNamesOf } from '../../python/type';
import { cityOf } from '../wording';

const nameOf = (site: Site, name: string) => within(site, site.end - name.length, site.end);

export function* firstRun(investigation: Investigation): Generator<Finding> {
  const sites = investigation.outerNames.filter(
    ({ node }) => /^prev_\w+_success$/.test(node.value) && investigation.hasName(node.value),
  );
  const tested = new Set(sites.filter(isTested).map(({ node }) => node.value));
  for (const site of sites) {
    const [name, value, user] = [site.node.value, investigation.valueOf(site.node), site.parent];
    if (value === undefined || unproxied(value) !== null) continue;
    const cause = `No run has succeeded before this one, so \`${name}\` is`;
    if (user?.node.typename === 'Is' && user.node.name === 'none' && value !== null) {
      yield mistake(
        'first-run',
        user,
        `${cause} a lazy stand-in for None, which \`is none\` does not see through. Test its truth instead.`,
        replace(user, /\bnot\s+none/.test(user.text) ? name : `not ${name}`, 'Test its truth'),
      );
    } else if (user?.node.typename === 'Filter' && isProbed(site)) {
      const { positional, keywords } = user.node.args;
      if (positional.length + keywords.length !== 1) continue;
      yield mistake(
        'first-run',
        user,
        `${cause} None. \`default\` only replaces what is undefined, unless its second argument is true.`,
        replace(within(user, user.end - 1, user.end - 1), ', true', 'Add true'),
      );
    } else if (!tested.has(name) && (user || isPrinted(site))) {
      const start = investigation.hasName('data_interval_start') ? 'data_interval_start' : 'execution_date';
      yield (isPrinted(site) ? note : mistake)(
        'first-run',
        site,
        `${cause} None. Give it a fallback for the first run.`,
        substitute(site, `${name} or ${start}`, `Fall back on ${start}`),
      );
    }
  }
}

const TOKENS = /YYYY|\bYY\b|MM-DD|DD.MM|HH:mm/;

/** `%` codes where pendulum's tokens belong, and the reverse. */
export function* formats(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('FunCall')) {
    const { name, args } = site.node;
    if (name.typename !== 'Attribute' || !/^(format|strftime)$/.test(name.name) || !args.positional[0]) continue;
    const date = unproxied(investigation.valueOf(name.target) ?? null);
    const format = asString(investigation.valueOf(args.positional[0]) ?? null);
    if (!(date instanceof PyDate) || format === undefined) continue;
    const isPendulum = date instanceof PendulumDateTime || date instanceof PendulumDate;
    const [method, hasCodes] = [nameOf(investigation.siteOf(name), name.name), /%[-a-zA-Z]/.test(format)];
    const isAlone = args.positional.length + args.keywords.length === 1;
    if (name.name === 'format' && isPendulum && !isPendulum1()) {
      if (hasCodes)
        yield mistake(
          'format-codes',
          site,
          "pendulum's `format` takes tokens such as `YYYY-MM-DD`, and garbles `%` codes. Those belong to `strftime`.",
          isAlone && replace(method, 'strftime'),
        );
    } else if (!hasCodes && TOKENS.test(format) && isAlone && (isPendulum || name.name === 'strftime')) {
      const codes = format.replace(
        /YYYY|YY|MM|DD|HH|mm|ss/g,
        (token) => `%${{ YYYY: 'Y', YY: 'y', MM: 'm', DD: 'd', HH: 'H', mm: 'M', ss: 'S' }[token]}`,
      );
      const message = `${name.name === 'format' ? 'On Airflow 1.10, `format`' : '`strftime`'} takes \`%\` codes, and prints tokens such as \`YYYY\` as they are.`;
      yield mistake(
        'format-codes',
        site,
        message,
        !/MMM|DDD/.test(format) && replace(investigation.siteOf(args.positional[0]), repr(codes)),
      );
    }
  }
}

const pendulumHas = (name: string) => realNamesOf(runtime.classes['pendulum.DateTime']).has(name);

function* plainDatetime(site: Site, name: string, owner: Site, investigation: Investigation): Generator<Finding> {
  const twin = /^(?:dag_run|ti|task_instance)\.(\w+)$/
    .exec(pathOf(owner.node))?.[1]
    .replace('execution_date', investigation.dateName);
  const call =
    isCalled(site) && site.parent!.node.typename === 'FunCall'
      ? { site: site.parent!, args: site.parent!.node.args }
      : undefined;
  const shifts = call && /^(add|subtract)$/.test(name) && call.args.positional.length === 0;
  const delta = call?.args.keywords.some(([unit]) => /^(year|month)s$/.test(unit))
    ? 'dateutil.relativedelta.relativedelta'
    : 'timedelta';
  const method = new Map(
    Object.entries({
      to_date_string: "strftime('%Y-%m-%d')",
      to_datetime_string: "strftime('%Y-%m-%d %H:%M:%S')",
      to_iso8601_string: 'isoformat()',
    }),
  ).get(name);
  const tail = call && call.site.text.slice(site.end - site.start);
  const repair =
    twin && investigation.templateScope.evaluate(twin) instanceof PendulumDateTime
      ? replace(owner, twin)
      : shifts
        ? substitute(call.site, `${owner.text} ${name === 'add' ? '+' : '-'} macros.${delta}${tail}`, 'Use arithmetic')
        : call && /^in_(tz|timezone)$/.test(name)
          ? replace(call.site, `${owner.text}.astimezone(macros.dateutil.tz.gettz${tail})`, 'Use astimezone')
          : call && method && replace(call.site, `${owner.text}.${method}`, `Use ${method}`);
  yield mistake(
    'plain-datetime',
    site,
    `\`${owner.text}\` is a plain datetime, and \`${name}\` is pendulum's. Only the context's own dates, such as \`${investigation.dateName}\`, have it.`,
    repair,
  );
}

/** pendulum's methods on a plain datetime, and a date's methods or filters on text. */
export function* wrongKindOfDate(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Attribute', 'Filter')) {
    const { name, target, typename } = site.node;
    const isMisused =
      typename === 'Filter'
        ? DATE_FILTERS.has(name) && investigation.hasFailed
        : investigation.valueOf(site.node) instanceof Undefined && pendulumHas(name) && !isProbed(site);
    if (!target || !isMisused) continue;
    const [owner, value] = [investigation.siteOf(target), unproxied(investigation.valueOf(target) ?? null)];
    if (value instanceof DateTime && typename === 'Attribute') yield* plainDatetime(site, name, owner, investigation);
    if (typeof value !== 'string' || !/^\d{4}-?\d\d-?\d\d/.test(value)) continue;
    const date = DATE_FILTERS.has(pathOf(target))
      ? investigation.dateName
      : /^[\d-]{10}$/.test(value) && `macros.datetime.strptime(${owner.text}, '%Y-%m-%d')`;
    yield mistake(
      'text-not-date',
      site,
      `\`${owner.text}\` is text, not a date, so \`${name}\` does not work on it.`,
      date && replace(owner, date, date.includes('(') ? 'Read it as a date' : undefined),
    );
  }
}

const CONTEXT_DATE = /^(logical_date|execution_date|data_interval_\w+)$/;

/** A timetable may have another zone than its DAG. */
function inDagZone(date: string, zone: Zone, { templateScope }: Investigation): string {
  const isDags = !isPendulum1() && templateScope.evaluate('dag.timezone.name') === zone.name;
  return `${date}.in_timezone(${isDags ? 'dag.timezone' : repr(zone.name)})`;
}

function inUtc({ text }: Site, instant: Micros, zone: Zone): string {
  const [local, place] = [localText('%Y-%m-%d', instant, zone), cityOf(zone.name)];
  return `\`${text}\` is the date in UTC. In ${place} it is ${local > isoDate(toCivil(instant)) ? 'already' : 'still'} ${local} at that moment.`;
}

export function* localDate(investigation: Investigation): Generator<Finding> {
  const { run, zone } = investigation.simulation.plan;
  if (zone.name === 'UTC') return;
  for (const site of [...investigation.outerNames, ...investigation.sitesOf('Filter')]) {
    const { node } = site;
    const [name, source] =
      node.typename === 'Symbol' ? [node.value, investigation.dateName] : [node.name, pathOf(node.target)];
    if (!/^ds(_nodash)?$/.test(name) || !CONTEXT_DATE.test(source) || !investigation.wasReached(site)) continue;
    const time = run.interval && { data_interval_start: run.interval[0], data_interval_end: run.interval[1] }[source];
    const instant = time ?? run.logicalDate;
    if (instant === null || localText('%Y-%m-%d', instant, zone) === isoDate(toCivil(instant))) continue;
    const expression =
      inDagZone(source, zone, investigation) +
      (isPendulum1() ? `.strftime('${DATE_FILTERS.get(name)}')` : ` | ${name}`);
    yield note('local-date', site, inUtc(site, instant, zone), substitute(site, expression, 'Use the local date'));
  }
}

/** The same for a date that is written out by one of its own methods. */
export function* localDateInText(investigation: Investigation): Generator<Finding> {
  const { zone } = investigation.simulation.plan;
  for (const site of investigation.sitesOf('FunCall')) {
    const [access, format] = [accessOf(site.node.name), stringOf(site.node.args.positional[0]) ?? ''];
    const writesDay =
      /^(date|to_date_string)$/.test(access?.name ?? '') ||
      (/^(strftime|format)$/.test(access?.name ?? '') && /%[dF]|DD/.test(format) && !/%[HTzZ]|HH|Z/.test(format));
    const date = access && writesDay && CONTEXT_DATE.test(pathOf(access.owner)) && investigation.valueOf(access.owner);
    if (!(date instanceof DateTime) || localText('%Y-%m-%d', date.utc, zone) === isoDate(date.civil)) continue;
    const owner = investigation.siteOf(access!.owner);
    yield note(
      'local-date',
      site,
      inUtc(owner, date.utc, zone),
      replace(owner, inDagZone(owner.text, zone, investigation), 'Use the local date'),
    );
  }
}

export function* clock(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('FunCall')) {
    const name = accessOf(site.node.name)?.name ?? '';
    if (
      !/^(now|utcnow|today)$/.test(name) ||
      !(investigation.valueOf(site.node) instanceof DateTime) ||
      investigation.simulation.run.logicalDate === null
    )
      continue;
    const [zone] = site.node.args.positional;
    const date = investigation.dateName + (zone ? `.astimezone(${investigation.siteOf(zone).text})` : '');
    const message = `\`${name}()\` is the time that the task happens to run, so a retry or backfill gets another value. \`${investigation.dateName}\` stays the same.`;
    yield note('now', site, message, site.node.args.keywords.length === 0 && replace(site, date));
  }
}
