import { tick } from 'svelte';
import type { Outcome } from '../../airflow/outcome';
import type { Setup } from '../../assist/hints/finding';
import type { Playground } from '../state/playground.svelte';
import { sideTab } from '../state/side-tab.svelte';

/** What can be added to get past an error. */
export function setupAt(outcome: Outcome | undefined, { hints }: Playground): Setup | undefined {
  const failure = outcome && 'error' in outcome && outcome.place;
  if (!failure) return undefined;
  return hints?.all.find(
    ({ place, setup }) =>
      setup?.caret && place?.file === failure.file && place.start < failure.end && failure.start < place.end,
  )?.setup;
}

/** Unfolds the last box of mock data that matches a selector, and puts the caret in it. */
export async function focusMock(selector: string, offset?: number, tab: 'Mocks' | 'Run' = 'Mocks'): Promise<void> {
  sideTab.name = tab;
  await tick();
  const box = [...document.querySelectorAll<HTMLTextAreaElement>(selector)].at(-1);
  if (!box) return;
  for (const section of document.querySelectorAll('details')) if (section.contains(box)) section.open = true;
  box.focus();
  if (offset !== undefined) box.setSelectionRange(offset, offset);
}
