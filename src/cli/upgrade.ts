import type { Outcome } from '../lib/airflow/outcome';
import { upgradeFiles } from '../lib/assist/check/folder';
import { taskLabel } from '../lib/assist/check/report';
import type { UpgradedTask, UpgradeReport } from '../lib/assist/check/upgrade';
import { UPGRADE_FROM, UPGRADE_TO, upgradeSummary } from '../lib/assist/check/verdicts';
import { differingLines } from '../lib/assist/check/differences';
import { writeUpgradeReport } from '../lib/exchange/upgrade-report';
import { CommandError } from './errors';
import { annotation } from './github';
import { shownFile, shownOutcome } from './shown-paths';
import { namedDagFiles, readTargets, type FolderOptions, type Target } from './targets';
import { failureLine, locationOf, oneLine, paint, plain, printJson, sourceOf, unloadedLines } from './terminal';

export interface UpgradeOptions extends FolderOptions {
  format: 'text' | 'json' | 'github' | 'markdown';
}

const MAX_LINES = 5;

function changeLines(name: string, before: Outcome, after: Outcome): string[] {
  if (!('text' in after)) return 'error' in after ? [] : [`  ${oneLine(name)}: ${failureLine(after)}`];
  if (!('text' in before)) return [`  ${oneLine(name)} on ${UPGRADE_FROM}: ${failureLine(before)}`];
  const [removed, added] = differingLines(before, after).map((lines) => lines.slice(0, MAX_LINES).map(oneLine));
  return [
    `  ${oneLine(name)}:`,
    ...removed.map((line) => paint.red(`    - ${line}`)),
    ...added.map((line) => paint.green(`    + ${line}`)),
  ];
}

const changesOf = ({ fields }: UpgradedTask) =>
  Object.entries(fields).flatMap(([name, { before, after }]) => changeLines(name, before, after));

function taskText(task: UpgradedTask, target: Target): string {
  const verdict = (task.verdict === 'breaks' ? paint.red : paint.yellow)(task.verdict);
  const problems = task.problems.map(
    (problem) => `  ${locationOf(problem, target)}: ${oneLine(problem.message)}\n${sourceOf(problem, target)}`,
  );
  return [
    `${locationOf(task, target)}: ${verdict} ${oneLine(taskLabel(task))}`,
    ...changesOf(task),
    ...problems,
    '',
  ].join('\n');
}

function annotationsOf(task: UpgradedTask, target: Target): string[] {
  const title = `${taskLabel(task)} ${task.verdict} on Airflow ${UPGRADE_TO}`;
  if (task.verdict === 'breaks')
    return task.problems.map((problem) => annotation('error', title, problem.message, problem, target));
  return task.verdict === 'changes' ? [annotation('warning', title, changesOf(task).join('\n'), task, target)] : [];
}

/** The report with its paths as the user knows them, and without the fixes, which hold whole files. */
function shownReport({ files, tasks }: UpgradeReport, target: Target): UpgradeReport {
  const shownFields = ({ fields }: UpgradedTask) =>
    Object.entries(fields).map(([name, { before, after }]) => [
      name,
      { before: shownOutcome(before, target), after: shownOutcome(after, target) },
    ]);
  return {
    files: files.map((file) => shownFile(file, target)),
    tasks: tasks.map((task) => ({
      ...task,
      file: target.shown(task.file),
      fields: Object.fromEntries(shownFields(task)),
      problems: task.problems.map((problem) => ({ ...problem, file: target.shown(problem.file), fix: undefined })),
    })),
  };
}

const KEEP_DATES = `Runs that start at the same time have other dates on ${UPGRADE_TO}. To keep them, set AIRFLOW__SCHEDULER__CREATE_CRON_DATA_INTERVALS=True, or give each DAG a CronDataIntervalTimetable.`;

/** Gives the exit code. */
export async function upgrade(path: string, options: UpgradeOptions): Promise<number> {
  if (![UPGRADE_FROM, UPGRADE_TO].includes(options.airflow))
    throw new CommandError(
      `The upgrade is from Airflow ${UPGRADE_FROM} to ${UPGRADE_TO}, so --airflow cannot be ${options.airflow}.`,
    );
  const [target] = await readTargets([path], { ...options, airflow: UPGRADE_FROM });
  const report = await upgradeFiles(namedDagFiles(target));
  const affected = report.tasks.filter(({ verdict }) => verdict !== 'same');
  if (options.format === 'json') printJson(shownReport(report, target));
  else if (options.format === 'markdown') process.stdout.write(plain(writeUpgradeReport(shownReport(report, target))));
  else {
    const lines = affected.flatMap((task) =>
      options.format === 'github' ? annotationsOf(task, target) : taskText(task, target),
    );
    const hasOtherDates = affected.some((task) => task.verdict === 'changes' && task.hasOtherDates);
    const summary = `From Airflow ${UPGRADE_FROM} to ${UPGRADE_TO}: ${upgradeSummary(report)}.`;
    console.log(
      [...lines, ...unloadedLines(report.files, target), summary, ...(hasOtherDates ? [KEEP_DATES] : [])].join('\n'),
    );
  }
  return Number(affected.some(({ verdict }) => verdict === 'breaks'));
}
