import { InvalidInputs } from '../../airflow/inputs';
import { findOperator, replacementOf } from '../../airflow/operators/catalog';
import { splitPath } from '../../airflow/operators/files';
import { registry } from '../../airflow/load/registry';
import type { Raised } from '../../airflow/outcome';
import { inspectTask, type ClockAndSeed, type Render } from '../../airflow/render';
import { contextName } from '../../airflow/task/context';
import { isIn, SINCE_3, type AirflowVersion } from '../../airflow/versions/releases';
import type { Span } from '../../python/errors';
import { patched } from '../../scenario/patch';
import { AIRFLOW_VERSIONS, DEFAULTS, hasDagFile, type FullScenario } from '../../scenario/scenario';
import { changesFor, mistake, type Finding, type Repair, type Stretch } from './finding';
import { pythonFile, type PythonFile } from './python-file';
import { DAG_ARGUMENTS, IMPORTS, RUFF, TASK_ARGUMENTS, type Removal } from './removals';
import { hasBareSchedule, writingIntervals } from './timetables';

/** What a file that fails to load uses, and what takes its place. */
interface Cause {
  sentences: string[];
  at?: Stretch;
  repair?: Repair;
}

/** The file that fails, and the stretch of it that does. */
interface Failing {
  file: PythonFile;
  span: Span;
}

const isImportError = ({ error }: Raised) => /^(ModuleNotFound|Import)Error$/.test(error);

const otherVersions = ({ airflow }: FullScenario) => AIRFLOW_VERSIONS.filter((other) => other !== airflow).reverse();

function loads(scenario: FullScenario, clockAndSeed: ClockAndSeed): boolean {
  try {
    return inspectTask(scenario, clockAndSeed, () => true) ?? false;
  } catch (error) {
    if (error instanceof InvalidInputs) return !!error.outline;
    throw error;
  }
}

function importRemoval(path: string, airflow: AirflowVersion): Removal | undefined {
  const successor = replacementOf(airflow, path);
  return (isIn(SINCE_3, airflow) ? IMPORTS.get(path) : undefined) ?? (successor ? { successor } : undefined);
}

function importAdvice(path: string, { successor, remark }: Removal, airflow: AirflowVersion): string {
  const [module, name] = splitPath(path);
  const lack = `Airflow ${airflow} has no \`${name}\` in \`${module}\`.`;
  if (!successor) return `${lack} ${remark}`;
  const [newModule, newName] = splitPath(successor);
  const statement = `\`from ${newModule} import ${newName}\``;
  if (newName === name) return `${lack} Write ${statement}.`;
  const connection = newName === 'SQLExecuteQueryOperator' ? ' It takes the connection as `conn_id`.' : '';
  return `${lack} \`${newName}\` takes its place: ${statement}.${connection}`;
}

/** The one renamed operator that takes the very same arguments. */
const isOnlyRenamed = (name: string, successor: string) => name === 'DummyOperator' && successor === 'EmptyOperator';

const FROM_IMPORT = /^from\s+([\w.]+)\s+import\s*(\([^)]*\)|.*)/;

function explainImport({ file, span }: Failing, { airflow }: FullScenario): Cause | undefined {
  const [statement, module, list] = FROM_IMPORT.exec(file.textAt(span)) ?? [];
  if (!statement) return undefined;
  const items = list
    .replace(/#.*|[()]/g, '')
    .split(',')
    .map((item) => item.trim().split(/\s+as\s+/))
    .filter(([name]) => name);
  const imports = items.map(([name, alias]) => ({ name, alias, removal: importRemoval(`${module}.${name}`, airflow) }));
  const sentences = imports.flatMap(({ name, removal }) =>
    removal ? importAdvice(`${module}.${name}`, removal, airflow) : [],
  );
  const lines = imports.map(({ name, alias, removal }) => {
    const [newModule, newName] = splitPath(removal?.successor ?? '');
    if (!removal?.successor || (newName !== name && !isOnlyRenamed(name, newName))) return undefined;
    const local = alias ?? name;
    return `from ${newModule} import ${newName}${local === newName ? '' : ` as ${local}`}`;
  });
  const indent = /[ \t]*$/.exec(file.text.slice(Math.max(span.start - 100, 0), span.start))![0];
  const edits = [file.replacing(span, lines.join(file.lineEnd + indent))];
  return {
    sentences,
    at: file.at(span),
    repair: lines.every(Boolean) ? { label: 'Rewrite the import', edits } : undefined,
  };
}

/** For a name that is reached through its module, as in `airflow.utils.dates.days_ago(2)`. */
function explainUse({ message }: Raised, { airflow }: FullScenario): Cause | undefined {
  const [, name, module] = /'(\w+)' from '([\w.]+)'/.exec(message) ?? [];
  const removal = name && importRemoval(`${module}.${name}`, airflow);
  return removal ? { sentences: [importAdvice(`${module}.${name}`, removal, airflow)] } : undefined;
}

/** The edits that keep a schedule's runs as Airflow 2 makes them: none where they are the same anyway. */
const keepingRuns = (scenario: FullScenario, clockAndSeed: ClockAndSeed) =>
  inspectTask({ ...scenario, taskId: DEFAULTS.taskId }, clockAndSeed, (simulation) => {
    if (simulation.plan.undated === 'unknown schedule' || registry().dags.size > 1) return undefined;
    return hasBareSchedule(simulation) ? writingIntervals(simulation) : [];
  });

/** Renames `schedule_interval`, with an interval timetable where the runs would otherwise change. */
function renamingSchedule(renaming: Repair, scenario: FullScenario, clockAndSeed: ClockAndSeed): Repair | undefined {
  const label = 'Use schedule, with an interval timetable';
  // Airflow 2 comes first, since it takes the file as it is, and a folder with an edit has to be read anew.
  const edits = keepingRuns({ ...scenario, airflow: otherVersions(scenario)[0] }, clockAndSeed);
  if (edits) return edits.length > 0 ? { label, edits } : renaming;
  const patch = changesFor(renaming, scenario);
  if (!patch) return undefined;
  const renamed = patched(scenario, patch);
  const further = keepingRuns(renamed, clockAndSeed);
  if (further?.length === 0) return renaming;
  const kept = further && changesFor({ label, edits: further }, renamed);
  return kept && { label, changes: patched(patch, kept) };
}

function explainKeyword(
  keyword: string,
  removal: Removal,
  { file, span }: Failing,
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
): Cause {
  const { successor, isNeedless, remark } = removal;
  // What `@dag` is given fails only where the function is called.
  const argument = file.argumentIn(span, keyword) ?? file.argumentIn({ start: 0, end: file.text.length }, keyword);
  const at = argument && file.at({ start: argument.start, end: argument.start + keyword.length });
  const gone = `\`${keyword}\` is gone in Airflow ${scenario.airflow}.`;
  if (isNeedless)
    return {
      sentences: [gone, `Leave it out. ${remark}`],
      at,
      repair: argument && { label: 'Remove it', edits: [file.removing(argument)] },
    };
  const sentences = [gone, `\`${successor}\` takes its place.`];
  const renaming = at && { label: `Use ${successor}`, edits: [{ at, text: successor! }] };
  if (keyword !== 'schedule_interval') return { sentences, at, repair: renaming };
  const repair = renaming && renamingSchedule(renaming, scenario, clockAndSeed);
  if (repair && repair === renaming) return { sentences, at, repair };
  sentences.push(
    'A cron or timedelta there now dates each run one interval later and gives it an empty data interval, unless it is inside a `CronDataIntervalTimetable` or `DeltaDataIntervalTimetable`. `catchup` is now off by default.',
  );
  return { sentences, at, repair };
}

function removedKeyword({ message }: Raised, { airflow }: FullScenario): [string, Removal] | undefined {
  const ofDag = /^DAG\.__init__\(\) got an unexpected keyword argument '(\w+)'/.exec(message)?.[1];
  if (ofDag && DAG_ARGUMENTS.has(ofDag) && isIn(SINCE_3, airflow)) return [ofDag, DAG_ARGUMENTS.get(ofDag)!];
  const [, operator, given = ''] = /^Invalid arguments were passed to (\w+)[^]*\*\*kwargs: ([^]*)/.exec(message) ?? [];
  const takes = (name: string) =>
    /^(max_active|do_xcom)/.test(name) || findOperator(airflow, operator)?.parameters.includes(name);
  return [...TASK_ARGUMENTS].find(
    ([name, { successor }]) => given.includes(`'${name}':`) && (!successor || takes(successor)),
  );
}

function findCause(outcome: Raised, scenario: FullScenario, clockAndSeed: ClockAndSeed): Cause | undefined {
  const file = outcome.place && pythonFile(outcome.place.file, scenario);
  if (!file) return undefined;
  const failing = { file, span: outcome.place! };
  if (isImportError(outcome)) return explainImport(failing, scenario) ?? explainUse(outcome, scenario);
  const removed = removedKeyword(outcome, scenario);
  return removed && explainKeyword(...removed, failing, scenario, clockAndSeed);
}

/** Explains Python that fails before any template renders. */
export function explainLoading({ outcome }: Render, scenario: FullScenario, clockAndSeed: ClockAndSeed): Finding[] {
  if (!('error' in outcome) || /^(Syntax|Indentation|Tab)Error$/.test(outcome.error)) return [];
  const name = outcome.error === 'NameError' && /^name '(\w+)'/.exec(outcome.message)?.[1];
  if (name && contextName(name)) {
    const message = `\`${name}\` exists in templates, not in Python. Write \`{{ ${name} }}\` in a plain string, or \`{{{{ ${name} }}}}\` in an f-string; a macro takes it as an argument.`;
    return [mistake('template-name-in-python', undefined, message)];
  }
  const { sentences = [], at, repair } = findCause(outcome, scenario, clockAndSeed) ?? {};
  const airflow = hasDagFile(scenario)
    ? otherVersions(scenario).find((other) => loads({ ...scenario, airflow: other }, clockAndSeed))
    : undefined;
  const isOn3 = isIn(SINCE_3, scenario.airflow);
  const lacksOwnName = isOn3 && isImportError(outcome) && /'airflow[.']/.test(outcome.message);
  if (!airflow && sentences.length === 0 && !lacksOwnName) return [];
  const message = [
    airflow && `Airflow ${scenario.airflow} cannot load this file, but ${airflow} can.`,
    ...sentences,
    isOn3 && RUFF,
  ];
  // Without a place of its own, a hint is taken to explain the error wherever that is.
  const isAtFailure = at && outcome.place && outcome.place.start <= at.start && at.end <= outcome.place.end;
  const switching = airflow && { label: `Switch to ${airflow}`, changes: { airflow } };
  const finding = mistake(
    'other-version',
    isAtFailure ? at : undefined,
    message.filter(Boolean).join(' '),
    repair ?? switching,
  );
  return [{ ...finding, setup: repair && switching }];
}

/** For a picked operator that only other versions have. */
export function explainPicked(scenario: FullScenario): Finding[] {
  const { airflow, operator } = scenario;
  if (findOperator(airflow, operator)) return [];
  for (const version of otherVersions(scenario)) {
    const module = findOperator(version, operator)?.module;
    const removal = module && importRemoval(`${module}.${operator}`, airflow);
    if (!removal) continue;
    const successor = splitPath(removal.successor ?? '')[1];
    const finding = mistake('other-version', undefined, importAdvice(`${module}.${operator}`, removal, airflow));
    return [
      { ...finding, ...(successor && { setup: { label: `Use \`${successor}\``, changes: { operator: successor } } }) },
    ];
  }
  return [];
}
