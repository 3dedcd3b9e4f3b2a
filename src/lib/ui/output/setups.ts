import type { Outcome } from '../../airflow/outcome';
import type { Setup } from '../../assist/hints/finding';
import type { Playground } from '../state/playground.svelte';

/** What can be added to get past an error. */
export function setupAt(outcome: Outcome | undefined, { hints }: Playground): Setup | undefined {
  const failure = outcome && 'error' in outcome && outcome.place;
  if (!failure) return undefined;
  return hints?.all.find(
    ({ place, setup }) =>
      setup?.caret && place?.file === failure.file && place.start < failure.end && failure.start < place.end,
  )?.setup;
}
