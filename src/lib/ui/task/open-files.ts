import { DAG_FILE, defaultScenario, MACROS_FILE, type FullScenario, type Scenario } from '../../scenario/scenario';
import { pathsNaming, placeFile } from './loose-files';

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

/** The changes that opening files makes. It rejects, with a message for the user, if any cannot be read. */
export async function openFiles(chosen: File[], current: () => FullScenario): Promise<Scenario> {
  if (chosen.length > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files.`);
  const twin = chosen.find(({ name }, index) => chosen.findIndex((other) => other.name === name) < index);
  if (twin) throw new Error(`Two of these are called ${twin.name}. Open their folder, which keeps the paths.`);
  const opened = await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await read(file) })));
  const scenario = current();
  const python = opened.filter(({ name }) => /\.py$/i.test(name));
  const texts = [scenario.dagFile, scenario.template, scenario.templateJson, ...opened.map(({ text }) => text)].map(
    (text) => `${text ?? ''}`,
  );
  // A file that another imports is a helper, even if it makes DAGs.
  const dags = python.filter(({ name, text }) => looksLikeDag(text) && pathsNaming(name, texts).length === 0);
  if (dags.length > 1)
    throw new Error(`Open one DAG file at a time: ${dags[0].name} and ${dags[1].name} both are one.`);
  const macros = python.find((file) => file !== dags[0] && looksLikeMacros(file.name, file.text));
  const dag =
    dags[0] ??
    (scenario.dagFile
      ? undefined
      : python.find((file) => file !== macros && pathsNaming(file.name, texts).length === 0));

  const added = opened
    // The DAG file may import the macros by the name that they came with.
    .filter((file) => file !== dag && (file !== macros || (file.name !== MACROS_FILE && !!(dag ?? scenario.dagFile))))
    .map(({ name, text }) => [placeFile(name, texts, Object.keys(scenario.files)), text]);
  const changes = dag
    ? openingDagFile(dag.text, scenario)
    : { view: { ...scenario.view, file: macros ? MACROS_FILE : added[0]?.[0] } };
  return {
    ...changes,
    ...(macros && { python: macros.text }),
    files: { ...scenario.files, ...Object.fromEntries(added) },
    imported: {
      ...scenario.imported,
      files: [...new Set([...(scenario.imported.files ?? []), ...added.map(([path]) => path)])],
    },
  };
}
