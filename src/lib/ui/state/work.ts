import type { FullScenario, Scenario } from '../../scenario/scenario';
import type { SecretNotes } from './secret-boxes';

/** What is kept with a scenario on this device, and never leaves it. */
export interface Notes extends SecretNotes {
  /** The DAG file that was closed last, with its chosen task. */
  closedDag?: Scenario;
  folder?: {
    name: string;
    /** What was put before each path, so that the files can import the folder by its name. */
    prefix: string;
    /** The text that each file had before its first edit, or null for one that was added. */
    originals: Record<string, string | null>;
  };
  /** The logical date that is shown in place of the chosen one, for a task whose DAG had ended by then. */
  lastRun?: { shown: string; chosen: string | null };
}

export interface Work {
  scenario: FullScenario;
  notes: Notes;
}

export const noNotes = (): Notes => ({ kept: [], toFill: {} });
