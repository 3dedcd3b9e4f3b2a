import { DECIDED_BY_FILE, InvalidInputs } from '../airflow/inputs';
import type { Outcome } from '../airflow/outcome';
import { inspectRender, type ClockAndSeed } from '../airflow/render';
import { runTypeName } from '../airflow/run/run-id';
import { utcText } from '../airflow/run/summary';
import type { Simulation } from '../airflow/task/simulation';
import { RELEASES } from '../airflow/versions/releases';
import { failureText } from '../assist/wording';
import { attempt } from '../python/errors';
import {
  DAG_FILE,
  MACROS_FILE,
  PLACEHOLDER,
  withoutDefaults,
  hasDagFile,
  type Field,
  type FullScenario,
} from '../scenario/scenario';
import { scheduleText } from '../scenario/typed-schedule';
import { code, codeBlock } from './markdown';

/** Issue trackers take about 65,000 characters in all. */
const MAX_BLOCK_SIZE = 20_000;

const SETTINGS: Partial<Record<Field, string>> = {
  timetable: 'Timetable',
  triggeredAt: 'Triggered at',
  runId: 'Run id',
  tryNumber: 'Try',
  previousSuccess: 'Last successful run',
  native: 'Native rendering',
  jinjaOptions: 'Jinja options',
  templateExt: 'Template extensions',
  settings: 'Airflow settings',
  clock: 'Clock',
  seed: 'Random seed',
  hostname: 'Hostname',
  mapIndex: 'Map index',
};
const MOCKS: Partial<Record<Field, string>> = {
  params: 'Params',
  conf: 'Run conf',
  variables: 'Variables',
  connections: 'Connections',
  environment: 'Environment variables',
  xcoms: 'XComs',
  assetEvents: 'Asset events',
  exception: 'Exception',
  partitions: 'Hive partitions',
};

const textOf = (value: unknown, indent?: number) =>
  typeof value === 'string' ? value : JSON.stringify(value, null, indent);

function section(title: string, text: string, language?: string): string {
  const cut = text.length - MAX_BLOCK_SIZE;
  const block = codeBlock(text.slice(0, MAX_BLOCK_SIZE).toWellFormed(), language);
  return `**${title}**\n\n${block}${cut > 0 ? `\n\n${cut.toLocaleString('en-US')} more characters are in the link.` : ''}`;
}

function sourceSections(scenario: FullScenario): string[] {
  const { dagFile, template, templateJson, otherFields, python, files } = scenario;
  const isText = templateJson === null && typeof template === 'string';
  const task = [
    section('Template', templateJson ?? textOf(template, 2), isText ? 'jinja' : 'json'),
    ...Object.entries(otherFields).map(([name, json]) => section(`Field ${code(name)}`, json, 'json')),
  ];
  return [
    ...(hasDagFile(scenario) ? [] : task),
    ...(dagFile === null ? [] : [section(code(DAG_FILE), dagFile, 'python')]),
    ...(python ? [section(code(MACROS_FILE), python, 'python')] : []),
    ...Object.entries(files).map(([path, text]) =>
      section(`File ${code(path)}`, text, path.endsWith('.py') ? 'python' : 'jinja'),
    ),
  ];
}

function runFacts({ run, profile }: Simulation): string[] {
  return [
    `Logical date: ${code(run.logicalDate === null ? 'None' : utcText(run.logicalDate))}`,
    `Run type: ${runTypeName(run.type, profile)}`,
    ...(profile.defaultTimetable && run.interval
      ? [`Data interval: ${run.interval.map(utcText).map(code).join(' to ')}`]
      : []),
  ];
}

function outcomeSection(outcome: Outcome, field?: string): string {
  const of = field === undefined ? '' : ` of ${code(field)}`;
  if ('text' in outcome) return section(`Output${of} (${code(outcome.type)})`, outcome.text);
  const title = 'error' in outcome ? `Error${of}${outcome.line ? ` on line ${outcome.line}` : ''}` : `No output${of}`;
  return section(title, failureText(outcome)!);
}

/** What a report says of a render. `scenario` has what a DAG file decides. */
interface Rendering {
  scenario: FullScenario;
  run?: string[];
  outputs: string[];
}

function renderForReport(given: FullScenario, clockAndSeed: ClockAndSeed): Rendering {
  try {
    return inspectRender(given, clockAndSeed, ({ outcome, simulation, fields = [] }) => {
      const scenario = simulation?.scenario ?? given;
      const shown = fields.filter(({ name, isUnset }) => !isUnset || name === scenario.field);
      const outputs =
        shown.length > 1 ? shown.map((field) => outcomeSection(field.outcome, field.name)) : [outcomeSection(outcome)];
      const assumed = 'assumed' in outcome ? [section('Assumed', outcome.assumed!)] : [];
      return { scenario, run: simulation && attempt(() => runFacts(simulation)), outputs: [...outputs, ...assumed] };
    });
  } catch (error) {
    if (!(error instanceof InvalidInputs)) throw error;
    return {
      scenario: given,
      outputs: [
        section('No output: the inputs cannot be read', error.problems.map(({ message }) => message).join('\n')),
      ],
    };
  }
}

/** Markdown for a bug report. The scenario's secrets must already be withheld, and its output is rendered from it. */
export function writeReport(scenario: FullScenario, clockAndSeed: ClockAndSeed, link: string): string {
  const changed = withoutDefaults(scenario);
  if (hasDagFile(scenario)) for (const field of Object.keys(DECIDED_BY_FILE)) delete changed[field as Field];
  const given = (names: typeof MOCKS) =>
    Object.entries(names).flatMap(([field, name]) =>
      field in changed ? [[name, scenario[field as Field]] as const] : [],
    );
  const { scenario: decided, run, outputs } = renderForReport(scenario, clockAndSeed);
  const { dagId, taskId, field } = decided;
  const ofDag = [
    `Schedule: ${code(scheduleText(scenario.schedule))}`,
    `Time zone: ${code(scenario.timezone)}`,
    `Operator: ${code(scenario.operator)}`,
  ];
  const facts = [
    ...(run ?? [`Logical date: ${code(scenario.logicalDate ?? 'None')}`]),
    ...(hasDagFile(scenario) ? [] : ofDag),
    ...(scenario.dagPath === null ? [] : [`DAG file: ${code(scenario.dagPath)}`]),
    `Field: ${code(field)} of the task ${code(taskId)} in ${code(dagId)}`,
    ...given(SETTINGS).map(([name, value]) => `${name}: ${code(textOf(value))}`),
  ];
  const parts = [
    `### Template on Airflow ${RELEASES[scenario.airflow].name}`,
    facts.map((fact) => `- ${fact}`).join('\n'),
    ...given(MOCKS).map(([name, value]) => section(name, textOf(value, 2), 'json')),
    ...sourceSections(scenario),
    ...outputs,
    scenario.withheld.length > 0 && `${code(PLACEHOLDER)} stands in for secrets, in the inputs and so in the output.`,
    `Simulated by the Airflow Template Playground.${link && ` [Open it there](<${link}>).`}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
