import { checkFiles } from '../lib/assist/check/folder';
import { combine, statusOf, type CheckFinding, type CheckReport } from '../lib/assist/check/report';
import { annotation } from './github';
import { shownFile, shownTask } from './shown-paths';
import { namedDagFiles, readTargets, type FolderOptions, type Target } from './targets';
import { counted, locationOf, oneLine, paint, printJson, sourceOf, unloadedLines } from './terminal';

export interface CheckOptions extends FolderOptions {
  format: 'text' | 'json' | 'github';
  ignore: string[];
}

async function reportOn(target: Target, ignored: string[]): Promise<CheckReport> {
  const { dagFiles, namedFiles } = target;
  const named = await checkFiles(namedDagFiles(target));
  // Any DAG file may read a named file that is none itself.
  const areAllDags = !namedFiles || named.flatMap(({ files }) => files).length === namedFiles.size;
  const checks = areAllDags ? named : await checkFiles(dagFiles);
  const report = combine(
    checks.filter(({ filesRead }) => !namedFiles || filesRead.some((path) => namedFiles.has(path))),
  );
  return { ...report, findings: report.findings.filter(({ kind }) => !ignored.includes(kind)) };
}

const shownReport = ({ files, tasks, findings, placeholders }: CheckReport, target: Target): CheckReport => ({
  files: files.map((file) => shownFile(file, target)),
  tasks: tasks.map((task) => shownTask(task, target)),
  findings: findings.map((finding) => ({ ...finding, file: target.shown(finding.file) })),
  placeholders,
});

function findingText(finding: CheckFinding, target: Target): string {
  const { level, kind, message, dagId, taskId } = finding;
  const label = (level === 'mistake' ? paint.red : paint.yellow)(`${level}[${kind}]`);
  const task = taskId === undefined ? '' : paint.dim(oneLine(` (${dagId} › ${taskId})`));
  return `${locationOf(finding, target)}: ${label} ${oneLine(message)}${task}\n${sourceOf(finding, target)}\n`;
}

function summaryOf({ files, tasks, findings, placeholders }: CheckReport): string {
  const mistakes = findings.filter(({ level }) => level === 'mistake').length;
  const unknown = tasks.filter(({ fields }) => statusOf(Object.values(fields)) === 'not simulated').length;
  const found = `${counted(mistakes, 'mistake')} and ${counted(findings.length - mistakes, 'note')}`;
  return [
    (mistakes > 0 ? paint.red : paint.green)(
      `${found} in ${counted(tasks.length, 'task')} of ${counted(files.length, 'DAG file')}.`,
    ),
    unknown > 0 && `Not wholly simulated: ${counted(unknown, 'task')}. The render command says why.`,
    placeholders.length > 0 &&
      `Without a value, and so standing for themselves: ${counted(placeholders.length, 'mock')}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function linesOf({ files, findings }: CheckReport, target: Target, format: CheckOptions['format']): string[] {
  const unsimulated = unloadedLines(
    files.filter(({ outcome }) => outcome && 'unsupported' in outcome),
    target,
  );
  const asAnnotation = (finding: CheckFinding) =>
    annotation(finding.level === 'mistake' ? 'error' : 'notice', finding.kind, finding.message, finding, target);
  return [
    ...findings.map((finding) => (format === 'github' ? asAnnotation(finding) : findingText(finding, target))),
    ...unsimulated,
  ];
}

/** Gives the exit code. */
export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const reports: CheckReport[] = [];
  for (const target of await readTargets(paths, options)) {
    const report = await reportOn(target, options.ignore);
    reports.push(shownReport(report, target));
    if (options.format !== 'json') for (const line of linesOf(report, target, options.format)) console.log(line);
  }
  const report = combine(reports);
  if (options.format === 'json') printJson(report);
  else console.log(summaryOf(report));
  return Number(report.findings.some(({ level }) => level === 'mistake'));
}
