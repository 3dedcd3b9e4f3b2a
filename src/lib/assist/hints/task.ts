import type { Untemplated } from '../../airflow/task/definition';
import type { Source } from '../../jinja/template';
import { own, withTemplateField, type FullScenario } from '../../scenario/scenario';
import { mistake, note, within, type Finding } from './finding';
import type { Investigation } from './investigation';

const MAX_NAMED = 12;

const list = (names: string[]) => new Intl.ListFormat('en-US').format(names.map((name) => `\`${name}\``));

/** Documentation may well show a template on purpose. */
const DOCUMENTATION = /^doc(_|$)/;

function firstTag(source: Source) {
  const { index, 0: tag } = /\{\{.*?\}\}|\{%.*?%\}|\{[{%]/.exec(source.text)!;
  return { at: within({ tree: { source } }, index, index + tag.length), tag: tag.slice(0, 50) };
}

function whatItRenders(fields: string[]): string {
  if (fields.length === 0) return 'It renders none.';
  return `It renders only ${list(fields.slice(0, MAX_NAMED))}${fields.length > MAX_NAMED ? ', and more' : ''}.`;
}

function explainArgument(argument: Untemplated, scenario: FullScenario): Finding {
  const { name, source, operator, templateFields, recorded, isDefault, mayBeRenderedLater } = argument;
  const { at, tag } = firstTag(source);
  const subject = `\`${name}\`${isDefault ? ', from `default_args`,' : ''}`;
  const exception = mayBeRenderedLater ? ", unless the operator's own code renders it" : '';
  const message = `${subject} is not a template field of ${operator}${recorded ? ` in ${recorded.release}` : ''}, so \`${tag}\` stays as it is${exception}. ${whatItRenders(templateFields)}`;
  const finding = (DOCUMENTATION.test(name) || mayBeRenderedLater ? note : mistake)(
    'not-a-template-field',
    at,
    message,
  );
  if (!recorded) return finding;
  const changes = withTemplateField(scenario, recorded.operator, name, true);
  return { ...finding, setup: { label: 'My version renders it', changes } };
}

export const untemplatedArguments = ({ subjects, scenario }: Investigation) =>
  subjects.untemplated.map((argument) => explainArgument(argument, scenario));

export function* bracesInObjects({ subjects }: Investigation): Generator<Finding> {
  for (const { field, holder, attribute, source } of subjects.passedOver) {
    const { at, tag } = firstTag(source);
    const message = `\`${field}\` is a template field, but the \`${attribute}\` of the ${holder} in it is not rendered, so \`${tag}\` stays as it is. Airflow looks into an object only for the attributes that its \`template_fields\`, or the operator, names.`;
    yield mistake('braces-in-object', at, message);
  }
}

/** Says that an output rests on the user's word, and lets them take that back. */
export function* extraFields(investigation: Investigation): Generator<Finding> {
  const { scenario, simulation } = investigation;
  for (const operator of simulation.definition.operatorNames ?? []) {
    for (const name of own(scenario.extraTemplateFields, operator) ?? []) {
      if (investigation.writtenIn(name) === undefined) continue;
      const message = `\`${name}\` is rendered here because you said that your ${operator} has it in \`template_fields\`.`;
      const changes = withTemplateField(scenario, operator, name, false);
      yield { ...note('dag-setting', undefined, message), setup: { label: 'Mine does not', changes } };
    }
  }
}
