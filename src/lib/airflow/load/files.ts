import { PyError } from '../../python/errors';
import { FileSystem, type FileAccess } from '../../python/files/file-system';
import { fileTreeOf, type FileTree, type TextFile } from '../../python/files/file-tree';
import { join, namesIn, pathWithin, split } from '../../python/files/path-text';
import type { Host } from '../../python/interpreter/host';
import { loadModule } from '../../python/interpreter/importer';
import { UserModule } from '../../python/interpreter/module';
import { session, startSession, type Session } from '../../python/interpreter/session';
import { oncePer } from '../../python/once-per';
import type { Value } from '../../python/value';
import { hasDagFile, DAG_FILE, MACROS_FILE, own, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { InvalidInputs } from '../inputs';
import { installation } from '../installation';
import { airflowModule } from './airflow-modules';
import { jinjaModule } from './jinja-module';
import { cloud } from './rules/on-demand';
import { callUnknown } from './unknown-operators';

const HOME_VARIABLE = 'AIRFLOW_HOME';
const IMPORTED_FOLDERS = new Set(['dags', 'plugins']);

/** No file's name holds this character, so it can join several. */
const SEPARATOR = '\0';

/** Those under `tests` have packages of the same names as the real ones. */
const importedFolders = oncePer(({ folders }: FileTree) =>
  [...folders.keys()]
    .filter((key) => IMPORTED_FOLDERS.has(split(key)[1]) && !/(^|\/)tests?\//.test(key))
    .sort()
    .join(SEPARATOR),
);

/** The files in any `plugins` folder that may give templates macros. Others change nothing that is rendered. */
const pluginFiles = oncePer(({ files }: FileTree) =>
  [...files]
    .filter(([key]) => key.endsWith('.py') && namesIn(key).includes('plugins'))
    .filter(([, { text }]) => text.includes('AirflowPlugin') && /\bmacros\b/.test(text))
    .map(([key]) => key)
    .sort()
    .join(SEPARATOR),
);

type Answer = (tree: FileTree) => string | boolean | undefined;

/** What decides the code that runs first, where the files are, and what `os.environ` holds. */
const sourcesOf = ({ dagFile, dagPath, python, environment }: FullScenario) => [
  dagFile,
  dagPath,
  python,
  JSON.stringify(environment),
];

/** The worker that a scenario describes. It remembers what loading asked about the files. */
class Worker implements Host, FileAccess {
  readonly callUnknown = callUnknown;
  readonly #fileSystem: FileSystem;
  readonly #asked = new Map<string, { answer: Answer; given: ReturnType<Answer> }>();
  readonly #sources: unknown[];
  readonly #files: FullScenario['files'];

  constructor(scenario: FullScenario) {
    this.#sources = sourcesOf(scenario);
    this.#files = scenario.files;
    const home = own(scenario.environment, HOME_VARIABLE);
    if (home !== undefined) this.noteVariable(HOME_VARIABLE);
    this.#fileSystem = new FileSystem(this, scenario.dagPath, home);
  }

  fileSystem(): FileSystem {
    return this.#fileSystem;
  }

  findModule(path: string): Value | undefined {
    if (/^airflow(\.|$)/.test(path)) return airflowModule(path);
    if (/^kubernetes(\.|$)/.test(path)) return cloud().kubernetesModule(path);
    return /^jinja2(\.(runtime|utils))?$/.test(path) ? jinjaModule(path) : undefined;
  }

  /** Airflow's own three folders come first, in its order. */
  importRoots(): string[] {
    const files = this.#fileSystem;
    const ofHome = ['dags', 'config', 'plugins'].map((name) => join(files.home, name));
    const others = this.#keys('import roots', importedFolders).map((key) => files.pathOf(key));
    return [...new Set([...ofHome, files.pathOf(''), files.home, ...others])];
  }

  /** Those of the home's `plugins`, or else of the nearest above it, as in a project with `src/dags` and `plugins`. */
  plugins(): string[] {
    const files = this.#fileSystem;
    const paths = this.#keys('plugins', pluginFiles).map((key) => files.pathOf(key));
    const pathsIn = (folder: string) => paths.filter((path) => pathWithin(join(folder, 'plugins'), path) !== undefined);
    const outsideDags = files.enclosingFolders.filter(
      (folder) => pathWithin(join(files.home, 'dags'), folder) === undefined,
    );
    return [files.home, ...outsideDags].map(pathsIn).find(({ length }) => length > 0) ?? [];
  }

  #keys(question: string, answer: (tree: FileTree) => string): string[] {
    return this.ask(question, answer).split(SEPARATOR).filter(Boolean);
  }

  /** Airflow has a home whether or not the variable is set, and DAGs that ask for it mean that folder. */
  environment(): [string, string][] {
    return Object.entries({ [HOME_VARIABLE]: this.#fileSystem.home, ...installation().scenario.environment });
  }

  noteVariable(name: string): void {
    installation().environmentVariable(name);
  }

  ask<T extends ReturnType<Answer>>(question: string, answer: (tree: FileTree) => T): T {
    const given = answer(fileTreeOf(installation().scenario.files));
    if (session().isLoading) this.#asked.set(question, { answer, given });
    return given;
  }

  noteRead(name: string): void {
    installation().reads.files.add(name);
  }

  wouldLoadTheSame(scenario: FullScenario): boolean {
    if (sourcesOf(scenario).some((source, index) => source !== this.#sources[index])) return false;
    if (scenario.files === this.#files) return true;
    const tree = fileTreeOf(scenario.files);
    return [...this.#asked.values()].every(({ answer, given }) => answer(tree) === given);
  }
}

/** Whether every path that a session read, listed or found missing while it loaded is the same in a scenario. */
export const readsTheSameFiles = ({ host }: Session, scenario: FullScenario): boolean =>
  host instanceof Worker && host.wouldLoadTheSame(scenario);

/** Airflow logs the error of a plugin, and goes on without it. */
function runPlugins(worker: Worker): void {
  for (const path of worker.plugins()) {
    const name = split(path)[1].replace(/\.py$/, '');
    unlessPythonRaises(() => new UserModule(name, { path, file: worker.fileSystem().find(path) }).run());
  }
}

function unlessPythonRaises(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
  }
}

function mainFile({ dagPath, dagFile, python }: FullScenario, files: FileSystem): TextFile {
  if (dagPath === null)
    return dagFile === null ? { name: MACROS_FILE, text: python } : { name: DAG_FILE, text: dagFile };
  const file = files.find(files.dagFile);
  if (!file) throw new InvalidInputs([new ScenarioError('dagPath', `None of the files is called ${dagPath}.`)]);
  return file;
}

/** Starts a session, and runs the scenario's DAG file in it, or else its `macros.py`. */
export function runPythonFiles(scenario: FullScenario): UserModule {
  const worker = new Worker(scenario);
  const files = worker.fileSystem();
  const started = startSession(worker);
  const file = mainFile(scenario, files);
  runPlugins(worker);
  if (scenario.python && hasDagFile(scenario)) {
    const path = join(files.home, 'dags', MACROS_FILE);
    loadModule('macros', { path, file: { name: MACROS_FILE, text: scenario.python } });
  }
  const module = new UserModule('dag_file', { path: files.dagFile, file });
  module.run();
  started.finishLoading();
  return module;
}
