import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { dagScenariosOf } from '../lib/assist/check/folder';
import { packagePrefix } from '../lib/assist/check/folder-files';
import { completeFolder } from '../lib/exchange/calls';
import { importMocks, ImportError } from '../lib/index';
import type { AirflowVersion, FullScenario, Importable, Scenario } from '../lib/scenario/scenario';
import { CommandError } from './errors';
import { readFolder } from './read-folder';
import { oneLine } from './terminal';

/** The options that every command on a folder has. */
export interface FolderOptions {
  airflow: AirflowVersion;
  date?: string;
  variables?: string;
  connections?: string;
  environment?: string;
}

/** A folder that was read, and what of it the user asked about. */
export interface Target {
  folder: FullScenario;
  /** A scenario for each of its DAG files. */
  dagFiles: FullScenario[];
  /** Where files were named: those that an outcome must rest on to be reported. */
  namedFiles?: Set<string>;
  /** A path of the scenario as reports show it. */
  shown(path: string): string;
  /** The same from the working directory. */
  fromHere(path: string): string;
}

const withSlashes = (path: string) => path.split(sep).join('/');

/** The folder whose files a single file may import: Airflow's home if it is in `dags`, and else its own. */
function folderAround(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
    if (basename(folder) === 'dags') return dirname(folder);
  return dirname(file);
}

/** The folders to read, each with the files in it that were named, or none if it was named itself. */
function foldersOf(paths: string[]): Map<string, string[] | undefined> {
  const folders = new Map<string, string[] | undefined>();
  for (const given of paths) {
    const stats = statSync(given, { throwIfNoEntry: false });
    if (!stats) throw new CommandError(`There is no file or folder ${given}.`);
    const path = resolve(given);
    const folder = stats.isDirectory() ? path : folderAround(path);
    const isWhole = stats.isDirectory() || (folders.has(folder) && !folders.get(folder));
    folders.set(folder, isWhole ? undefined : [...(folders.get(folder) ?? []), withSlashes(relative(folder, path))]);
  }
  return folders;
}

const MOCK_OPTIONS: Importable[] = ['variables', 'connections', 'environment'];

async function withMocks(folder: Scenario, options: FolderOptions): Promise<Scenario> {
  let scenario = folder;
  for (const kind of MOCK_OPTIONS) {
    const name = options[kind];
    if (name === undefined) continue;
    try {
      const imported = await importMocks(scenario, { kind, name, content: readFileSync(name) });
      for (const note of imported.notes) console.error(oneLine(`${name}: ${note}`));
      scenario = imported.scenario;
    } catch (error) {
      throw error instanceof ImportError ? new CommandError(`${name}: ${error.message}`) : error;
    }
  }
  return scenario;
}

async function readTarget(
  root: string,
  named: string[] | undefined,
  isOnly: boolean,
  options: FolderOptions,
): Promise<Target> {
  const { files: onDisk, notes } = readFolder(root);
  for (const note of notes) console.error(oneLine(note));
  const prefix = packagePrefix(basename(root), onDisk);
  const files = Object.fromEntries(Object.entries(onDisk).map(([path, text]) => [prefix + path, text]));
  const folder = completeFolder(
    await withMocks({ files, airflow: options.airflow, logicalDate: options.date }, options),
  );
  const namedFiles = named && new Set(named.map((path) => prefix + path));
  const fromHere = (path: string) => withSlashes(relative('.', join(root, path.slice(prefix.length))));
  return {
    folder,
    dagFiles: dagScenariosOf(folder),
    namedFiles,
    shown: isOnly && !named ? (path) => path.slice(prefix.length) : fromHere,
    fromHere,
  };
}

export async function readTargets(paths: string[], options: FolderOptions): Promise<Target[]> {
  const folders = foldersOf(paths);
  const targets = [];
  for (const [root, named] of folders) targets.push(await readTarget(root, named, folders.size === 1, options));
  if (targets.every(({ dagFiles, namedFiles }) => dagFiles.length === 0 && !namedFiles))
    throw new CommandError(`No DAG file was found in ${paths.map((path) => resolve(path)).join(', ')}.`);
  return targets;
}

/** The DAG files that were named, or all if a folder was. */
export const namedDagFiles = ({ dagFiles, namedFiles }: Target) =>
  dagFiles.filter(({ dagPath }) => namedFiles?.has(dagPath!) ?? true);
