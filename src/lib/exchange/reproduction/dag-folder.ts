import type { FullScenario } from '../../scenario/scenario';

/** What goes into Airflow's `dags` folder. */
export interface DagFolder {
  /** The name under which the DAG file is downloaded. */
  dagFileName: string;
  /** Where the DAG file goes, which `__file__` and relative imports depend on. */
  dagPath: string;
  /** The user's own DAG file, if there is one. */
  dagFile: string | null;
  /** The other files, by their paths in the folder. */
  files: Map<string, string>;
}

const partsOf = (path: string) => path.split('/').filter((part) => part !== '' && part !== '.');

// eslint-disable-next-line no-control-regex -- No file name has them.
const isSafe = (parts: string[]) => parts.length > 0 && parts.every((part) => part !== '..' && !/[\0-\x1f]/.test(part));

/** Lays out the scenario's files, from the `dags` folder that holds its DAG if there is one. It adds to `notes`. */
export function dagFolderOf(scenario: FullScenario, dagId: string, notes: string[]): DagFolder {
  // The ending keeps the file from hiding a module, such as `airflow` or `json`.
  const dagFileName = `${dagId.replace(/\W/g, '_').slice(0, 80).replace(/_dag$/, '')}_dag.py`;
  const given = partsOf(scenario.dagPath ?? '');
  const root = given.slice(0, given.lastIndexOf('dags') + 1);
  const dagPath = isSafe(given) ? given.slice(root.length).join('/') : dagFileName;
  const folder: DagFolder = { dagFileName, dagPath, dagFile: scenario.dagFile, files: new Map() };
  for (const [typed, text] of Object.entries(scenario.files)) {
    const parts = partsOf(typed);
    const path = parts.slice(root.length).join('/');
    const isInside = isSafe(parts) && root.every((part, index) => parts[index] === part);
    if (scenario.dagPath !== null && parts.join('/') === given.join('/')) folder.dagFile = text;
    else if (isInside && path && !`${path}/`.startsWith(`${dagPath}/`)) folder.files.set(path, text);
    else notes.push(`The commands leave out the file ${typed}, which cannot lie in the DAG's folder under that name.`);
  }
  return folder;
}
