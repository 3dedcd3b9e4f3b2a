import type { Outcome } from '../../airflow/outcome';
import type { ClockAndSeed, Render } from '../../airflow/render';
import { utcText } from '../../airflow/run/summary';
import { dateOf, runStartingFrom } from '../../airflow/run/walk';
import { attempt } from '../../python/errors';
import type { Micros } from '../../python/time/calendar';
import { DAG_FILE, type FullScenario, type Scenario } from '../../scenario/scenario';
import { hintsOf } from '../hints';
import { withPlan } from '../runs';
import { positionOf } from './positions';
import { problemsOf } from './problems';
import type { CheckedFile, Position } from './report';
import { inspectFileTask, outcomesOf, tasksOfFile, type FileTask } from './tasks';
import { UPGRADE_FROM, UPGRADE_TO, type Verdict } from './verdicts';

export interface UpgradeProblem extends Position {
  kind: string;
  message: string;
  /** The scenario's fields that put it right. Its `files` are only those that change or are new. */
  fix?: { label: string; changes: Scenario };
}

export interface UpgradedTask extends Position {
  dagId: string;
  taskId: string;
  mapIndex?: number;
  callback?: string;
  verdict: Verdict;
  /** The fields whose outcomes differ, or cannot be told. */
  fields: Record<string, { before: Outcome; after: Outcome }>;
  /** What is wrong only after the upgrade. */
  problems: UpgradeProblem[];
  /** Whether the run that starts at the same time has other dates. */
  hasOtherDates: boolean;
}

export interface UpgradeReport {
  files: CheckedFile[];
  tasks: UpgradedTask[];
}

/** The report on one DAG file, with the files that it rests on. */
export interface FileUpgrade extends UpgradeReport {
  filesRead: string[];
}

/** The task on the later version, in the run that starts at the same time. */
function afterUpgrade(scenario: FullScenario, startsAt: Micros | undefined, clockAndSeed: ClockAndSeed): FullScenario {
  const after: FullScenario = { ...scenario, airflow: UPGRADE_TO, loadAs: UPGRADE_FROM };
  const run =
    startsAt === undefined ? undefined : withPlan(after, clockAndSeed, (plan) => runStartingFrom(plan, startsAt));
  return run ? { ...after, logicalDate: utcText(dateOf(run)) } : after;
}

function essenceOf(outcome: Outcome): string {
  if ('unsupported' in outcome) return '';
  // A task that fails on both versions is no worse off, however the errors are worded.
  return 'error' in outcome ? 'error' : `${outcome.type} ${outcome.text}`;
}

function verdictOf(pairs: { before: Outcome; after: Outcome }[]): Verdict {
  const known = pairs.filter(({ before, after }) => !('unsupported' in before || 'unsupported' in after));
  if (known.some(({ after }) => 'error' in after)) return 'breaks';
  if (known.length > 0) return 'changes';
  return pairs.length > 0 ? 'not simulated' : 'same';
}

const datesOf = ({ simulation }: Render) =>
  attempt(() => String([simulation?.run.logicalDate, simulation?.run.interval]));

/** `noteReads` is given each render before hints try other values. */
function upgradeTask(task: FileTask, clockAndSeed: ClockAndSeed, noteReads: (render: Render) => void): UpgradedTask {
  const before = inspectFileTask(task.scenario, clockAndSeed, (render, scenario, trace) => {
    noteReads(render);
    return {
      scenario,
      outcomes: outcomesOf(render),
      dates: datesOf(render),
      startsAt: attempt(() =>
        render.simulation?.run.type === 'scheduled' ? render.simulation.run.startsAt : undefined,
      ),
      hints: new Set(hintsOf(render, trace, scenario, clockAndSeed).map(({ message }) => message)),
    };
  });
  const upgraded = afterUpgrade(before.scenario, before.startsAt, clockAndSeed);
  return inspectFileTask(upgraded, clockAndSeed, (render, scenario, trace) => {
    noteReads(render);
    const outcomes = outcomesOf(render);
    const pairs = Object.entries(before.outcomes)
      .map(([name, outcome]) => [name, { before: outcome, after: outcomes[name] ?? render.outcome }] as const)
      .filter(([, pair]) => essenceOf(pair.before) !== essenceOf(pair.after) || 'unsupported' in pair.before);
    const verdict = verdictOf(pairs.map(([, pair]) => pair));
    const hints = verdict === 'same' ? [] : hintsOf(render, trace, scenario, clockAndSeed);
    const newHints = hints.filter(({ message }) => !before.hints.has(message));
    const { dagId, id: taskId, place } = task.summary;
    const errors = pairs.map(([, { after }]) => after);
    return {
      ...positionOf(place, scenario),
      dagId,
      taskId,
      ...(task.mapIndex !== undefined && { mapIndex: task.mapIndex }),
      ...(task.callback && { callback: task.callback }),
      verdict,
      fields: Object.fromEntries(pairs),
      problems: problemsOf(errors, newHints, 'render-error').map(({ kind, message, fix, place: own }) => ({
        ...positionOf(own?.file ? own : place, scenario),
        kind,
        message,
        ...(fix && { fix }),
      })),
      hasOtherDates: datesOf(render) !== before.dates,
    };
  });
}

/** What the upgrade does to each task of the scenario's DAG file. It must run under `whenLoaded`. */
export function upgradeFile(given: FullScenario, clockAndSeed: ClockAndSeed): FileUpgrade {
  const scenario: FullScenario = { ...given, airflow: UPGRADE_FROM, loadAs: null };
  const path = scenario.dagPath ?? DAG_FILE;
  const filesRead = new Set([path]);
  function noteReads({ reads }: Render): void {
    for (const name of reads.files) filesRead.add(name);
  }
  const tasks = tasksOfFile(scenario, clockAndSeed);
  if (!tasks?.length) {
    const outcome = inspectFileTask(scenario, clockAndSeed, (render) => {
      noteReads(render);
      return render.outcome;
    });
    return { files: tasks ? [] : [{ path, outcome }], tasks: [], filesRead: [...filesRead] };
  }
  const upgraded = tasks.map((task) => upgradeTask(task, clockAndSeed, noteReads));
  return { files: [{ path }], tasks: upgraded, filesRead: [...filesRead] };
}
