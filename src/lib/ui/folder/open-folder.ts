import { AIRFLOW_VERSIONS, defaultScenario, type AirflowVersion, type FullScenario } from '../../scenario/scenario';
import { refusalOf } from '../share/replies';
import { folderTools } from '../state/extras.svelte';
import type { Playground } from '../state/playground.svelte';
import { DAG_STARTER } from '../task/starters';
import type { EngineWorker, Reply } from '../worker/client';
import { refusal, type ReadFolder } from './entries';
import { folderWorker, handOver, warmUpWith } from './folder-worker';
import { droppedEntries, pickedEntries, readFolder } from './read-folder';

export type FolderSource = { zip: File } | { picked: File[] } | { dropped: FileSystemEntry[] };

/** So many DAG files, spread over the folder, are tried on each version. */
const SAMPLE_SIZE = 12;

function resultOf<Result>(reply: Reply<Result>): Result {
  if (reply.result === undefined) throw refusal(reply.problem?.problem ?? refusalOf(reply));
  return reply.result;
}

const NOTES_SHOWN = 3;

function summaryOf(notes: string[]): string {
  const more = notes.length > NOTES_SHOWN ? [`Of such files there are ${notes.length} in all.`] : [];
  return ['', ...notes.slice(0, NOTES_SHOWN), ...more].join(' ');
}

function spreadOver(paths: string[]): string[] {
  const size = Math.min(SAMPLE_SIZE, paths.length);
  return Array.from({ length: size }, (_, index) => paths[Math.floor((index * paths.length) / size)]);
}

/** The version that loads most of the files. Among equals it is the scenario's, or else the latest. */
async function bestVersion(scenario: FullScenario, paths: string[], worker: EngineWorker) {
  let best: { airflow: AirflowVersion; loaded: string[] } = { airflow: scenario.airflow, loaded: [] };
  for (const airflow of new Set([scenario.airflow, ...AIRFLOW_VERSIONS.toReversed()])) {
    const loaded: string[] = [];
    for (const [index, dagPath] of paths.entries()) {
      const canWin = loaded.length + paths.length - index > best.loaded.length;
      if (!canWin) break;
      if ((await worker.ask('loadsDags', { ...scenario, airflow, dagPath })).result) loaded.push(dagPath);
    }
    if (loaded.length > best.loaded.length) best = { airflow, loaded };
  }
  return best;
}

async function read(source: FolderSource, worker: EngineWorker, say: (status: string) => void): Promise<ReadFolder> {
  if ('zip' in source) return resultOf(await worker.ask('readZip', defaultScenario(), source.zip));
  const entries = 'picked' in source ? pickedEntries(source.picked) : await droppedEntries(source.dropped);
  return readFolder(entries, (done, total) => say(`Reading file ${done} of ${total}…`));
}

/** Loads what a folder needs, while the user picks one or its files are read. */
export function prepareToOpen(playground: Playground): void {
  const { airflow } = playground.scenario;
  const dagFile = DAG_STARTER[airflow];
  warmUpWith({ ...defaultScenario(), airflow, dagFile, missingMocks: 'placeholder' });
  playground.loadAheadFor(dagFile);
  folderTools.load().catch(console.warn);
}

/** Opens a folder as a draft of its own. It rejects with a `ScenarioError` that says why not. */
export async function openFolder(source: FolderSource, playground: Playground, say: (status: string) => void) {
  prepareToOpen(playground);
  const worker = folderWorker();
  try {
    const { name, prefix, files, notes } = await read(source, worker, say);
    say('Looking for DAG files…');
    const folder: FullScenario = {
      ...defaultScenario(),
      airflow: playground.scenario.airflow,
      files,
      missingMocks: 'placeholder',
    };
    const paths = resultOf(await worker.ask('listDagFiles', folder));
    if (paths.length === 0)
      throw refusal(
        `${name} has no DAG file, which to Airflow is a .py file that mentions both airflow and dag.${summaryOf(notes)}`,
      );
    say('Choosing the version of Airflow…');
    const { airflow, loaded } = await bestVersion(folder, spreadOver(paths), worker);
    const scenario = { ...folder, airflow, dagPath: loaded[0] ?? paths[0], imported: { files: Object.keys(files) } };
    const why =
      loaded.length > 0
        ? 'No other version loads more of the DAG files tried.'
        : 'No version loads the DAG files tried.';
    handOver(worker);
    playground.onNewDraft?.(`Opened ${name} as Airflow ${airflow}. ${why}${summaryOf(notes)}`, scenario, {
      folder: { name, prefix, originals: {} },
    });
  } catch (error) {
    worker.stop();
    throw error;
  }
}
