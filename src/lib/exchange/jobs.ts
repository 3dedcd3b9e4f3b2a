import type { ClockAndSeed } from '../airflow/render';
import { onDemand } from '../python/on-demand';
import { ScenarioError, type FullScenario } from '../scenario/scenario';
import type { Reads } from '../scenario/reads';
import type { MockFile } from './import';
import { ImportError } from './import/entries';
import type { Choices } from './outgoing';

const importer = onDemand(() => import('./import'));
const outgoing = onDemand(() => import('./outgoing'));
const reports = onDemand(() => import('./report'));
const reproductions = onDemand(() => import('./reproduction'));

/** What a worker can be asked to import and write. Each loads when it is first needed. */
export const EXCHANGE_JOBS = {
  importMocks(scenario: FullScenario, _: ClockAndSeed, file: MockFile) {
    try {
      return importer().importMocks(scenario, file);
    } catch (error) {
      throw error instanceof ImportError ? new ScenarioError('scenario', error.message) : error;
    }
  },
  outgoingScenario: (scenario: FullScenario, _: ClockAndSeed, reads: Reads, choices: Choices) =>
    outgoing().outgoingScenario(scenario, reads, choices),
  outgoingVariables: (scenario: FullScenario, _: ClockAndSeed, choices: Choices) =>
    outgoing().outgoingVariables(scenario, choices),
  outgoingWhole: (scenario: FullScenario, _: ClockAndSeed, choices: Choices) =>
    outgoing().outgoingWhole(scenario, choices),
  addressScenario: (scenario: FullScenario, _: ClockAndSeed, reads: Reads, choices: Choices) =>
    outgoing().addressScenario(scenario, reads, choices),
  writeReport: (scenario: FullScenario, clockAndSeed: ClockAndSeed, link: string) =>
    reports().writeReport(scenario, clockAndSeed, link),
  writeReproduction: (scenario: FullScenario, clockAndSeed: ClockAndSeed) =>
    reproductions().writeReproduction(scenario, clockAndSeed),
};
