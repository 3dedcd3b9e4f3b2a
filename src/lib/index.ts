import { InvalidInputs } from './airflow/inputs';
import type { Outcome } from './airflow/outcome';
import { freshChance, renderScenario, type Chance } from './airflow/render';
import type { Place } from './airflow/place';
import { whenLoaded } from './python/on-demand';
import { checkDepth, fromFragment, toFragment } from './scenario/link';
import { ScenarioError, type FullScenario, type Scenario } from './scenario/scenario';
import { completeScenario } from './scenario/schema';
import { noReads } from './scenario/reads';
import { shareable } from './scenario/shareable';

export type { Outcome, Raised, Rendered, Unsupported } from './airflow/outcome';
export type { AirflowVersion, ConnectionFields, FullScenario, Scenario, XCom } from './scenario/scenario';
export type { Place };
export { LinkError } from './scenario/link';
export { ScenarioError };

async function run<T>(
  scenario: FullScenario,
  task: (scenario: FullScenario, chance: Chance) => T,
): Promise<T | InvalidInputs> {
  const chance = freshChance();
  try {
    return await whenLoaded(() => task(scenario, chance));
  } catch (error) {
    if (error instanceof InvalidInputs) return error;
    throw error;
  }
}

async function strictly<T>(scenario: Scenario, task: (scenario: FullScenario, chance: Chance) => T): Promise<T> {
  const complete = completeScenario(scenario);
  if ((scenario.template ?? scenario.templateJson ?? scenario.dagFile ?? null) === null)
    throw new ScenarioError('template', 'A scenario needs a template');
  const result = await run(complete, task);
  if (result instanceof InvalidInputs) throw result.problems[0];
  return result;
}

/**
 * What Airflow gives for a scenario: its value, its error, or word that this is not simulated.
 * Rejects with a `ScenarioError` if the scenario is invalid.
 */
export async function render(scenario: Scenario): Promise<Outcome> {
  return (await strictly(scenario, renderScenario)).outcome;
}

export interface Diagnosis {
  /** A mistake fails or surely is not meant. A note is worth knowing for this template and run. */
  level: 'mistake' | 'note';
  /** A fixed name for the kind of hint, such as `unknown-name`. */
  kind: string;
  message: string;
  place?: Place;
  /** The scenario with this put right, where there is a way to. */
  fixed?: Scenario;
}

/** What is wrong or surprising in a scenario, mistakes first. Rejects as `render` does. */
export async function diagnose(scenario: Scenario): Promise<Diagnosis[]> {
  const { findHints } = await import('./assist/hints');
  return (await strictly(scenario, findHints)).map(({ fix, ...hint }) => ({
    ...hint,
    ...(fix && { fixed: { ...scenario, ...fix.changes } }),
  }));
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
  checkDepth(complete);
  const result = await run(complete, renderScenario);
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
