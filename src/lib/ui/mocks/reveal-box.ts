import { tick } from 'svelte';
import type { BoxName, SecretField } from '../state/secret-boxes';
import { sideTab } from '../state/side-tab.svelte';

export const NOUNS = { variables: 'variable', connections: 'connection', environment: 'environment variable' };

/** Unfolds the section of a mock's box, and puts the caret in it. */
export async function revealBox(field: SecretField, row: string, box: BoxName = 'value'): Promise<void> {
  sideTab.name = 'Mocks';
  await tick();
  const group = document.querySelector(`[role=group][aria-label="${CSS.escape(`${NOUNS[field]} ${row}`)}"]`);
  for (const section of document.querySelectorAll('details')) if (section.contains(group)) section.open = true;
  const labels = [...(group?.querySelectorAll<HTMLLabelElement>('.value label') ?? [])];
  (labels.find((label) => label.textContent.toLowerCase() === box) ?? labels[0])?.control?.focus();
}
