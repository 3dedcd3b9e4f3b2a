import type { FullScenario } from '../../scenario/scenario';
import type { Answer, Problem } from './answer';
import { fileChanges, type FileChanges } from './file-changes';
import type { JobArguments, JobName, JobResult } from './jobs';

export interface Job {
  name: JobName | 'answer';
  scenario: FullScenario;
  seed: number;
  args: unknown[];
}

/** A job as the worker gets it: without the files, but with how they differ from the last job's, if they do. */
export interface PostedJob extends Job {
  changes?: FileChanges;
}

/** A result, a field that cannot be read, why the worker was ended, or nothing for a job that was dropped. */
export interface Reply<Result = unknown> {
  result?: Result;
  problem?: Problem;
  breakdown?: string;
}

/** The engine's own limits end a runaway template sooner. This is for whatever they miss. */
const PATIENCE_SECONDS = 15;

// One seed for as long as the page is open, so that random values do not change with every keystroke.
const seed = Math.floor(Math.random() * 2 ** 31);

/** The one that the HTML has started, if it has and nothing has taken it; see `scripts/early-start.js`. */
function takeEarlyWorker(): Worker | undefined {
  const worker = window.earlyWorker;
  window.earlyWorker = undefined;
  return worker;
}

interface Request {
  job: Job;
  resolve(reply: Reply): void;
}

/** Does one job at a time in a worker. A job that is still waiting is dropped for a newer one of the same name. */
export class EngineWorker {
  #worker?: Worker;
  #running?: Request;
  readonly #waiting = new Map<Job['name'], Request>();
  #deadline?: ReturnType<typeof setTimeout>;
  /** Those that the worker has. */
  #files: FullScenario['files'] = {};

  constructor(private readonly patienceSeconds = PATIENCE_SECONDS) {}

  ask(name: 'answer', scenario: FullScenario): Promise<Reply<Answer>>;
  ask<Name extends JobName>(
    name: Name,
    scenario: FullScenario,
    ...args: JobArguments<Name>
  ): Promise<Reply<JobResult<Name>>>;
  ask(name: Job['name'], scenario: FullScenario, ...args: unknown[]): Promise<Reply> {
    return new Promise((resolve) => {
      this.#waiting.get(name)?.resolve({});
      this.#waiting.set(name, { job: { name, scenario, seed, args }, resolve });
      if (!this.#running) this.#next();
    });
  }

  start(): Worker {
    if (this.#worker) return this.#worker;
    const worker = takeEarlyWorker() ?? new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = ({ message }) =>
      this.#abandon(
        `this render, because the engine stopped (${message ?? 'it could not be loaded'}); make any edit to try again`,
      );
    return (this.#worker = worker);
  }

  /** Has the worker fetch the code and data that a link with these fields would need. */
  loadAhead(fields: Record<string, string>): void {
    this.start().postMessage(`#${new URLSearchParams(fields)}`);
  }

  /** Drops every job, the running one too. */
  stop(): void {
    for (const { resolve } of this.#waiting.values()) resolve({});
    this.#waiting.clear();
    this.#abandon();
  }

  #next(): void {
    [this.#running] = this.#waiting.values();
    if (!this.#running) return;
    this.#waiting.delete(this.#running.job.name);
    this.#deadline = setTimeout(
      () =>
        this.#abandon(
          `a render that takes more than ${this.patienceSeconds} seconds; check for an endless loop, or use less data`,
        ),
      this.patienceSeconds * 1000,
    );
    const { job } = this.#running;
    const { files } = job.scenario;
    const changes = files === this.#files ? undefined : fileChanges(this.#files, files);
    this.#files = files;
    this.start().postMessage({ ...job, scenario: { ...job.scenario, files: {} }, changes } satisfies PostedJob);
  }

  #abandon(breakdown?: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#files = {};
    this.#finish({ breakdown });
  }

  #finish(reply: Reply): void {
    clearTimeout(this.#deadline);
    this.#running?.resolve(reply);
    this.#next();
  }
}
