import { readInputs } from '../../airflow/inputs';
import { inspectRender, type Render, type ClockAndSeed } from '../../airflow/render';
import { failureText } from '../../assist/wording';
import { Failure } from '../../python/errors';
import { MACROS_FILE, ScenarioError, type FullScenario } from '../../scenario/scenario';
import { withLoggedRun } from '../../scenario/typed-run';
import { writeCommands } from './commands';
import { writeDagFile } from './dag-file';
import { dagFolderOf } from './dag-folder';
import { environmentSource } from './environment';
import { instanceNotes } from './instance';
import type { Rendering } from './render-command';
import { INTERFACES } from './versions';

/** A scenario as files for a real Airflow. */
export interface Reproduction {
  dagFileName: string;
  dagFile: string;
  /** A shell script, to run beside the DAG file. */
  commands: string;
  /** What real Airflow will not do as the playground did. */
  notes: string[];
}

function commandNotes(rendering: Rendering): string[] {
  const { differences } = INTERFACES[rendering.scenario.airflow];
  return differences
    .filter(({ affects }) => affects(rendering))
    .map(({ says }) => `The script may not give this output: Airflow's render command ${says}`);
}

function reproduce(scenario: FullScenario, render: Render): Reproduction {
  const { simulation, outcome, reads, fields, outline } = render;
  if (!simulation) throw new ScenarioError('scenario', `There is no run to reproduce. ${failureText(outcome)}`);
  const { dagId, field } = simulation.scenario;
  const fileNotes: string[] = [];
  const folder = dagFolderOf(scenario, dagId, fileNotes);
  const failing = fields?.find((other) => other.name !== field && 'error' in other.outcome);
  const failsToLoad =
    'error' in outcome && (folder.dagFile === null ? outcome.place?.file === MACROS_FILE && !outcome.line : !outline);
  const notes = [
    failsToLoad &&
      "The script may not give this error: for a file that does not load, Airflow's render command says that it cannot find the DAG.",
    ...commandNotes({ scenario, reads, outcome }),
    ...instanceNotes(render),
    'unsupported' in outcome && `The playground has no output to compare with. ${failureText(outcome)}`,
    failing && `Airflow renders every field before it prints one, so the error in ${failing.name} stops the script.`,
    (reads.clock || reads.seed !== undefined) && 'Real Airflow reads the real clock and draws its own random numbers.',
    reads.partitions.size > 0 && 'The commands do not make Hive tables: macros.hive asks a real metastore.',
    (scenario.python || folder.dagFile) && 'Airflow runs this Python for real. Read it first if someone else wrote it.',
    fields?.some(({ name, isTemplate }) => name === field && !isTemplate) &&
      `Airflow prints only template fields, and ${field} is not one.`,
    folder.dagFile !== null &&
      Object.keys(scenario.extraTemplateFields).length > 0 &&
      `The output needs a release of ${Object.keys(scenario.extraTemplateFields).join(' and ')} with the template fields that you added.`,
    ...fileNotes,
  ].filter((note): note is string => !!note);
  const environment = environmentSource(scenario, reads, notes);
  // The template may have changed its params, so the inputs are read afresh.
  const dagFile =
    folder.dagFile ?? writeDagFile(scenario, readInputs(scenario, simulation.profile), environment, notes);
  return {
    dagFileName: folder.dagFileName,
    dagFile,
    commands: writeCommands(simulation, folder, environment, notes),
    notes,
  };
}

/** The scenario's secrets must already be withheld. */
export function writeReproduction(given: FullScenario, clockAndSeed: ClockAndSeed): Reproduction {
  const scenario = withLoggedRun(given);
  try {
    return inspectRender(scenario, clockAndSeed, (render) => reproduce(scenario, render));
  } catch (error) {
    throw error instanceof Failure
      ? new ScenarioError('scenario', `It cannot be written without ${error.message}.`)
      : error;
  }
}
