import type { BackfillRow } from '../../assist/runs';
import type { FullScenario } from '../../scenario/scenario';
import type { Problem } from '../worker/answer';
import { EngineWorker } from '../worker/client';

/** Batches grow or shrink towards this, so that progress shows and scrolling or a new preview soon gets its turn. */
const BATCH_MS = 60;
const FIRST_BATCH = 8;

/** Renders a range of runs in a worker of its own: all of them to count the failures, and rows for those in sight. */
export class Backfill {
  dates = $state.raw<string[]>([]);
  /** At the index of their date, with holes for those that have not been in sight. */
  rows = $state.raw<(BackfillRow | undefined)[]>([]);
  /** How many runs have been rendered, from the first on. */
  checked = $state(0);
  failures = $state(0);
  status = $state<'waiting' | 'running' | 'done' | 'cancelled'>('waiting');
  problem = $state.raw<Problem>();

  readonly #worker = new EngineWorker();
  #attempt = 0;
  /** Undefined while there is nothing to render. */
  #scenario?: FullScenario;
  /** These take the place of `rows` once there are any, so that the table does not flash with each edit. */
  #currentRows: (BackfillRow | undefined)[] = [];
  #inSight: [start: number, end: number] = [0, FIRST_BATCH];
  #batchSize = FIRST_BATCH;
  #isWorking = false;

  async start(scenario: FullScenario, from: string, to: string): Promise<void> {
    const attempt = ++this.#attempt;
    this.#scenario = undefined;
    const { result: dates = [], problem } = await this.#worker.ask('backfillDates', scenario, from, to);
    if (attempt !== this.#attempt) return;
    this.problem = problem;
    this.dates = dates;
    this.checked = this.failures = 0;
    this.status = dates.length > 0 ? 'running' : 'done';
    this.#scenario = scenario;
    this.#currentRows = [];
    this.#batchSize = FIRST_BATCH;
    await this.#work();
  }

  show(start: number, end: number): void {
    this.#inSight = [start, end];
    void this.#work();
  }

  cancel(): void {
    this.#attempt++;
    this.#worker.stop();
    this.status = 'cancelled';
  }

  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    while (this.#scenario && (await this.#doNextBatch(this.#scenario)));
    this.#isWorking = false;
  }

  /** Tells whether to go on. */
  async #doNextBatch(scenario: FullScenario): Promise<boolean> {
    const { dates } = this;
    const endOfSight = Math.min(this.#inSight[1], dates.length);
    let start = this.#inSight[0];
    while (this.#currentRows[start]) start++;
    const needsRows = start < endOfSight;
    if (!needsRows && this.status !== 'running') return false;
    if (!needsRows) start = this.checked;

    const batch = dates.slice(start, Math.min(start + this.#batchSize, needsRows ? endOfSight : Infinity));
    const before = dates[start - 1] ?? dates[1] ?? dates[0];
    const attempt = this.#attempt;
    const started = performance.now();
    const { result, breakdown } = needsRows
      ? await this.#worker.ask('backfillRows', scenario, batch, before, dates[start - 2])
      : await this.#worker.ask('countFailures', scenario, batch, before);
    if (attempt !== this.#attempt) return this.status !== 'cancelled';
    if (result === undefined) return this.#stopAt(breakdown);

    const fits = (batch.length * BATCH_MS) / (performance.now() - started);
    this.#batchSize = Math.ceil(Math.min(fits, this.#batchSize * 4));
    if (typeof result === 'number') this.#count(start, batch.length, result);
    else this.#keep(start, result);
    return true;
  }

  #keep(start: number, rows: BackfillRow[]): void {
    rows.forEach((row, index) => (this.#currentRows[start + index] = row));
    this.rows = this.#currentRows.slice();
    this.#count(start, rows.length, rows.filter(({ failure }) => failure).length);
  }

  #count(start: number, length: number, failures: number): void {
    if (start !== this.checked) return;
    this.checked += length;
    this.failures += failures;
    if (this.checked === this.dates.length) this.status = 'done';
  }

  #stopAt(breakdown?: string): false {
    this.problem = { field: 'template', problem: `The preview stopped at ${breakdown}.` };
    this.rows = this.#currentRows;
    this.status = 'done';
    this.#scenario = undefined;
    return false;
  }
}
