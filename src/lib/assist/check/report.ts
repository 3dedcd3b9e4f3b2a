import type { Outcome } from '../../airflow/outcome';

export interface CheckedFile {
  path: string;
  /** Only for a file that did not load. */
  outcome?: Outcome;
}

export interface CheckedTask {
  file: string;
  dagId: string;
  taskId: string;
  operator: string;
  /** For an instance of a mapped task. */
  mapIndex?: number;
  /** For a notifier: the callback that it is, such as `on_failure_callback`. */
  callback?: string;
  /** The run that was rendered in place of the chosen one, for a task whose schedule has ended. */
  logicalDate?: string;
  /** Whether any of its fields holds Jinja or names a file. */
  hasTemplates: boolean;
  fields: Record<string, Outcome>;
}

/** A line and a column, both from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface CheckFinding extends Position {
  level: 'mistake' | 'note';
  /** A hint's kind, or `load-error` or `render-error` for an error that no hint explains. */
  kind: string;
  message: string;
  dagId?: string;
  taskId?: string;
}

export interface CheckReport {
  files: CheckedFile[];
  tasks: CheckedTask[];
  findings: CheckFinding[];
  /** The mocks that had no value. */
  placeholders: string[];
}

const compareTexts = (a: string, b: string) => Number(a > b) - Number(a < b);

export const byPosition = (a: Position, b: Position) =>
  compareTexts(a.file, b.file) || a.line - b.line || a.column - b.column;

/** One report from those of single files. A fault in a file that several tasks share is listed once. */
export function combine(reports: CheckReport[]): CheckReport {
  const findings = new Map<string, CheckFinding>();
  for (const finding of reports.flatMap((report) => report.findings)) {
    const key = JSON.stringify([finding.file, finding.line, finding.column, finding.kind, finding.message]);
    if (!findings.has(key)) findings.set(key, finding);
  }
  return {
    files: reports.flatMap(({ files }) => files),
    tasks: reports.flatMap(({ tasks }) => tasks),
    findings: [...findings.values()].sort(byPosition),
    placeholders: [...new Set(reports.flatMap(({ placeholders }) => placeholders))].sort(),
  };
}

export const taskLabel = ({
  dagId,
  taskId,
  mapIndex,
  callback,
}: Pick<CheckedTask, 'dagId' | 'taskId' | 'mapIndex' | 'callback'>) =>
  `${dagId} › ${taskId}${mapIndex === undefined ? '' : `[${mapIndex}]`}${callback ? ` › ${callback}` : ''}`;

export type Status = 'fine' | 'failing' | 'not simulated';

export function statusOf(outcomes: Outcome[]): Status {
  if (outcomes.some((outcome) => 'error' in outcome)) return 'failing';
  return outcomes.some((outcome) => 'unsupported' in outcome) ? 'not simulated' : 'fine';
}
