import { contextName } from '../../airflow/task/context';
import { InvalidInputs } from '../../airflow/inputs';
import { inspectTask, type Render, type ClockAndSeed } from '../../airflow/render';
import { hasDagFile, AIRFLOW_VERSIONS, type FullScenario } from '../../scenario/scenario';
import { mistake, note, within, type Finding } from './finding';
import type { Investigation } from './investigation';

const list = (names: string[]) => new Intl.ListFormat('en-US').format(names.map((name) => `\`${name}\``));

/** Documentation may well show a template on purpose. */
const DOCUMENTATION = /^doc(_|$)/;

export function* untemplatedArguments({ untemplated }: Investigation): Generator<Finding> {
  for (const { name, source, operator, templateFields } of untemplated) {
    const { index, 0: tag } = /\{\{.*?\}\}|\{%.*?%\}|\{[{%]/.exec(source.text)!;
    const others =
      templateFields.length > 0
        ? `It renders only ${list(templateFields.slice(0, 12))}${templateFields.length > 12 ? ', and more' : ''}.`
        : 'It renders none.';
    const message = `\`${name}\` is not a template field of ${operator}, so \`${tag.slice(0, 50)}\` stays as it is. ${others}`;
    yield (DOCUMENTATION.test(name) ? note : mistake)(
      'not-a-template-field',
      within({ tree: { source } }, index, index + tag.length),
      message,
    );
  }
}

function loads(scenario: FullScenario, clockAndSeed: ClockAndSeed): boolean {
  try {
    return inspectTask(scenario, clockAndSeed, () => true) ?? false;
  } catch (error) {
    if (error instanceof InvalidInputs) return !!error.outline;
    throw error;
  }
}

/** Explains Python that fails before any template renders. */
export function explainLoading(
  { outcome, outline }: Render,
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
): Finding[] {
  if (!('error' in outcome) || outline) return [];
  const name = outcome.error === 'NameError' && /^name '(\w+)'/.exec(outcome.message)?.[1];
  if (name && contextName(name)) {
    const message = `\`${name}\` exists in templates, not in Python. Write \`{{ ${name} }}\` in a plain string, or \`{{{{ ${name} }}}}\` in an f-string; a macro takes it as an argument.`;
    return [mistake('template-name-in-python', undefined, message)];
  }
  if (!hasDagFile(scenario) || /^(Syntax|Indentation|Tab)Error$/.test(outcome.error)) return [];
  const airflow = AIRFLOW_VERSIONS.toReversed().find(
    (other) => other !== scenario.airflow && loads({ ...scenario, airflow: other }, clockAndSeed),
  );
  if (!airflow) return [];
  const message = `Airflow ${scenario.airflow} cannot load this file, but ${airflow} can.`;
  return [mistake('other-version', undefined, message, { label: `Switch to ${airflow}`, changes: { airflow } })];
}
