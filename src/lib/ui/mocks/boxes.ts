import { tick } from 'svelte';
import { own } from '../../scenario/scenario';
import { sideControls } from '../state/extras.svelte';
import type { Playground } from '../state/playground.svelte';
import type { BoxName } from '../state/secret-boxes';
import { sideTab } from '../state/side-tab.svelte';

/** What a row is called, in each field that has named rows. */
export const NOUNS = {
  variables: 'variable',
  connections: 'connection',
  environment: 'environment variable',
  settings: 'setting',
};

export type RowField = keyof typeof NOUNS;

/** Shows a tab of the side panel, and unfolds the last thing in it that matches a selector. */
async function unfold<Found extends HTMLElement>(selector: string, tab: 'Mocks' | 'Run'): Promise<Found | undefined> {
  sideTab.name = tab;
  // An error and its button can show before the mocks have loaded.
  await sideControls.load().catch(console.warn);
  await tick();
  const found = [...document.querySelectorAll<Found>(selector)].at(-1);
  for (const section of document.querySelectorAll('details')) if (found && section.contains(found)) section.open = true;
  return found;
}

/** Puts the caret in the last text area of a section of the mock data. */
export async function revealText(section: string, offset?: number): Promise<void> {
  const box = await unfold<HTMLTextAreaElement>(`[data-section="${section}"] textarea`, 'Mocks');
  box?.focus();
  if (offset !== undefined) box?.setSelectionRange(offset, offset);
}

/** Puts the caret in a box of a named row, or else in its first. */
export async function revealBox(field: RowField, row: string, box: BoxName = 'value'): Promise<void> {
  const selector = `[role=group][aria-label="${CSS.escape(`${NOUNS[field]} ${row}`)}"]`;
  const group = await unfold(selector, field === 'settings' ? 'Run' : 'Mocks');
  const labels = [...(group?.querySelectorAll<HTMLLabelElement>('.value label') ?? [])];
  (labels.find((label) => label.textContent.toLowerCase() === box) ?? labels[0])?.control?.focus();
}

/** Gives a mock a row if it has none, and puts the caret there. */
export function addMock(playground: Playground, field: RowField, name: string, isJson = false): Promise<void> {
  const rows = playground.scenario[field];
  const emptyText = isJson ? '{}' : '';
  const value = own<unknown>(rows, name) ?? (field === 'connections' ? {} : emptyText);
  playground.update({ [field]: { ...rows, [name]: value } });
  return revealBox(field, name);
}
