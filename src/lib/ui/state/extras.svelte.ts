/** A part of the page that is fetched when it is needed. */
class Lazy<Module> {
  loaded = $state.raw<Module>();
  hasFailed = $state(false);

  constructor(private readonly fetch: () => Promise<Module>) {}

  async load(): Promise<void> {
    try {
      this.loaded ??= await this.fetch();
    } finally {
      this.hasFailed = !this.loaded;
    }
  }
}

/** What can wait until there is output to look at. */
export const extras = new Lazy(() => import('../extras'));
/** The controls of the run and the mocks. They are small, and so arrive first. */
export const sideControls = new Lazy(() => import('../side-controls'));
/** The bars for operators, Python and files, which also wait for the first output. */
export const sourceTools = new Lazy(() => import('../task/source-tools'));
/** The lists, problems and upgrade of a folder or DAG file. */
export const folderTools = new Lazy(() => import('../folder'));
/** The output of a task with several fields. */
export const taskOutput = new Lazy(() => import('../task/TaskOutput.svelte'));
