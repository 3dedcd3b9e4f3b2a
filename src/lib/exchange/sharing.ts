import { InvalidInputs } from '../airflow/inputs';
import { currentClockAndSeed, renderScenario } from '../airflow/render';
import { whenLoaded } from '../python/on-demand';
import { checkDepth, fromFragment, toFragment } from '../scenario/link';
import { noReads } from '../scenario/reads';
import type { FullScenario, Scenario } from '../scenario/scenario';
import { completeScenario } from '../scenario/schema';
import { withhold } from '../scenario/withholding';
import { run, strictly } from './calls';
import type { Reproduction } from './reproduction';

export interface SharingOptions {
  /** Secrets to leave in, by the labels that a link's `withheld` field lists. */
  include?: string[];
  /** Other texts to withhold, wherever they stand as literal text. */
  marked?: string[];
  /** Whether to keep the mocks that the render neither reads nor names. */
  unusedMocks?: boolean;
}

async function withheld(scenario: Scenario, { include, ...choices }: SharingOptions): Promise<FullScenario> {
  const complete = completeScenario(scenario);
  checkDepth(complete);
  const result = await run(complete, renderScenario);
  const reads = result instanceof InvalidInputs ? noReads() : result.reads;
  const { outgoingScenario } = await import('./outgoing');
  return withhold(outgoingScenario(complete, reads, choices), include);
}

async function linkTo(scenario: FullScenario, base: string | URL): Promise<string> {
  const url = new URL(base);
  url.hash = await toFragment(scenario);
  return url.href;
}

/** A link to the playground at `base` that reproduces the scenario. Placeholders stand in for its secrets. */
export async function toLink(scenario: Scenario, base: string | URL, options: SharingOptions = {}): Promise<string> {
  return linkTo(await withheld(scenario, options), base);
}

/** The scenario in a link, with every default filled in. Rejects with a `LinkError` if the link holds none. */
export function fromLink(link: string | URL): Promise<FullScenario> {
  return fromFragment(/#.*/s.exec(String(link).trim())?.[0] ?? '');
}

/** Markdown for a bug report: the version, inputs, template, output and link, with placeholders for secrets. */
export async function toReport(scenario: Scenario, base: string | URL, options: SharingOptions = {}): Promise<string> {
  const [{ writeReport }, shared] = await Promise.all([import('./report'), withheld(scenario, options)]);
  const [clockAndSeed, link] = [currentClockAndSeed(), await linkTo(shared, base)];
  return whenLoaded(() => writeReport(shared, clockAndSeed, link));
}

/** A DAG file and the commands that render it in real Airflow, with placeholders for secrets. Rejects as `render` does. */
export async function toReproduction(scenario: Scenario, options: SharingOptions = {}): Promise<Reproduction> {
  const { writeReproduction } = await import('./reproduction');
  return strictly(await withheld(scenario, options), writeReproduction);
}
