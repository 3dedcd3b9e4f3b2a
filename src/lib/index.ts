import type { TaskSummary } from './airflow/definition';
import { InvalidInputs } from './airflow/inputs';
import type { Outcome } from './airflow/outcome';
import { freshChance, renderScenario, type Chance } from './airflow/render';
import type { Place } from './airflow/place';
import type { MockFile } from './exchange/import';
import type { Reproduction } from './exchange/reproduction';
import { whenLoaded } from './python/on-demand';
import { checkDepth, fromFragment, toFragment } from './scenario/link';
import { ScenarioError, type FullScenario, type Scenario } from './scenario/scenario';
import { completeScenario } from './scenario/schema';
import { noReads } from './scenario/reads';
import { shareable } from './scenario/shareable';

export type { Outcome, Raised, Rendered, Unsupported } from './airflow/outcome';
export type { AirflowVersion, ConnectionFields, FullScenario, Scenario, XCom } from './scenario/scenario';
export type { MockFile, Place, Reproduction, TaskSummary };
export { ImportError } from './exchange/import/entries';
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

export interface RenderedTask {
  /** The tasks of a DAG file, in the order that it defines them. */
  tasks: TaskSummary[];
  /** Each template field of the chosen task. If the file itself fails, its failure stands for the scenario's `field`. */
  fields: Record<string, Outcome>;
}

/** Every template field of a task, and the other tasks of its file. Rejects as `render` does. */
export async function renderTask(scenario: Scenario): Promise<RenderedTask> {
  return strictly(scenario, (complete, chance) => {
    const { outcome, simulation, fields = [{ name: complete.field, outcome }] } = renderScenario(complete, chance);
    return {
      tasks: simulation?.definition.outline?.tasks ?? [],
      fields: Object.fromEntries(fields.map((field) => [field.name, field.outcome])),
    };
  });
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

export interface SharingOptions {
  /** Secrets to leave in, by the labels that a link's `withheld` field lists. */
  include?: string[];
}

async function withheld(scenario: Scenario, { include }: SharingOptions): Promise<FullScenario> {
  const complete = completeScenario(scenario);
  checkDepth(complete);
  const result = await run(complete, renderScenario);
  return shareable(complete, result instanceof InvalidInputs ? noReads() : result.reads, include).scenario;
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
  const [{ writeReport }, shared] = await Promise.all([import('./exchange/report'), withheld(scenario, options)]);
  const [chance, link] = [freshChance(), await linkTo(shared, base)];
  return whenLoaded(() => writeReport(shared, chance, link));
}

/** A DAG file and the commands that render it in real Airflow, with placeholders for secrets. Rejects as `render` does. */
export async function toReproduction(scenario: Scenario, options: SharingOptions = {}): Promise<Reproduction> {
  const { writeReproduction } = await import('./exchange/reproduction');
  return strictly(await withheld(scenario, options), writeReproduction);
}

/** The scenario with the variables or connections of an Airflow file added. Rejects with an `ImportError`. */
export async function importMocks(
  scenario: Scenario,
  file: MockFile,
): Promise<{ scenario: Scenario; notes: string[] }> {
  const [importer, complete] = [await import('./exchange/import'), completeScenario(scenario)];
  const { changes, notes } = await whenLoaded(() => importer.importMocks(complete, file));
  return { scenario: { ...scenario, ...changes }, notes };
}
