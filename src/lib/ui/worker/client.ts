import type { FullScenario } from '../../scenario/scenario';
import { noReads } from '../../scenario/shareable';
import type { Answer } from './answer';

/** The engine's own limits end a runaway template sooner. This is for whatever they miss. */
const PATIENCE_SECONDS = 15;

/** Renders in a worker, one scenario at a time, and skips those that a newer one has overtaken. */
export class EngineClient {
  #worker?: Worker;
  #running?: FullScenario;
  #waiting?: FullScenario;
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(private readonly onAnswer: (answer: Answer, scenario: FullScenario) => void) {
    this.#start();
  }

  request(scenario: FullScenario): void {
    if (this.#running) {
      this.#waiting = scenario;
      return;
    }
    this.#running = scenario;
    this.#deadline = setTimeout(
      () => this.#abandon(`a render that takes more than ${PATIENCE_SECONDS} seconds`),
      PATIENCE_SECONDS * 1000,
    );
    (this.#worker ?? this.#start()).postMessage(scenario);
  }

  stop(): void {
    clearTimeout(this.#deadline);
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = ({ message }) =>
      this.#abandon(
        `this render, because the engine stopped (${message ?? 'it could not be loaded'}); any edit tries again`,
      );
    return (this.#worker = worker);
  }

  #abandon(unsupported: string): void {
    this.stop();
    this.#finish({ outcome: { unsupported }, problems: [], reads: noReads() });
  }

  #finish(answer: Answer): void {
    const [scenario, next] = [this.#running, this.#waiting];
    clearTimeout(this.#deadline);
    this.#running = this.#waiting = undefined;
    if (next) this.request(next);
    if (scenario) this.onAnswer(answer, scenario);
  }
}
