import { InvalidInputs } from './airflow/inputs';
import type { Outcome } from './airflow/outcome';
import { freshChance, renderScenario, type Render } from './airflow/render';
import { whenLoaded } from './python/on-demand';
import { fromFragment, toFragment } from './scenario/link';
import { ScenarioError, type FullScenario, type Scenario } from './scenario/scenario';
import { completeScenario } from './scenario/schema';
import { noReads, shareable } from './scenario/shareable';

export type { Outcome, Place, Raised, Rendered, Unsupported } from './airflow/outcome';
export type { AirflowVersion, ConnectionFields, FullScenario, Scenario, XCom } from './scenario/scenario';
export { LinkError } from './scenario/link';
export { ScenarioError };

async function run(scenario: FullScenario): Promise<Render | InvalidInputs> {
  const chance = freshChance();
  try {
    return await whenLoaded(() => renderScenario(scenario, chance));
  } catch (error) {
    if (error instanceof InvalidInputs) return error;
    throw error;
  }
}

/**
 * What Airflow gives for a scenario: its value, its error, or word that this is not simulated.
 * Rejects with a `ScenarioError` if the scenario is invalid.
 */
export async function render(scenario: Scenario): Promise<Outcome> {
  const complete = completeScenario(scenario);
  if ((scenario.template ?? scenario.templateJson ?? scenario.dagFile ?? null) === null)
    throw new ScenarioError('template', 'A scenario needs a template');
  const result = await run(complete);
  if (result instanceof InvalidInputs) throw result.problems[0];
  return result.outcome;
}

/**
 * A link to the playground at `base` that reproduces the scenario. Placeholders stand in for its secrets, except
 * those named in `include` by the labels that the link's `withheld` field lists.
 */
export async function toLink(
  scenario: Scenario,
  base: string | URL,
  { include }: { include?: string[] } = {},
): Promise<string> {
  const complete = completeScenario(scenario);
  const result = await run(complete);
  const url = new URL(base);
  url.hash = await toFragment(
    shareable(complete, result instanceof InvalidInputs ? noReads() : result.reads, include).scenario,
  );
  return url.href;
}

/** The scenario in a link, with every default filled in. Rejects with a `LinkError` if the link holds none. */
export function fromLink(link: string | URL): Promise<FullScenario> {
  return fromFragment(/#.*/s.exec(String(link).trim())?.[0] ?? '');
}
