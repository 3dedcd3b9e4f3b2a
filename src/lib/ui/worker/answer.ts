import type { MissingMock } from '../../airflow/installation';
import type { Outline } from '../../airflow/load/outline';
import type { RenderedField } from '../../airflow/task/fields';
import { InvalidInputs } from '../../airflow/inputs';
import { connectionReader } from '../../airflow/objects/on-demand';
import type { Outcome } from '../../airflow/outcome';
import { inspectRender, type Render, type ClockAndSeed } from '../../airflow/render';
import { summarizeRun, type RunSummary } from '../../airflow/run/summary';
import type { Simulation } from '../../airflow/task/simulation';
import { leavesInPython, treeOf, type Leaves, type ValueTree } from '../../assist/leaves';
import { SubstitutionRecorder, type Substitution } from '../../assist/substitutions';
import { attempt } from '../../python/errors';
import { asString } from '../../python/value';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { noReads, type Reads } from '../../scenario/reads';

export interface Problem {
  field: string;
  problem: string;
}

type AsShown<T> = Record<'plain' | 'masked', T>;

/** What the page shows for a scenario. It has no outcome while a field cannot be read. */
export interface Answer {
  outcome?: Outcome;
  problems: Problem[];
  reads: Reads;
  run?: RunSummary;
  missing?: MissingMock;
  /** Every field of a task that has more than the one that is typed. */
  fields?: RenderedField[];
  /** Those of the fields that are lists or dicts, by name. */
  trees?: Map<string, AsShown<ValueTree | undefined>>;
  outline?: Outline;
  /** By field, in the texts that the view shows: first in the whole, and then in each leaf of its tree. */
  substitutions?: Map<string, Substitution[][]>;
  leaves?: AsShown<Leaves>;
}

/** Fields that Airflow accepts, and so have an outcome, but that are surely mistyped. */
function problemsDespite(outcome: Outcome, simulation?: Simulation): Problem[] {
  if ('error' in outcome && outcome.error === 'CroniterBadDateError')
    return [{ field: 'schedule', problem: 'This cron finds no run within 50 years of the date.' }];
  return [...(simulation?.inputs.connections ?? [])]
    .filter(([, { extra }]) => extra && connectionReader().parseExtra(extra) === undefined)
    .map(([id]) => ({ field: `connections.${id}.extra`, problem: 'Not JSON, so extra_dejson is empty.' }));
}

function treesOf({ renders }: Render): Answer['trees'] {
  const trees: Answer['trees'] = new Map();
  for (const [name, { value, maskedValue }] of renders ?? []) {
    const plain = value === undefined ? undefined : attempt(() => treeOf(value));
    if (plain) trees.set(name, { plain, masked: maskedValue === value ? plain : attempt(() => treeOf(maskedValue!)) });
  }
  return trees;
}

function substitutionsOf(
  { renders }: Render,
  trees: Answer['trees'],
  recorder: SubstitutionRecorder,
  scenario: FullScenario,
) {
  const found: Answer['substitutions'] = new Map();
  for (const [name, { outcome, value = null }] of renders ?? []) {
    if (!('text' in outcome) || (scenario.view.masked && outcome.masked)) continue;
    const whole = { text: outcome.text, isRepr: asString(value) === undefined };
    const leaves = trees?.get(name)?.plain?.first.map(({ text, type }) => ({ text, isRepr: type !== 'str' })) ?? [];
    found.set(
      name,
      [[whole], leaves].flatMap((texts) => recorder.findIn(name, texts, scenario)),
    );
  }
  return found;
}

function answerOf(render: Render, recorder: SubstitutionRecorder, scenario: FullScenario): Answer {
  const { outcome, reads, missing, simulation, value, maskedValue, fields } = render;
  const outline = render.outline?.();
  const isPlaced = simulation && (outline || !hasDagFile(scenario));
  const run = isPlaced ? attempt(() => summarizeRun(simulation)) : undefined;
  const trees = outline || (fields && fields.length > 1) ? treesOf(render) : undefined;
  const substitutions = substitutionsOf(render, trees, recorder, scenario);
  const answer = { outcome, problems: problemsDespite(outcome, simulation), reads, run, missing, substitutions };
  if (trees) return { ...answer, fields, trees, outline };
  if (value === undefined) return answer;
  return { ...answer, leaves: { plain: leavesInPython(value), masked: leavesInPython(maskedValue!) } };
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
