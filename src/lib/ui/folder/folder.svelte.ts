import { combine, type CheckFinding } from '../../assist/check/report';
import type { FileUpgrade } from '../../assist/check/upgrade';
import { UPGRADE_FROM } from '../../assist/check/verdicts';
import type { FullScenario } from '../../scenario/scenario';
import { refusalOf } from '../share/replies';
import { PAUSE_MS } from '../state/assistance.svelte';
import { changesBetween, FileResults, withDagFile } from './file-results';
import { folderWorker, upgradeOf } from './folder-worker';
import type { MarkedFile } from './jobs';

/** Results are put on screen in batches, so that thousands of them cost few updates. */
const SHOW_EVERY_MS = 150;

/** Only these decide which files are DAG files. */
const MAY_LIST = /\.py$|\.airflowignore$/;

export interface Shown<Result> {
  results: ReadonlyMap<string, Result>;
  due: ReadonlySet<string>;
}

/** A finding, with the DAG file in whose check it was made. */
export type FolderFinding = CheckFinding & { dagPath: string };

const shown = <Result>({ results, due }: Shown<Result>): Shown<Result> => ({
  results: new Map(results),
  due: new Set(due),
});

/** Checks each DAG file of the scenario on screen, and foresees its upgrade, in a worker of its own. */
export class Folder {
  /** The scenario that the results are about, with no task chosen. */
  scenario = $state.raw<FullScenario>();
  paths = $state.raw<string[]>([]);
  checks = $state.raw<Shown<MarkedFile>>(new FileResults());
  upgrades = $state.raw<Shown<FileUpgrade>>(new FileResults());
  /** Why nothing can be checked, such as a mock that cannot be read. */
  problem = $state<string>();
  isListed = $state(false);
  isUpgradeWanted = $state(false);

  readonly findings = $derived.by(() => {
    const reports = this.paths.map((dagPath) => {
      const findings = this.checks.results.get(dagPath)?.findings ?? [];
      return { files: [], tasks: [], placeholders: [], findings: findings.map((finding) => ({ ...finding, dagPath })) };
    });
    return combine(reports).findings as FolderFinding[];
  });

  readonly #checks = new FileResults<MarkedFile>();
  readonly #upgrades = new FileResults<FileUpgrade>();
  readonly #worker = folderWorker();
  #chosenPath = '';
  #isListDue = true;
  #isWorking = false;
  #isClosed = false;
  #pause?: ReturnType<typeof setTimeout>;
  #showing?: ReturnType<typeof setTimeout>;

  /** The chosen file is checked first. */
  follow(scenario: FullScenario, chosenPath: string): void {
    const changes = this.scenario ? changesBetween(this.scenario, scenario) : 'all';
    this.#chosenPath = chosenPath;
    if (changes !== 'all' && changes.size === 0) return;
    this.scenario = scenario;
    this.isUpgradeWanted ||= scenario.airflow === UPGRADE_FROM;
    this.#isListDue ||= changes === 'all' || [...changes].some((path) => MAY_LIST.test(path));
    this.#checks.outdate(changes);
    this.#upgrades.outdate(changes);
    this.#showSoon();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(
      () => {
        this.#pause = undefined;
        void this.#work();
      },
      this.isListed ? PAUSE_MS : 0,
    );
  }

  wantUpgrade(): void {
    this.isUpgradeWanted = true;
    void this.#work();
  }

  /** Whether a file's upgrade is that of its text as it is this very moment, as a fix needs. */
  isUpgradeCurrent(path: string): boolean {
    return !this.#upgrades.due.has(path);
  }

  close(): void {
    this.#isClosed = true;
    this.#worker.stop();
  }

  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    this.problem = undefined;
    while (!this.#isClosed && this.#pause === undefined && (await this.#doNextJob())) this.#showSoon();
    this.#isWorking = false;
    this.#show();
  }

  /** Tells whether to go on. */
  async #doNextJob(): Promise<boolean> {
    const scenario = this.scenario!;
    if (this.#isListDue) return this.#list(scenario);
    const toCheck = this.#checks.next(this.#chosenPath);
    if (toCheck !== undefined) return this.#check(scenario, toCheck);
    const toUpgrade = this.isUpgradeWanted ? this.#upgrades.next(this.#chosenPath) : undefined;
    if (toUpgrade === undefined) return false;
    const upgrade = await upgradeOf(scenario, toUpgrade, this.#worker);
    this.#upgrades.receive(toUpgrade, upgrade, changesBetween(scenario, this.scenario!));
    return true;
  }

  async #list(scenario: FullScenario): Promise<boolean> {
    this.#isListDue = false;
    const reply = await this.#worker.ask('listDagFiles', scenario);
    if (!reply.result) {
      this.#isListDue = true;
      return this.#stopAt(scenario, refusalOf(reply));
    }
    this.paths = reply.result;
    this.isListed = true;
    this.#checks.setPaths(reply.result);
    this.#upgrades.setPaths(reply.result);
    this.#show();
    return true;
  }

  async #check(scenario: FullScenario, path: string): Promise<boolean> {
    const reply = await this.#worker.ask('markFile', withDagFile(scenario, path));
    if (!reply.result && !reply.breakdown) return this.#stopAt(scenario, refusalOf(reply));
    const stopped = { unsupported: reply.breakdown! };
    const check = reply.result ?? { outcome: stopped, tasks: [], findings: [], placeholders: [], filesRead: [path] };
    this.#checks.receive(path, check, changesBetween(scenario, this.scenario!));
    return true;
  }

  /** A later edit may have mended the problem already, and then the work goes on. */
  #stopAt(scenario: FullScenario, problem: string): boolean {
    if (scenario === this.scenario) this.problem = problem;
    return scenario !== this.scenario;
  }

  #showSoon(): void {
    this.#showing ??= setTimeout(() => this.#show(), SHOW_EVERY_MS);
  }

  #show(): void {
    clearTimeout(this.#showing);
    this.#showing = undefined;
    this.checks = shown(this.#checks);
    this.upgrades = shown(this.#upgrades);
  }
}
