import type { TaskSummary } from './airflow/load/outline';
import type { Outcome } from './airflow/outcome';
import { inspectRender, renderScenario } from './airflow/render';
import { latestIn, ONLY_2 } from './airflow/versions/releases';
import { combine, type CheckReport } from './assist/check/report';
import type { UpgradeReport } from './assist/check/upgrade';
import type { Place } from './airflow/place';
import { completeFolder, strictly } from './exchange/calls';
import type { MockFile } from './exchange/import';
import type { Reproduction } from './exchange/reproduction';
import { whenLoaded } from './python/on-demand';
import { patched } from './scenario/patch';
import { ScenarioError, type Scenario } from './scenario/scenario';
import { completeScenario } from './scenario/schema';

export type { Outcome, Raised, Rendered, Unsupported } from './airflow/outcome';
export type { AirflowVersion, AssetEvent, ConnectionFields, FullScenario, Scenario, XCom } from './scenario/scenario';
export type { CheckedFile, CheckedTask, CheckFinding, CheckReport } from './assist/check/report';
export type { UpgradedTask, UpgradeProblem, UpgradeReport } from './assist/check/upgrade';
export type { Verdict } from './assist/check/verdicts';
export type { MockFile, Place, Reproduction, TaskSummary };
export { ImportError } from './exchange/import/entries';
export { fromLink, toLink, toReport, toReproduction, type SharingOptions } from './exchange/sharing';
export { LinkError } from './scenario/link';
export { ScenarioError };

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
  return strictly(scenario, (complete, clockAndSeed) =>
    inspectRender(complete, clockAndSeed, ({ outcome, outline, fields = [{ name: complete.field, outcome }] }) => ({
      tasks: outline?.().tasks ?? [],
      fields: Object.fromEntries(fields.map((field) => [field.name, field.outcome])),
    })),
  );
}

export interface Diagnosis {
  /** A mistake fails or surely is not meant. A note is worth knowing for this template and run. */
  level: 'mistake' | 'note';
  /** A fixed name for the kind of hint, such as `unknown-name`. */
  kind: string;
  message: string;
  place?: Place;
  /** The first task that it bears on, in a DAG file whose scenario names none. */
  dagId?: string;
  taskId?: string;
  /** The scenario with this put right, where there is a way to. */
  fixed?: Scenario;
}

/** What is wrong or surprising in a scenario, mistakes first. Rejects as `render` does. */
export async function diagnose(scenario: Scenario): Promise<Diagnosis[]> {
  const { findHintsOfTasks } = await import('./assist/hints/every-task');
  return (await strictly(scenario, findHintsOfTasks)).map(({ fix, ...hint }) => ({
    ...hint,
    ...(fix && { fixed: patched(scenario, fix.changes) }),
  }));
}

/**
 * Renders every task of every DAG file among the scenario's `files`, and lists what is wrong. Mocks without a value
 * stand for themselves, unless `missingMocks` says otherwise. Rejects as `render` does.
 */
export async function check(scenario: Scenario): Promise<CheckReport> {
  const { checkFiles, dagScenariosOf } = await import('./assist/check/folder');
  return combine(await checkFiles(dagScenariosOf(completeFolder(scenario))));
}

/** What Airflow 3 does to the templates of DAG files that were written for Airflow 2. Takes what `check` does. */
export async function upgrade(scenario: Scenario): Promise<UpgradeReport> {
  const { dagScenariosOf, upgradeFiles } = await import('./assist/check/folder');
  return upgradeFiles(dagScenariosOf(completeFolder({ ...scenario, airflow: latestIn(ONLY_2) })));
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
