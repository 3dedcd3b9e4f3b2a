import type { BackfillRow } from '../../assist/runs';
import type { FullScenario } from '../../scenario/scenario';
import type { Problem } from '../worker/answer';
import { EngineWorker } from '../worker/client';

/** Batches grow or shrink towards this, so that progress shows and a new preview soon gets its turn. */
const BATCH_MS = 100;

/** Renders a range of runs in a worker of its own. */
export class Backfill {
  rows = $state.raw<BackfillRow[]>([]);
  total = $state(0);
  status = $state<'waiting' | 'running' | 'done' | 'cancelled'>('waiting');
  problem = $state.raw<Problem>();

  readonly #worker = new EngineWorker();
  #attempt = 0;

  async start(scenario: FullScenario, from: string, to: string): Promise<void> {
    const attempt = ++this.#attempt;
    const { result: dates = [], problem } = await this.#worker.ask('backfillDates', scenario, from, to);
    if (attempt !== this.#attempt) return;
    [this.problem, this.total, this.status] = [problem, dates.length, 'running'];
    let rows: BackfillRow[] = [];
    for (let size = 8; rows.length < dates.length;) {
      const [done, started] = [rows.length, performance.now()];
      const { result, breakdown } = await this.#worker.ask(
        'backfillRows',
        scenario,
        dates.slice(done, done + size),
        dates[done - 1] ?? dates[1] ?? dates[0],
        dates[done - 2],
      );
      if (attempt !== this.#attempt) return;
      if (!result) {
        this.problem = { field: 'template', problem: `The preview stopped at ${breakdown}.` };
        break;
      }
      this.rows = rows = rows.concat(result);
      size = Math.ceil(size * Math.min(BATCH_MS / (performance.now() - started), 4));
    }
    [this.rows, this.status] = [rows, 'done'];
  }

  cancel(): void {
    this.#attempt++;
    this.#worker.stop();
    this.status = 'cancelled';
  }
}
