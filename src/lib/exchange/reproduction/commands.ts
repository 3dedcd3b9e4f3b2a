import type { Simulation } from '../../airflow/task/simulation';
import { attempt } from '../../python/errors';
import { isoInstant } from '../../python/time/calendar';
import { MACROS_FILE, type FullScenario } from '../../scenario/scenario';
import { asciiJson } from '../export';
import { asFields } from '../import/connections';
import { HARMLESS_SETTINGS } from '../settings';
import type { DagFolder } from './dag-folder';
import { INTERFACES } from './versions';
import { runScript } from './run';
import { withInput, word, writeFile } from './shell';

/** Others of Airflow's own settings could run a program or point at a real database, and a link is a stranger's input. */
function settingLines({ inputs: { settings }, profile }: Simulation, notes: string[]): string[] {
  const ownSections = profile.settings && new Set(Object.keys(profile.settings()).map((name) => name.split('.')[0]));
  return [...settings].flatMap(([name, value]) => {
    const isUsersOwn =
      /^[a-z\d]+(_[a-z\d]+)*\.\w+$/.test(name) &&
      !/_(cmd|secret)$/.test(name) &&
      ownSections?.has(name.split('.')[0]) === false;
    if (HARMLESS_SETTINGS.has(name) || isUsersOwn)
      return `export AIRFLOW__${name.replace('.', '__').toUpperCase()}=${word(value)}`;
    if (name) notes.push(`The commands leave out the setting ${name}, since it could change what Airflow runs.`);
    return [];
  });
}

function fileLines({ dagFileName, dagPath, files }: DagFolder, notes: string[]): string[] {
  const paths = [dagPath, ...files.keys()];
  const folders = new Set(
    paths.filter((path) => path.includes('/')).map((path) => path.slice(0, path.lastIndexOf('/'))),
  );
  // Airflow would run any Python that it finds there.
  for (const path of files.keys())
    if (/\.(py|zip)$/i.test(path))
      notes.push(`${path} goes into the DAG's folder, where Airflow may run it. Read it first.`);
  return [
    ...Array.from(folders, (folder) => `mkdir -p ${word(`dags/${folder}`)}`),
    `mv ${dagFileName} ${word(`dags/${dagPath}`)}`,
    ...Array.from(files, ([path, text]) => writeFile(`dags/${path}`, text)),
  ];
}

function mockLines({ scenario, inputs: { connections } }: Simulation): string[] {
  const { importVariables, importConnections } = INTERFACES[scenario.airflow];
  const imported = (command: string, file: string, mocks: object) =>
    Object.keys(mocks).length > 0 ? [withInput(`cat > ${file}`, asciiJson(mocks)), `${command} ${file}`] : [];
  const stored = Array.from(connections, ([id, data]) => [id, { conn_type: 'generic', ...asFields(data) }] as const);
  const added = ([id, fields]: (typeof stored)[number]) =>
    Object.entries({ id, ...fields })
      .filter(([name]) => name !== 'description')
      .map(([name, value]) => word(`--conn_${name.replace('conn_', '')}=${value}`));
  return [
    ...imported(importVariables, 'variables.json', scenario.variables),
    ...(importConnections
      ? imported(importConnections, 'connections.json', Object.fromEntries(stored))
      : stored.map((connection) => `airflow connections --add ${added(connection).join(' ')}`)),
  ];
}

const environmentLines = (source: string) => [
  "# The worker's environment variables. Airflow runs this file before any plugin or DAG.",
  'mkdir -p config',
  writeFile('config/airflow_local_settings.py', `${source}\n`),
];

function pythonLines({ python, timetable }: FullScenario, { dagFile, dagPath }: DagFolder): string[] {
  const hasPlugin = (source: string | null) => source?.includes('AirflowPlugin');
  return [
    dagFile !== null &&
      timetable &&
      `export AIRFLOW__SCHEDULER__CREATE_CRON_DATA_INTERVALS=${timetable === 'interval'}`,
    dagFile !== null && python && writeFile(`dags/${MACROS_FILE}`, python),
    // Airflow loads plugins from this folder only.
    hasPlugin(python) && writeFile('plugins/macros_plugin.py', python),
    hasPlugin(dagFile) && `cp ${word(`dags/${dagPath}`)} plugins/dag_plugin.py`,
  ].filter((line): line is string => !!line);
}

/** The script that stores the run, and what the render command calls the run. */
function storedRun(simulation: Simulation, notes: string[]): { script?: string; name: string } {
  const { rendersByRunId } = INTERFACES[simulation.scenario.airflow];
  const stored = attempt(() => ({
    script: runScript(simulation),
    name: rendersByRunId ? simulation.runId : isoInstant(simulation.run.logicalDate!),
  }));
  if (stored) return stored;
  notes.push("This DAG's runs are not simulated, so the commands render a manual run with no conf or XComs.");
  return {
    name: isoInstant(simulation.inputs.runChoice.date ?? simulation.inputs.triggeredAt),
  };
}

/**
 * A shell script that sets the mocks in an Airflow home of its own, and renders the task. `environment` is the Python that
 * sets the environment variables. It adds to `notes`.
 */
export function writeCommands(simulation: Simulation, folder: DagFolder, environment: string, notes: string[]): string {
  const { scenario, profile } = simulation;
  const airflow = INTERFACES[scenario.airflow];
  const { script, name } = storedRun(simulation, notes);
  const { dagFileName } = folder;
  const { mapIndex } = simulation.definition;
  const ids = [scenario.dagId, scenario.taskId];
  const steps = [
    [
      `# Run this with sh beside ${dagFileName}, with the airflow and python of Airflow ${profile.name} on the PATH.`,
      '# It works in a temporary folder with a database of its own, and never runs the task.',
      '(',
      'set -e',
      `for name in $(env | sed -n 's/^\\(AIRFLOW_[A-Z0-9_]*\\)=.*/\\1/p'); do unset "$name"; done`,
      'AIRFLOW_HOME=$(mktemp -d)',
      `export AIRFLOW_HOME ${airflow.databaseSetting}="sqlite:///$AIRFLOW_HOME/airflow.db"`,
      'export AIRFLOW__CORE__LOAD_EXAMPLES=False',
      ...(airflow.databaseAccess ?? []),
      `trap 'rm -r "$AIRFLOW_HOME"' EXIT`,
      'mkdir "$AIRFLOW_HOME/dags" "$AIRFLOW_HOME/plugins"',
      `cp ${dagFileName} "$AIRFLOW_HOME"`,
      'cd "$AIRFLOW_HOME"',
      airflow.createDatabase,
    ],
    [...settingLines(simulation, notes), ...fileLines(folder, notes), ...mockLines(simulation)],
    environment ? environmentLines(environment) : [],
    pythonLines(scenario, folder),
    airflow.registerDag ? [airflow.registerDag] : [],
    script
      ? [
          '# Left to itself, Airflow would render a manual run with no conf, XComs or earlier runs.',
          withInput('python -', script),
        ]
      : [],
    [
      [
        airflow.render,
        ...(mapIndex === undefined ? [] : ['--map-index', mapIndex]),
        ...(ids.some((id) => id.startsWith('-')) ? ['--'] : []),
        ...[...ids, name].map(word),
      ].join(' '),
      ')',
    ],
  ];
  return `${steps
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
