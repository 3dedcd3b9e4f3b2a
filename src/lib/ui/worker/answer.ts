import type { MissingMock } from '../../airflow/installation';
import type { Outline } from '../../airflow/load/outline';
import type { RenderedField } from '../../airflow/task/fields';
import { InvalidInputs } from '../../airflow/inputs';
import { parseExtra } from '../../airflow/objects/connection-uri';
import { leavesOf, type Leaf, type Outcome, type Rendered } from '../../airflow/outcome';
import { inspectRender, type Render, type ClockAndSeed } from '../../airflow/render';
import { summarizeRun, type RunSummary } from '../../airflow/run/summary';
import type { Simulation } from '../../airflow/task/simulation';
import { SubstitutionRecorder, type Substitution } from '../../assist/substitutions';
import { attempt } from '../../python/errors';
import { asString, type Value } from '../../python/value';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { noReads, type Reads } from '../../scenario/reads';

export interface Problem {
  field: string;
  problem: string;
}

/** What the page shows for a scenario. It has no outcome while a field cannot be read. */
export interface Answer {
  outcome?: Outcome;
  problems: Problem[];
  reads: Reads;
  run?: RunSummary;
  missing?: MissingMock;
  /** Every field of a task that has more than the one that is typed. */
  fields?: RenderedField[];
  outline?: Outline;
  /** In the text that the view shows. */
  substitutions?: Substitution[];
  leaves?: { plain: Leaf[]; masked: Leaf[]; areAll: boolean };
}

const MAX_LEAVES = 200;

function firstLeaves(value: Value): Leaf[] {
  const leaves: Leaf[] = [];
  for (const leaf of leavesOf(value)) if (leaves.push(leaf) > MAX_LEAVES) break;
  return leaves;
}

/** Fields that Airflow accepts, and so have an outcome, but that are surely mistyped. */
function problemsDespite(outcome: Outcome, simulation?: Simulation): Problem[] {
  if ('error' in outcome && outcome.error === 'CroniterBadDateError')
    return [{ field: 'schedule', problem: 'This cron finds no run within 50 years of the date.' }];
  return [...(simulation?.inputs.connections ?? [])]
    .filter(([, { extra }]) => extra && parseExtra(extra) === undefined)
    .map(([id]) => ({ field: `connections.${id}.extra`, problem: 'Not JSON, so extra_dejson is empty.' }));
}

function answerOf(render: Render, recorder: SubstitutionRecorder, scenario: FullScenario): Answer {
  const { outcome, reads, missing, simulation, value, maskedValue, fields } = render;
  const outline = render.outline?.();
  const isPlaced = simulation && (outline || !hasDagFile(scenario));
  const run = isPlaced ? attempt(() => summarizeRun(simulation)) : undefined;
  const answer = { outcome, problems: problemsDespite(outcome, simulation), reads, run, missing };
  if (outline || (fields && fields.length > 1)) return { ...answer, fields, outline };
  if (value === undefined) return answer;
  const [plain, masked] = [value, maskedValue!].map(firstLeaves);
  const leaves = {
    plain: plain.slice(0, MAX_LEAVES),
    masked: masked.slice(0, MAX_LEAVES),
    areAll: plain.length <= MAX_LEAVES,
  };
  const { text, masked: maskedText } = outcome as Rendered;
  const substitutions =
    scenario.view.masked && maskedText ? [] : recorder.findIn(text, asString(value) === undefined, scenario);
  return { ...answer, leaves, substitutions };
}

export function answer(scenario: FullScenario, clockAndSeed: ClockAndSeed): Answer {
  try {
    const recorder = new SubstitutionRecorder();
    return inspectRender(scenario, clockAndSeed, (render) => answerOf(render, recorder, scenario), recorder);
  } catch (error) {
    if (!(error instanceof InvalidInputs)) throw error;
    return {
      problems: error.problems.map(({ field, problem }) => ({ field, problem })),
      reads: noReads(),
      outline: error.outline,
    };
  }
}
