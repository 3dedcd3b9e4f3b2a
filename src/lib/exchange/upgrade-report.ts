import type { Outcome } from '../airflow/outcome';
import { taskLabel } from '../assist/check/report';
import type { UpgradedTask, UpgradeReport } from '../assist/check/upgrade';
import { UPGRADE_FROM, UPGRADE_TO, upgradeSummary } from '../assist/check/verdicts';
import { failureText, shorten } from '../assist/wording';
import { code, codeBlock } from './markdown';

const MAX_TEXT = 2000;
const HEADINGS = { breaks: 'Breaks', changes: 'Changes', 'not simulated': 'Not simulated' } as const;

const shown = (outcome: Outcome) =>
  codeBlock(shorten('text' in outcome ? (outcome.masked ?? outcome.text) : failureText(outcome)!, MAX_TEXT));

function taskSection(task: UpgradedTask): string[] {
  const problems = task.problems.map(
    ({ file, line, message }) => `${code(`${file}:${line}`)}\n\n${codeBlock(message)}`,
  );
  const fields = Object.entries(task.fields).flatMap(([name, { before, after }]) =>
    'unsupported' in before
      ? [code(name), shown(before)]
      : [`${code(name)} on ${UPGRADE_FROM}:`, shown(before), `On ${UPGRADE_TO}:`, shown(after)],
  );
  return [`#### ${code(taskLabel(task))} in ${code(`${task.file}:${task.line}`)}`, ...problems, ...fields];
}

/** The report as Markdown, for a ticket or a pull request. */
export function writeUpgradeReport(report: UpgradeReport): string {
  const sections = Object.entries(HEADINGS).flatMap(([verdict, heading]) => {
    const tasks = report.tasks.filter((task) => task.verdict === verdict);
    return tasks.length > 0 ? [`### ${heading}`, ...tasks.flatMap(taskSection)] : [];
  });
  const unloaded = report.files.flatMap(({ path, outcome }) => (outcome ? [code(path), shown(outcome)] : []));
  const parts = [
    `## Templates from Airflow ${UPGRADE_FROM} to ${UPGRADE_TO}`,
    `${upgradeSummary(report)}. Each task is compared in the run that starts at the same time.`,
    ...sections,
    ...(unloaded.length > 0 ? [`### Files that did not load on ${UPGRADE_FROM}`, ...unloaded] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
