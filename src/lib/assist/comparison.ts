import { InvalidInputs } from '../airflow/inputs';
import type { Outcome } from '../airflow/outcome';
import { inspectRender, type Render, type ClockAndSeed } from '../airflow/render';
import { isByTime } from '../airflow/run/plan';
import { utcText } from '../airflow/run/summary';
import type { Run } from '../airflow/run/timetable';
import { runStartingFrom } from '../airflow/run/walk';
import { RELEASES } from '../airflow/versions/releases';
import { className } from '../python/attributes';
import { attempt } from '../python/errors';
import { str } from '../python/repr';
import type { Micros } from '../python/time/calendar';
import { AIRFLOW_VERSIONS, type AirflowVersion, type FullScenario } from '../scenario/scenario';
import { explainDifferences, type Side } from './causes';
import { markChanges, type Part } from './changes';
import { findHints } from './hints';
import { withPlan } from './runs';
import { hasUnknowns, wholeOutcome } from './whole-task';
import { failureText, shorten, shownText } from './wording';

export interface Column {
  airflow: AirflowVersion;
  /** Both are null for a version that cannot load the task, or place its run. */
  logicalDate: string | null;
  startsAt: string | null;
  type?: string;
  /** The output, with what differs from another version marked. */
  parts: Part[];
  failure?: string;
}

export interface Comparison {
  columns: Column[];
  isSame: boolean;
  /** Whether every field is simulated in every version. */
  isWhole: boolean;
  /** Why they differ. Code stands between backticks. */
  reasons: string[];
  /** What a real DAG needs to give these outputs. */
  needs: string[];
  /** The version whose run the others are lined up with. */
  leader: AirflowVersion;
}

const MAX_TEXT = 50_000;
const MAX_REASONS = 20;
const MAX_TAGS = 200;

function inVersion(scenario: FullScenario, airflow: AirflowVersion): FullScenario {
  const { hasNative, defaultTimetable } = RELEASES[airflow];
  return {
    ...scenario,
    airflow,
    native: scenario.native && hasNative,
    timetable: defaultTimetable && scenario.timetable,
  };
}

/** A cron or a zone may be one that only some versions read. */
function unlessInvalid<T>(action: () => T, fallback: (problem: string) => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof InvalidInputs) return fallback(error.problems[0].message);
    throw error;
  }
}

/** The scenario on the run that starts at a time. */
function startingAt(scenario: FullScenario, clockAndSeed: ClockAndSeed, startsAt: Micros): FullScenario {
  if (scenario.logicalDate === null && !RELEASES[scenario.airflow].allowsNoLogicalDate)
    return { ...scenario, logicalDate: utcText(startsAt), runType: 'manual' };
  const logicalDate = withPlan(scenario, clockAndSeed, (plan) =>
    isByTime(plan.run.type) ? runStartingFrom(plan, startsAt)?.interval[0] : undefined,
  );
  return logicalDate === undefined ? scenario : { ...scenario, logicalDate: utcText(logicalDate) };
}

/** A task that does not load has the typed one in its place, whose run is none of its own. */
const runOf = ({ written, simulation }: Render): Run | undefined =>
  written && simulation && !simulation.plan.undated ? simulation.run : undefined;

const failed = (scenario: FullScenario, outcome: Outcome): Side => ({
  scenario,
  outcome,
  hasUnknowns: true,
  printed: new Map(),
  hints: [],
});

function renderSide(scenario: FullScenario, clockAndSeed: ClockAndSeed): Side {
  const printed: Side['printed'] = new Map();
  const sideOf = (render: Render): Side => {
    const run = runOf(render);
    return {
      scenario,
      outcome: wholeOutcome(render),
      hasUnknowns: hasUnknowns(render),
      run,
      runId: run && attempt(() => render.simulation!.runId),
      printed,
      hints: [],
    };
  };
  const render = () =>
    inspectRender(scenario, clockAndSeed, sideOf, {
      writing(value, node, { template }) {
        const tag =
          node.typename === 'Output' && printed.size < MAX_TAGS && template.normalized.slice(node.start, node.end);
        if (tag && !printed.has(tag))
          printed.set(tag, { text: attempt(() => str(value)) ?? '', type: className(value) });
      },
    });
  return unlessInvalid(render, (problem) =>
    failed(scenario, {
      unsupported: `this scenario on Airflow ${scenario.airflow} (${problem.replace(/\.$/, '')}); open that version to correct it`,
    }),
  );
}

function withHints(side: Side, clockAndSeed: ClockAndSeed): Side {
  return {
    ...side,
    hints: unlessInvalid(
      () => findHints(side.scenario, clockAndSeed),
      () => [],
    ),
  };
}

/** The latest two versions and the chosen one, unless the view asks for all. */
const versionsFor = ({ airflow, view }: FullScenario) =>
  AIRFLOW_VERSIONS.filter(
    (version, index) => view.compareAll || version === airflow || index >= AIRFLOW_VERSIONS.length - 2,
  );

function renderSides(scenario: FullScenario, clockAndSeed: ClockAndSeed): { sides: Side[]; leader: Side } {
  const atSameDate = versionsFor(scenario).map((airflow) => renderSide(inVersion(scenario, airflow), clockAndSeed));
  const chosen = atSameDate.find((side) => side.scenario.airflow === scenario.airflow)!;
  const leader = chosen.run ? chosen : (atSameDate.findLast(({ run }) => run) ?? chosen);
  const startsAt = scenario.view.compare === 'date' ? undefined : leader.run?.startsAt;
  const sides = atSameDate.map((side) => {
    if (startsAt === undefined || side.run?.startsAt === startsAt) return side;
    const moved = unlessInvalid(
      () => startingAt(side.scenario, clockAndSeed, startsAt),
      () => side.scenario,
    );
    return moved === side.scenario ? side : renderSide(moved, clockAndSeed);
  });
  return { sides: sides.map((side) => withHints(side, clockAndSeed)), leader };
}

export function compareVersions(scenario: FullScenario, clockAndSeed: ClockAndSeed): Comparison {
  const { sides, leader } = renderSides(scenario, clockAndSeed);
  const wholeTexts = sides.map(({ outcome }) => shownText(outcome, scenario));
  const texts = wholeTexts.map((text) => text && shorten(text, MAX_TEXT));
  const columns = sides.map(({ scenario: { airflow }, outcome, run }, index): Column => {
    const text = texts[index];
    return {
      airflow,
      logicalDate: run && run.logicalDate !== null ? utcText(run.logicalDate) : null,
      startsAt: run ? utcText(run.startsAt) : null,
      type: 'type' in outcome ? outcome.type : undefined,
      parts: text === undefined ? [] : markChanges(text, texts),
      failure: failureText(outcome)?.slice(0, 1000),
    };
  });
  const isSame =
    new Set(columns.map(({ type, failure }, index) => JSON.stringify([type, failure, wholeTexts[index]]))).size === 1;
  const needs = sides.flatMap(({ hints }) => hints.filter(({ kind }) => kind === 'dag-setting'));
  return {
    columns,
    isSame,
    isWhole: !sides.some((side) => side.hasUnknowns),
    reasons: isSame ? [] : explainDifferences(sides, (other) => renderSide(other, clockAndSeed)).slice(0, MAX_REASONS),
    needs: [...new Set(needs.map(({ message }) => message))],
    leader: leader.scenario.airflow,
  };
}
