import type { Outcome, Rendered } from '../airflow/outcome';
import { failureText } from '../assist/wording';
import { defaultScenario, type Field, type FullScenario, type Scenario } from '../scenario/scenario';
import { settingKey } from '../scenario/typed-setting';

/** What the author of a DAG writes, and so what a learner answers with. The rest is the run's, and a check decides it. */
const ANSWER_FIELDS = [
  'template',
  'templateJson',
  'files',
  'templateExt',
  'python',
  'dagFile',
  'native',
  'jinjaOptions',
  'timetable',
  'operator',
  'field',
  'otherFields',
] as const satisfies Field[];

/** The one setting that counts as an answer, since it does what a timetable does. */
const ANSWER_SETTING = 'scheduler.create_cron_data_intervals';

type Answer = Pick<Scenario, (typeof ANSWER_FIELDS)[number]>;

export interface Check {
  label: string;
  /** How its run differs from the one that the lesson starts with. */
  inputs?: Omit<Scenario, keyof Answer | 'settings'>;
  expected: string;
}

export interface Exercise {
  start: Scenario;
  /** How one right answer differs from the start. */
  solution: Answer;
  checks: Check[];
  /** The tab that is open at first, under the template. */
  opens: 'Run' | 'Mock data' | 'Runs' | 'Context';
  /** Whether line breaks and indents count. Otherwise any run of whitespace is as good as another. */
  isExact?: boolean;
  /** What a check compares, where that is not just the text. */
  read?(outcome: Rendered, scenario: FullScenario): string;
}

export const SQL_TASK: Scenario = { operator: 'SQLExecuteQueryOperator', field: 'sql', templateExt: ['.sql'] };

export const startOf = ({ start }: Exercise): FullScenario => ({ ...defaultScenario(), ...start });

export const solutionOf = (exercise: Exercise): FullScenario => ({ ...startOf(exercise), ...exercise.solution });

export const fieldsOf = (scenario: FullScenario, fields: readonly string[]): Scenario =>
  Object.fromEntries(fields.map((field) => [field, scenario[field as Field]]));

export const answerIn = (scenario: FullScenario): Answer => fieldsOf(scenario, ANSWER_FIELDS);

/** The learner's answer on a check's run, whatever they have done to the run on screen. */
export const scenarioFor = (exercise: Exercise, { inputs }: Check, work: FullScenario): FullScenario => ({
  ...startOf(exercise),
  ...inputs,
  ...answerIn(work),
  settings: Object.fromEntries(Object.entries(work.settings).filter(([name]) => settingKey(name) === ANSWER_SETTING)),
  ...(!exercise.start.dagFile && { dagFile: null }),
});

export interface Verdict {
  passes: boolean;
  /** What the answer gave, or why it gave nothing. */
  got: string;
  hasFailed: boolean;
}

/** The lines that count where whitespace does: spaces at their ends, and blank lines at the very end, do not. */
export const exactLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());

export function judge(exercise: Exercise, { expected }: Check, scenario: FullScenario, outcome: Outcome): Verdict {
  if (!('text' in outcome)) return { passes: false, got: failureText(outcome)!, hasFailed: true };
  const got = exercise.read?.(outcome, scenario) ?? outcome.text;
  const tidy = (text: string) => (exercise.isExact ? exactLines(text).join('\n') : text.trim().replace(/\s+/g, ' '));
  return { passes: tidy(got) === tidy(expected), got, hasFailed: false };
}
