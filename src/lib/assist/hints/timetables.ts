import { registry } from '../../airflow/load/registry';
import type { Plan } from '../../airflow/run/plan';
import type { Simulation } from '../../airflow/task/simulation';
import { typeOf } from '../../python/attributes';
import { repr } from '../../python/repr';
import type { Token } from '../../python/text/tokens';
import { TimeDelta } from '../../python/time/timedelta';
import { readFlag } from '../../scenario/typed-setting';
import { pathOf } from '../tree';
import { note, type Edit, type Finding, type Repair } from './finding';
import type { Investigation } from './investigation';
import { callAt, findDagCall, keywordOf, spanOfTokens, type Argument, type PythonFile } from './python-file';

const SETTING = 'scheduler.create_cron_data_intervals';
const SCHEDULE_KEYWORDS = ['timetable', 'schedule_interval', 'schedule'];

const isCron = ({ timetable }: Plan) => typeof timetable.recurrence?.value === 'string';
const classFor = (plan: Plan, hasIntervals: boolean) =>
  `${isCron(plan) ? 'Cron' : 'Delta'}${hasIntervals ? 'DataInterval' : 'Trigger'}Timetable`;

/** Whether Airflow chooses the timetable, for a cron or delta that the DAG gives bare. */
export function hasBareSchedule({ definition, plan }: Simulation): boolean {
  if (!plan.timetable.recurrence || plan.undated === 'unknown schedule') return false;
  if (definition.dag === undefined) return true;
  const { given } = registry().dags.get(definition.dag)!;
  const schedule = SCHEDULE_KEYWORDS.map((name) => given.get(name)).find(Boolean) ?? '';
  return typeof schedule === 'string' || schedule instanceof TimeDelta || typeOf(schedule).key === 'relativedelta';
}

/** The Python that makes a timetable of the plan's schedule. `written` is that schedule as the user spells it. */
function timetableCode(plan: Plan, hasIntervals: boolean, written?: string): string {
  const { value } = plan.timetable.recurrence!;
  const schedule =
    written ?? (typeof value === 'string' ? JSON.stringify(value) : repr(value).replace(/^datetime\./, ''));
  // Airflow takes a zone by its name, or a fixed offset in seconds.
  const zone = /^[a-z]/i.test(plan.zone.name)
    ? JSON.stringify(plan.zone.name)
    : `pendulum.timezone(${plan.zone.at(0)[0]})`;
  return `${classFor(plan, hasIntervals)}(${schedule}${isCron(plan) ? `, timezone=${zone}` : ''})`;
}

/** The two ways to get a kind of timetable in a real Airflow, as the end of a sentence. */
export function waysToGet(simulation: Simulation, hasIntervals: boolean): string {
  const module = `airflow.timetables.${hasIntervals ? 'interval' : 'trigger'}`;
  const line = `give the DAG \`schedule=${timetableCode(simulation.plan, hasIntervals)}\`, from \`${module}\``;
  const setting = `set \`create_cron_data_intervals = ${hasIntervals ? 'True' : 'False'}\` under \`[scheduler]\``;
  return hasBareSchedule(simulation) ? `${line}, or ${setting}` : line;
}

/** Whether the Python gives the same schedule wherever it runs, so that a timetable can be put around it. */
function isConstant(value: Token[], file: PythonFile): boolean {
  const [first] = value;
  if (value.length > 1) {
    const at = value.findIndex(({ text }) => text === 'timedelta' || text === 'relativedelta');
    return at >= 0 && at <= 2 && callAt(value, at)?.end === value.at(-1)!.end;
  }
  if (first.type === 'string') return true;
  const assigned = file.tokens.flatMap(({ text }, at) =>
    text === first.text && file.tokens[at + 1]?.text === '=' ? at : [],
  );
  const [name, , given, next] = file.tokens.slice(assigned[0], assigned[0] + 4);
  return assigned.length === 1 && file.isAtMargin(name) && given.type === 'string' && (!next || file.isAtMargin(next));
}

function withIntervals(argument: Argument, file: PythonFile, simulation: Simulation): Edit | undefined {
  const { keyword, value } = argument;
  const { plan } = simulation;
  if (hasBareSchedule(simulation)) {
    const span = spanOfTokens(value);
    const isNamedZone = !isCron(plan) || /^[a-z]/i.test(plan.zone.name);
    if (!isNamedZone || !isConstant(value, file)) return undefined;
    const code = timetableCode(plan, true, file.textAt(span));
    // `schedule_interval` takes no timetable.
    return keyword === 'schedule_interval' ? file.replacing(argument, `schedule=${code}`) : file.replacing(span, code);
  }
  const call = callAt(value, 0);
  const isTrigger = call?.callee.text === classFor(plan, false) && call.end === value.at(-1)!.end;
  const takesSame = isTrigger && !keywordOf(call, 'interval', 'run_immediately');
  return takesSame ? file.replacing(call.callee, classFor(plan, true)) : undefined;
}

/** The edits that write an interval timetable into the DAG file, where its schedule is plain enough for that. */
export function writingIntervals(simulation: Simulation): Edit[] | undefined {
  const found = simulation.plan.timetable.recurrence && findDagCall(simulation.scenario);
  const argument = found && keywordOf(found.call, ...SCHEDULE_KEYWORDS);
  const edit = argument && withIntervals(argument, found.file, simulation);
  if (!edit) return undefined;
  return [edit, ...found.file.importing(`from airflow.timetables.interval import ${classFor(simulation.plan, true)}`)];
}

/** Gives the DAG an interval timetable. A lone template has no file for it, so `playgroundSettings` goes on saying so. */
export function usingIntervals(simulation: Simulation): Repair | undefined {
  const label = 'Use an interval timetable';
  if (simulation.definition.dag === undefined) return { label, changes: { timetable: 'interval' } };
  const edits = writingIntervals(simulation);
  return edits && { label, edits };
}

export function* emptyInterval(investigation: Investigation): Generator<Finding> {
  const { simulation } = investigation;
  const { plan, profile } = simulation;
  if (plan.undated || !plan.timetable.recurrence || plan.timetable.hasIntervals) return;
  const end = investigation
    .sitesOf('Symbol', 'Attribute')
    .find((site) => /^(dag_run\.)?data_interval_end$/.test(pathOf(site.node)) && investigation.wasReached(site));
  if (!end) return;
  const why =
    profile.defaultTimetable === 'trigger' && hasBareSchedule(simulation)
      ? `Airflow ${profile.version} gives a schedule the trigger timetable, so`
      : 'Under the trigger timetable,';
  const message = `${why} the data interval is empty: it starts and ends when the run does. For one with a length, ${waysToGet(simulation, true)}.`;
  yield note('empty-interval', end, message, usingIntervals(simulation));
}

const DEPENDS_ON_TIMETABLE =
  /\b(ds|ts|\w+_ds|\w*_nodash\w*|\w*(logical|execution)_date\w*|\w*data_interval\w+|run_id)\b/;

/** Says what a real DAG needs, for as long as the output rests on a choice that was only made here. */
export function* playgroundSettings(investigation: Investigation): Generator<Finding> {
  const { simulation, scenario, trace } = investigation;
  const { profile, installation, definition } = simulation;
  const hasIntervals = scenario.timetable === 'interval';
  const byAirflow = readFlag(installation.override(SETTING) ?? '') ?? profile.defaultTimetable === 'interval';
  const isChosenHere =
    scenario.timetable !== null &&
    hasIntervals !== byAirflow &&
    hasBareSchedule(simulation) &&
    simulation.plan.timetable.hasIntervals === hasIntervals;
  if (
    isChosenHere &&
    investigation.sitesOf('Symbol', 'Attribute').some(({ text }) => DEPENDS_ON_TIMETABLE.test(text))
  ) {
    const message = `These dates are those of ${hasIntervals ? 'an interval' : 'a trigger'} timetable, which is only chosen here. To get them in Airflow ${profile.version}, ${waysToGet(simulation, hasIntervals)}.`;
    yield note('dag-setting', undefined, message);
  }
  const isCollection = ({ result = null }: (typeof trace.renderings)[0]) => /^(list|dict)$/.test(typeOf(result).key);
  if (scenario.native && definition.dag === undefined && trace.renderings.some(isCollection)) {
    const message =
      'The task gets a list or dict, and not its text, only if the DAG has `render_template_as_native_obj=True`.';
    yield note('dag-setting', undefined, message);
  }
}
