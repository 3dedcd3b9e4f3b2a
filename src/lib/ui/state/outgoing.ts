import { toFragment } from '../../scenario/link';
import type { Reads } from '../../scenario/reads';
import type { FullScenario } from '../../scenario/scenario';
import { withholdSecrets } from '../../scenario/secrets';
import { shareable } from '../../scenario/shareable';

// What is written outside the tab without being asked for. It loads after the first output.

/** Chromium drops addresses longer than 2 MB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;

export const forLastingDraft = (scenario: FullScenario) => withholdSecrets(scenario).scenario;

/** Python and files may hold secrets that no rule can find, so with those only Share makes a link. */
export async function forAddressBar(scenario: FullScenario, reads: Reads): Promise<string> {
  if (scenario.python || scenario.dagFile || Object.values(scenario.imported).some((names) => names?.length)) return '';
  const fragment = await toFragment(shareable(scenario, reads).scenario).catch(() => '');
  return fragment.length > MAX_FRAGMENT_LENGTH ? '' : fragment;
}
