import type { Inputs } from '../../airflow/inputs';
import { RELEASES } from '../../airflow/versions/releases';
import { TimeDelta } from '../../python/time/timedelta';
import { PLACEHOLDER, type FullScenario } from '../../scenario/scenario';
import { codeOf } from '../../scenario/shareable';
import { readData } from '../../scenario/typed-data';
import { readSchedule, scheduleText } from '../../scenario/typed-schedule';
import { INTERFACES } from './versions';
import { Imports } from './imports';
import { callOf, indented, literal } from './python-source';
import { taskSource } from './task';

const HOOKS = ['user_defined_macros', 'user_defined_filters'];

function scheduleSource(scenario: FullScenario, { schedule: { timetable, zone } }: Inputs, imports: Imports): string {
  const { assetClass } = INTERFACES[scenario.airflow];
  if (timetable.runsByAssets && assetClass) return `[${imports.add(...assetClass)}('example_asset')]`;
  const schedule = readSchedule(scenario.schedule);
  const isDelta = timetable.recurrence?.value instanceof TimeDelta;
  const plain = isDelta
    ? scheduleText(schedule).replace('timedelta', imports.add('timedelta', 'datetime'))
    : literal(schedule as string | null);
  const { defaultTimetable } = RELEASES[scenario.airflow];
  if (!timetable.recurrence || timetable.hasIntervals === (defaultTimetable !== 'trigger')) return plain;
  // Naming the timetable makes the file right whatever create_cron_data_intervals says.
  const [kind, module] = timetable.hasIntervals ? ['DataInterval', 'interval'] : ['Trigger', 'trigger'];
  const name = imports.add(`${isDelta ? 'Delta' : 'Cron'}${kind}Timetable`, `airflow.timetables.${module}`);
  return isDelta ? `${name}(${plain})` : `${name}(${plain}, timezone=${literal(zone.name)})`;
}

/** The environment is set before the user's Python, but Python takes nothing ahead of a `__future__` import. */
function withEnvironment(python: string, environment: string): string {
  if (!environment) return python;
  const future = [...python.matchAll(/^from __future__ import (?:\([^()]*\))?.*/gm)].at(-1);
  const start = future ? future.index + future[0].length : 0;
  const setting = `# The scenario's environment variables. Remove this before you deploy the file.\n${environment}`;
  return [python.slice(0, start), setting, python.slice(start).replace(/^[\r\n]+/, '')].filter(Boolean).join('\n\n');
}

/** A DAG file with the scenario's one task. It adds to `notes`. */
export function writeDagFile(scenario: FullScenario, inputs: Inputs, environment: string, notes: string[]): string {
  const { python, jinjaOptions } = scenario;
  const { dagModule, scheduleArgument, zoneArgument } = INTERFACES[scenario.airflow];
  const imports = new Imports(python);
  const hooks = HOOKS.filter((name) => python.includes(name)).map((name) => [
    name,
    new RegExp(String.raw`^${name}\s*[:=]`, 'm').test(python) ? name : `globals().get('${name}')`,
  ]);
  const start = `${imports.add('pendulum')}.datetime(1990, 1, 1, ${zoneArgument}=${literal(inputs.schedule.zone.name)})`;
  // A scenario's DAG catches up from 1990, which on a real scheduler is thousands of runs. Few templates can tell.
  const catchesUp = /catchup|previous_/.test(codeOf(scenario));
  const dag = callOf(imports.add('DAG', dagModule), {
    dag_id: literal(scenario.dagId),
    start_date: start,
    [scheduleArgument]: scheduleSource(scenario, inputs, imports),
    catchup: literal(catchesUp),
    is_paused_upon_creation: catchesUp && 'True',
    params: inputs.params.len() > 0 && literal(inputs.params),
    render_template_as_native_obj: scenario.native && 'True',
    jinja_environment_kwargs:
      Object.keys(jinjaOptions).length > 0 && literal(readData(JSON.stringify(jinjaOptions), 'jinjaOptions')),
    ...Object.fromEntries(hooks),
  });
  const task = taskSource(scenario, inputs, imports, notes);
  const header = [
    `# For Airflow ${RELEASES[scenario.airflow].name}.${catchesUp ? ' Leave it paused: it would catch up from 1990.' : ''}`,
    ...(scenario.withheld.length > 0 ? [`# ${PLACEHOLDER} stands in for secrets.`] : []),
  ];
  const parts = [
    header.join('\n'),
    withEnvironment(python.replace(/^\ufeff/, '').trimEnd(), environment),
    imports.source(),
    ...task.definitions,
    `with ${dag} as ${imports.unused('dag')}:\n${indented(task.statements)}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
