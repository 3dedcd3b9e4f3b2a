import {
  DAG_FILE,
  defaultScenario,
  hasDagFile,
  MACROS_FILE,
  type FullScenario,
  type Scenario,
} from '../../scenario/scenario';
import { pathsNaming, placeFiles, type LooseFile, type Placing } from './loose-files';

const MAX_FILE_SIZE = 5_000_000;
const MAX_FILES = 200;

export const looksLikeDag = (text: string) =>
  /^(from|import) airflow\b/m.test(text) && /\bDAG\(|^@(\w+\.)*(dag|asset)\b/m.test(text);
const looksLikeMacros = (name: string, text: string) =>
  name === MACROS_FILE || /^user_defined_(macros|filters)\b|\(AirflowPlugin\)/m.test(text);

function firstTask(): Scenario {
  const { taskId, dagId, operator, field } = defaultScenario();
  return { taskId, dagId, operator, field };
}

export const openingDagFile = (dagFile: string, { view }: FullScenario): Scenario => ({
  ...firstTask(),
  dagFile,
  view: { ...view, file: DAG_FILE },
});
export const closingDagFile = ({ view }: FullScenario): Scenario => ({
  ...firstTask(),
  dagFile: null,
  view: { ...view, file: undefined },
});

/** What brings a DAG file back as it is now. */
export const dagFileIn = ({ dagFile, taskId, dagId, operator, field }: FullScenario): Scenario => ({
  dagFile,
  taskId,
  dagId,
  operator,
  field,
});

async function read(file: File): Promise<string> {
  if (file.size > MAX_FILE_SIZE) throw new Error(`${file.name} is larger than ${MAX_FILE_SIZE / 1e6} MB.`);
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(`${file.name} could not be read. Is it a folder?`)));
  try {
    // Python drops a byte order mark, and Jinja keeps it.
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: !/\.py$/i.test(file.name) }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text, which is what Airflow reads.`);
  }
}

/** A folder's files stay in the folder's draft. */
export function withoutFolder(scenario: FullScenario): FullScenario {
  if (scenario.dagPath === null) return scenario;
  return { ...scenario, dagPath: null, files: {}, imported: { ...scenario.imported, files: [] } };
}

/** The texts that may name a file. Of a folder, only its open DAG file counts. */
function textsOf({ dagFile, dagPath, template, templateJson, files }: FullScenario, opened: LooseFile[]): string[] {
  const own = dagPath === null ? [dagFile, template, templateJson, ...Object.values(files)] : [files[dagPath]];
  return [...own, ...opened.map(({ text }) => text)].map((text) => `${text ?? ''}`);
}

function findDagAndMacros(opened: LooseFile[], scenario: FullScenario) {
  const texts = textsOf(scenario, opened);
  const python = opened.filter(({ name }) => /\.py$/i.test(name));
  // A file that another imports is a helper, even if it makes DAGs.
  const unimported = python.filter(({ name }) => pathsNaming(name, texts).length === 0);
  const [dag, otherDag] = unimported.filter(({ text }) => looksLikeDag(text));
  if (otherDag)
    throw new Error(`${dag.name} and ${otherDag.name} are both DAG files. Open one of them, or their folder.`);
  const macros = python.find((file) => file !== dag && looksLikeMacros(file.name, file.text));
  const hasDag = !!scenario.dagFile || scenario.dagPath !== null;
  return { dag: dag ?? (hasDag ? undefined : unimported.find((file) => file !== macros)), macros };
}

/** Gives a path for each of the files, or nothing if the user would rather not open them. */
export type AskForPaths = (files: Placing[]) => Promise<string[] | undefined>;

/** The changes that opening files makes, unless the user cancels. It rejects, with a message, if any cannot be read. */
export async function openFiles(
  chosen: File[],
  current: () => FullScenario,
  ask: AskForPaths,
): Promise<Scenario | undefined> {
  if (chosen.length > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files.`);
  const opened = await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await read(file) })));
  const { dag, macros } = findDagAndMacros(opened, current());
  const joined = () => (dag ? withoutFolder(current()) : current());

  const before = joined();
  // The DAG file may import the macros by the name that they came with.
  const keepsMacrosFile = macros?.name !== MACROS_FILE && (!!dag || hasDagFile(before));
  const loose = opened.filter((file) => file !== dag && (file !== macros || keepsMacrosFile));
  const placings = placeFiles(loose, textsOf(before, opened), Object.keys(before.files), before.dagPath);
  const paths = placings.every(({ isClear }) => isClear) ? placings.map(({ paths }) => paths[0]) : await ask(placings);
  if (!paths) return undefined;

  // Another tab may have edited the draft while the user chose.
  const scenario = joined();
  return {
    ...(dag
      ? openingDagFile(dag.text, scenario)
      : { view: { ...scenario.view, file: macros ? MACROS_FILE : paths[0] } }),
    ...(macros && { python: macros.text }),
    files: { ...scenario.files, ...Object.fromEntries(paths.map((path, index) => [path, loose[index].text])) },
    imported: { ...scenario.imported, files: [...new Set([...(scenario.imported.files ?? []), ...paths])] },
  };
}
