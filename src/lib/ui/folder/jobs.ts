import type { Outcome } from '../../airflow/outcome';
import { inspectRender, type ClockAndSeed } from '../../airflow/render';
import { checkFile } from '../../assist/check/file';
import { dagScenariosOf } from '../../assist/check/folder';
import { statusOf, type CheckedTask, type CheckFinding, type Status } from '../../assist/check/report';
import { upgradeFile, type FileUpgrade, type UpgradeProblem } from '../../assist/check/upgrade';
import { UPGRADE_FROM, UPGRADE_TO } from '../../assist/check/verdicts';
import { changesFor } from '../../assist/hints/finding';
import { waysToGet, writingIntervals } from '../../assist/hints/timetables';
import { tasksOfFile } from '../../assist/check/tasks';
import type { Patch } from '../../scenario/patch';
import { DAG_FILE, defaultScenario, type FullScenario } from '../../scenario/scenario';

// What the folder's worker does. A scenario names the one DAG file that a job is about.

/** A checked task without its rendered texts, which the page has no use for until the task is chosen. */
export interface MarkedTask extends Omit<CheckedTask, 'fields'> {
  status: Status;
  /** The scenario's `field` that shows it. */
  field: string;
}

export interface MarkedFile {
  /** Only for a file that did not load. */
  outcome?: Outcome;
  tasks: MarkedTask[];
  findings: CheckFinding[];
  placeholders: string[];
  filesRead: string[];
}

export function listDagFiles(scenario: FullScenario): string[] {
  return dagScenariosOf({ ...scenario, dagPath: null }).map(({ dagPath }) => dagPath ?? DAG_FILE);
}

export const loadsDags = (scenario: FullScenario, clockAndSeed: ClockAndSeed) =>
  !!tasksOfFile(scenario, clockAndSeed)?.length;

export function markFile(scenario: FullScenario, clockAndSeed: ClockAndSeed): MarkedFile {
  const { files, tasks, findings, placeholders, filesRead } = checkFile(scenario, clockAndSeed);
  const marked = tasks.map(({ fields, ...task }) => ({
    ...task,
    status: statusOf(Object.values(fields)),
    field: (task.callback && Object.keys(fields)[0]) || defaultScenario().field,
  }));
  return { outcome: files[0]?.outcome, tasks: marked, findings, placeholders, filesRead };
}

const SOURCE_FIELDS = new Set(['files', 'dagFile', 'python']);

export function foreseeUpgrade(scenario: FullScenario, clockAndSeed: ClockAndSeed): FileUpgrade {
  // Only an edit of the files helps the real upgrade.
  const withEditOnly = ({ fix, ...problem }: UpgradeProblem): UpgradeProblem =>
    fix && Object.keys(fix.changes).every((field) => SOURCE_FIELDS.has(field)) ? { ...problem, fix } : problem;
  const report = upgradeFile(scenario, clockAndSeed);
  return { ...report, tasks: report.tasks.map((task) => ({ ...task, problems: task.problems.map(withEditOnly) })) };
}

/** The edit that keeps the dates of the task's DAG through the upgrade, or else what to do by hand. */
export function keepingDates(given: FullScenario, clockAndSeed: ClockAndSeed): { changes: Patch } | string {
  const scenario = { ...given, airflow: UPGRADE_TO, loadAs: UPGRADE_FROM };
  return inspectRender(scenario, clockAndSeed, ({ simulation }) => {
    if (!simulation?.plan.timetable.recurrence) return 'Its dates do not come from a cron or an interval.';
    const edits = writingIntervals(simulation);
    const changes = edits && changesFor({ label: 'Keep dates', edits }, scenario);
    if (changes) return { changes };
    return `Its schedule cannot be rewritten safely here. To keep the dates, ${waysToGet(simulation, true)}.`;
  });
}
