import type { FullScenario, Scenario } from '../../scenario/scenario';
import type { SecretNotes } from './secret-boxes';

/** What is kept with a scenario on this device, and never leaves it. */
export interface Notes extends SecretNotes {
  /** The DAG file that was closed last, with its chosen task. */
  closedDag?: Scenario;
}

export interface Work {
  scenario: FullScenario;
  notes: Notes;
}

export const noNotes = (): Notes => ({ kept: [], toFill: {} });
