import type { Render } from '../../airflow/render';
import { isIn, SINCE_2 } from '../../airflow/versions/releases';
import { note, type Finding } from './finding';

const SETTING = 'core.max_templated_field_length';
const DEFAULT_LIMIT = 4096;

/** Airflow cuts this much more, for its own words about the cut. */
const NOTICE_LENGTH = 79;

const count = (amount: number) => amount.toLocaleString('en-US');

export function longFields({ fields = [], simulation }: Render): Finding[] {
  if (!simulation || !isIn(SINCE_2, simulation.profile.version)) return [];
  const limit = Number(simulation.installation.override(SETTING) ?? DEFAULT_LIMIT);
  return fields.flatMap(({ name, isTemplate, outcome }) => {
    if (!isTemplate || !('text' in outcome) || !(limit > NOTICE_LENGTH) || outcome.text.length <= limit) return [];
    const length = outcome.text.replace(/[\u{10000}-\u{10ffff}]/gu, '.').length;
    const message = `\`${name}\` has ${count(length)} characters, and Airflow's Rendered Template view shows only the first ${count(limit - NOTICE_LENGTH)} of a field with more than ${count(limit)}. The task gets it all. The setting \`${SETTING}\` raises the limit.`;
    return length > limit ? note('long-field', undefined, message) : [];
  });
}
