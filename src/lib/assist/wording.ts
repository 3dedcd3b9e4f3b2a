// The page uses these too, so this file imports nothing of the engine.
import type { Outcome } from '../airflow/outcome';
import type { FullScenario } from '../scenario/scenario';

export const shorten = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

export const shownText = (outcome: Outcome, { view }: FullScenario) =>
  'text' in outcome ? (view.masked && outcome.masked) || outcome.text : undefined;

export function failureText(outcome: Outcome): string | undefined {
  if ('error' in outcome) return `${outcome.error}: ${outcome.message}`;
  return 'unsupported' in outcome ? `Not simulated here: ${outcome.unsupported}.` : undefined;
}

/** `America/New_York` as `New York`. */
export const cityOf = (zoneName: string) => zoneName.split('/').at(-1)!.replaceAll('_', ' ');
