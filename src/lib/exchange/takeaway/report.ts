import { InvalidInputs } from '../../airflow/inputs';
import { renderScenario, type Chance } from '../../airflow/render';
import { utcText } from '../../airflow/run-summary';
import { RELEASES } from '../../airflow/versions/releases';
import { failureText } from '../../assist/wording';
import {
  DAG_FILE,
  MACROS_FILE,
  PLACEHOLDER,
  withoutDefaults,
  type Field,
  type FullScenario,
} from '../../scenario/scenario';
import { scheduleText } from '../../scenario/typed-schedule';
import { code, codeBlock } from './markdown';

/** Issue trackers take about 65,000 characters in all. */
const MAX_BLOCK_SIZE = 20_000;

const SETTINGS: Partial<Record<Field, string>> = {
  timetable: 'Timetable',
  previousSuccess: 'Last successful run',
  native: 'Native rendering',
  jinjaOptions: 'Jinja options',
  templateExt: 'Template extensions',
  settings: 'Airflow settings',
  dagId: 'DAG',
  taskId: 'Task',
  clock: 'Clock',
  seed: 'Random seed',
  hostname: 'Hostname',
};
const MOCKS: Partial<Record<Field, string>> = {
  params: 'Params',
  conf: 'Run conf',
  variables: 'Variables',
  connections: 'Connections',
  xcoms: 'XComs',
  partitions: 'Hive partitions',
};

const textOf = (value: unknown, indent?: number) =>
  typeof value === 'string' ? value : JSON.stringify(value, null, indent);

function section(title: string, text: string, language?: string): string {
  const cut = text.length - MAX_BLOCK_SIZE;
  const block = codeBlock(text.slice(0, MAX_BLOCK_SIZE).toWellFormed(), language);
  return `**${title}**\n\n${block}${cut > 0 ? `\n\n${cut.toLocaleString('en-US')} more characters are in the link.` : ''}`;
}

function sourceSections({ dagFile, template, templateJson, otherFields, python, files }: FullScenario): string[] {
  const isText = templateJson === null && typeof template === 'string';
  const task = [
    section('Template', templateJson ?? textOf(template, 2), isText ? 'jinja' : 'json'),
    ...Object.entries(otherFields).map(([name, json]) => section(`Field ${code(name)}`, json, 'json')),
  ];
  return [
    ...(dagFile === null ? task : [section(code(DAG_FILE), dagFile, 'python')]),
    ...(python ? [section(code(MACROS_FILE), python, 'python')] : []),
    ...Object.entries(files).map(([path, text]) => section(`File ${code(path)}`, text, 'jinja')),
  ];
}

/** The run that the scenario stands for, as lines of a list, and what it gives. */
function renderForReport(scenario: FullScenario, chance: Chance): { run: string[]; output: string } {
  try {
    const { outcome, simulation } = renderScenario(scenario, chance);
    const interval = simulation?.profile.defaultTimetable && simulation.run.interval;
    const logicalDate = simulation?.run.logicalDate ?? null;
    return {
      run: [
        `Logical date: ${code(logicalDate === null ? (scenario.logicalDate ?? 'None') : utcText(logicalDate))}`,
        `Run type: ${simulation?.run.isManual ? 'manual' : scenario.runType}`,
        ...(interval ? [`Data interval: ${interval.map(utcText).map(code).join(' to ')}`] : []),
      ],
      output:
        'text' in outcome
          ? section(`Output (${code(outcome.type)})`, outcome.text)
          : section(
              'error' in outcome ? `Error${outcome.line ? ` on line ${outcome.line}` : ''}` : 'No output',
              failureText(outcome)!,
            ),
    };
  } catch (error) {
    if (!(error instanceof InvalidInputs)) throw error;
    const output = section(
      'No output: the inputs cannot be read',
      error.problems.map(({ message }) => message).join('\n'),
    );
    return { run: [`Logical date: ${code(scenario.logicalDate ?? 'None')}`], output };
  }
}

/** Markdown for a bug report. The scenario's secrets must already be withheld, and its output is rendered from it. */
export function writeReport(scenario: FullScenario, chance: Chance, link: string): string {
  const changed = withoutDefaults(scenario);
  const given = (names: typeof MOCKS) =>
    Object.entries(names).flatMap(([field, name]) =>
      field in changed ? [[name, scenario[field as Field]] as const] : [],
    );
  const { run, output } = renderForReport(scenario, chance);
  const ofDag = [
    `Schedule: ${code(scheduleText(scenario.schedule))}`,
    `Time zone: ${code(scenario.timezone)}`,
    `Operator: ${code(scenario.operator)}`,
  ];
  const facts = [
    ...run,
    ...(scenario.dagFile === null ? ofDag : []),
    `Field: ${code(scenario.field)}`,
    ...given(SETTINGS).map(([name, value]) => `${name}: ${code(textOf(value))}`),
  ];
  const parts = [
    `### Template on Airflow ${RELEASES[scenario.airflow].name}`,
    facts.map((fact) => `- ${fact}`).join('\n'),
    ...given(MOCKS).map(([name, value]) => section(name, textOf(value, 2), 'json')),
    ...sourceSections(scenario),
    output,
    scenario.withheld.length > 0 && `${code(PLACEHOLDER)} stands in for secrets, in the inputs and so in the output.`,
    `Simulated by the Airflow Template Playground.${link && ` [Open it there](<${link}>).`}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
