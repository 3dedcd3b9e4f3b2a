import { InvalidInputs } from '../../airflow/inputs';
import { currentClockAndSeed, type ClockAndSeed } from '../../airflow/render';
import { whenLoaded } from '../../python/on-demand';
import { DEFAULTS, hasDagFile, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { findDagFiles } from './dag-files';
import { checkFile, type FileCheck } from './file';
import { FOLDER_LIMITS } from './folder-files';
import { upgradeFile, type UpgradeReport } from './upgrade';

const limitError = (limit: number, what: string) =>
  new ScenarioError('files', `A folder can have at most ${limit.toLocaleString('en-US')} ${what}.`);

/** A scenario for each DAG file among the files, or for the one that the scenario names. */
export function dagScenariosOf(folder: FullScenario): FullScenario[] {
  const texts = Object.values(folder.files);
  if (texts.length > FOLDER_LIMITS.files) throw limitError(FOLDER_LIMITS.files, 'files');
  if (texts.reduce((size, text) => size + text.length, 0) > FOLDER_LIMITS.characters)
    throw limitError(FOLDER_LIMITS.characters, 'characters');
  const { dagId, taskId, field } = DEFAULTS;
  const scenario = { ...folder, dagId, taskId, field };
  if (hasDagFile(scenario)) return [scenario];
  const paths = findDagFiles(scenario);
  if (paths.length > FOLDER_LIMITS.dagFiles) throw limitError(FOLDER_LIMITS.dagFiles, 'DAG files');
  return paths.map((dagPath) => ({ ...scenario, dagPath }));
}

/** Does a job for each DAG file. A fault of our own costs only that file, for which `instead` answers. */
export async function forEachFile<T>(
  scenarios: FullScenario[],
  job: (scenario: FullScenario, clockAndSeed: ClockAndSeed) => T,
  instead: (file: { path: string; outcome: { unsupported: string } }) => T,
): Promise<T[]> {
  const clockAndSeed = currentClockAndSeed();
  const results: T[] = [];
  for (const scenario of scenarios) {
    try {
      results.push(await whenLoaded(() => job(scenario, clockAndSeed)));
    } catch (error) {
      if (error instanceof InvalidInputs) throw error.problems[0];
      const unsupported = `this file, on which the playground itself failed (${String(error)}); report that as a bug`;
      results.push(instead({ path: scenario.dagPath ?? '', outcome: { unsupported } }));
    }
  }
  return results;
}

export const checkFiles = (scenarios: FullScenario[]) =>
  forEachFile<FileCheck>(scenarios, checkFile, (file) => ({
    files: [file],
    tasks: [],
    findings: [],
    placeholders: [],
    filesRead: [file.path],
  }));

export async function upgradeFiles(scenarios: FullScenario[]): Promise<UpgradeReport> {
  const reports = await forEachFile<UpgradeReport>(scenarios, upgradeFile, (file) => ({ files: [file], tasks: [] }));
  return { files: reports.flatMap(({ files }) => files), tasks: reports.flatMap(({ tasks }) => tasks) };
}
