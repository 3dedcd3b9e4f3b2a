import type { FileUpgrade } from '../../assist/check/upgrade';
import type { FullScenario } from '../../scenario/scenario';
import { refusalOf } from '../share/replies';
import { EngineWorker } from '../worker/client';
import { withDagFile } from './file-results';

/** A job here renders every task of a file, or unpacks a zip. */
const PATIENCE_SECONDS = 60;

let spare: EngineWorker | undefined;

/** The worker that opened a folder has its files and the engine already, so it goes on to check it. */
export function handOver(worker: EngineWorker): void {
  spare?.stop();
  spare = worker;
}

/** Starts the next folder's worker on a scenario, so that it has its code by the time that it is needed. */
export function warmUpWith(scenario: FullScenario): void {
  if (spare) return;
  spare = new EngineWorker(PATIENCE_SECONDS);
  void spare.ask('loadsDags', scenario);
}

export function folderWorker(): EngineWorker {
  const worker = spare ?? new EngineWorker(PATIENCE_SECONDS);
  spare = undefined;
  return worker;
}

/** Whatever stops the worker costs only this file. */
export async function upgradeOf(folder: FullScenario, path: string, worker: EngineWorker): Promise<FileUpgrade> {
  const reply = await worker.ask('foreseeUpgrade', withDagFile(folder, path));
  if (reply.result) return reply.result;
  const outcome = { unsupported: reply.breakdown ?? `this file (${refusalOf(reply)}); make any edit to try again` };
  return { files: [{ path, outcome }], tasks: [], filesRead: [path] };
}
