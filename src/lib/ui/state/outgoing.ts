import { toFragment } from '../../scenario/link';
import type { Reads } from '../../scenario/reads';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { marks } from '../share/marks.svelte';
import { Playground } from './playground.svelte';

/** Chromium drops addresses longer than 2 MB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;

/** These may hold secrets that no rule can find, so with them only Share makes a link. */
const hasPythonOrOpenedFile = (scenario: FullScenario) =>
  !!scenario.python ||
  hasDagFile(scenario) ||
  Object.keys(scenario.files).some((path) => path.endsWith('.py')) ||
  Object.values(scenario.imported).some((names) => names?.length);

/** The fragment of the scenario's link, or '' where the address must name the local draft instead. */
export async function forAddressBar(scenario: FullScenario, reads: Reads): Promise<string> {
  if (hasPythonOrOpenedFile(scenario)) return '';
  // The search for secrets runs in a worker, so that it never holds up typing.
  const reply = await Playground.latest?.assistant.ask('addressScenario', scenario, reads, { marked: marks.texts });
  const fragment = reply?.result ? await toFragment(reply.result).catch(() => '') : '';
  return fragment.length > MAX_FRAGMENT_LENGTH ? '' : fragment;
}
