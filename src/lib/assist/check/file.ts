import type { Place } from '../../airflow/place';
import type { ClockAndSeed, Render } from '../../airflow/render';
import { DAG_FILE, type FullScenario } from '../../scenario/scenario';
import { hintsOf } from '../hints';
import type { Trace } from '../trace';
import { isSilenced, positionOf } from './positions';
import { problemsOf, type Problem } from './problems';
import type { CheckFinding, CheckReport } from './report';
import { inspectFileTask, rowOf, tasksOfFile } from './tasks';

/** The report on one DAG file, with the files that it rests on. */
export interface FileCheck extends CheckReport {
  filesRead: string[];
}

/** `fallback` is the place of a problem that has none of its own. */
function findingsOf(problems: Problem[], fallback: Place, scenario: FullScenario): CheckFinding[] {
  return problems
    .map(({ level, kind, message, place }) => ({
      level,
      kind,
      message,
      ...positionOf(place?.file ? place : fallback, scenario),
    }))
    .filter((finding) => !isSilenced(finding, scenario));
}

/** Loads the scenario's DAG file once, and renders each of its tasks. It must run under `whenLoaded`. */
export function checkFile(file: FullScenario, clockAndSeed: ClockAndSeed): FileCheck {
  const path = file.dagPath ?? DAG_FILE;
  const report: CheckReport = { files: [], tasks: [], findings: [], placeholders: [] };
  const placeholders = new Set<string>();
  const filesRead = new Set([path]);

  /** The reads come first, since hints try other values. */
  function hintsAfterReads(render: Render, scenario: FullScenario, trace: Trace) {
    for (const mock of render.reads.placeholders) placeholders.add(mock);
    for (const name of render.reads.files) filesRead.add(name);
    return hintsOf(render, trace, scenario, clockAndSeed);
  }

  const tasks = tasksOfFile(file, clockAndSeed);
  if (tasks?.length) report.files.push({ path });
  else {
    inspectFileTask(file, clockAndSeed, (render, scenario, trace) => {
      const problems = problemsOf([render.outcome], hintsAfterReads(render, scenario, trace), 'load-error');
      if (tasks) return;
      report.files.push({ path, outcome: render.outcome });
      report.findings.push(...findingsOf(problems, { file: path, start: 0, end: 0 }, scenario));
    });
  }
  for (const task of tasks ?? []) {
    inspectFileTask(task.scenario, clockAndSeed, (render, scenario, trace) => {
      const row = rowOf(task, render, scenario, trace);
      const problems = problemsOf(Object.values(row.fields), hintsAfterReads(render, scenario, trace), 'render-error');
      report.tasks.push(row);
      for (const finding of findingsOf(problems, task.summary.place, scenario))
        report.findings.push({ ...finding, dagId: row.dagId, taskId: row.taskId });
    });
  }
  return { ...report, placeholders: [...placeholders], filesRead: [...filesRead] };
}
