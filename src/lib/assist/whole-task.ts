import type { Outcome } from '../airflow/outcome';
import type { Render } from '../airflow/render';
import { callbackNameIn } from '../airflow/task/definition';
import { failureText } from './wording';

/**
 * One outcome for all the template fields that a task sets, each under its name. A callback's field, or an attribute
 * that is no template field, stands alone once it is chosen.
 */
export function wholeOutcome({ outcome, fields = [], simulation }: Render): Outcome {
  const chosen = fields.find(({ name }) => name === simulation?.scenario.field);
  const set = fields.filter(({ name, isTemplate, isUnset }) => isTemplate && !isUnset && !callbackNameIn(name));
  const standsAlone = chosen && (!chosen.isTemplate || callbackNameIn(chosen.name));
  if ('error' in outcome || standsAlone || set.length < 2) return outcome;

  const write = (form: 'text' | 'masked') =>
    set
      .map(({ name, outcome: own }) => {
        const text = 'text' in own ? (own[form] ?? own.text) : failureText(own)!;
        return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
      })
      .join('\n');
  return { type: `${set.length} fields`, text: write('text'), masked: write('masked') };
}

/** Whether anything that the task sets is not simulated. */
export const hasUnknowns = ({ outcome, fields = [] }: Render) =>
  'unsupported' in outcome || fields.some((field) => !field.isUnset && 'unsupported' in field.outcome);
