import type { FullScenario, RunType, Scenario } from './scenario';

export interface RunId {
  type: RunType;
  date: string;
  /** The whole id, if it has the random end that Airflow 3 gives to a run without a logical date. */
  randomId?: string;
}

// 1.10 puts one underscore after `backfill`.
const RUN_ID = /^(scheduled|manual|backfill|asset|dataset)(?:_triggered)?__?(.+?)((?<=[+-]\d\d:\d\d)_[a-z\d]{8})?$/is;

/** A run id as Airflow writes it, in quotes, or as it stands in the address of Airflow's page. */
export function readRunId(typed: string): RunId | undefined {
  const text = typed
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/%(3a|2b)/gi, decodeURIComponent);
  const [, prefix, date, randomEnd] = RUN_ID.exec(text) ?? [];
  if (!prefix) return undefined;
  const type = prefix.toLowerCase().replace('dataset', 'asset') as RunType;
  return { type, date, ...(randomEnd && { randomId: text }) };
}

const LOGGED_VALUE = /AIRFLOW_CTX_([A-Z_]+)=(?:'([^']*)'|"([^"]*)"|(\S*?)(?=\s|AIRFLOW_CTX_|$))/g;
const MAX_LOG_LENGTH = 20_000;

/** The fields that give the run, try and ids of a task log's `AIRFLOW_CTX_*` lines. Undefined if it names no run. */
export function readLoggedRun(text: string): Scenario | undefined {
  if (text.length > MAX_LOG_LENGTH) return undefined;
  const logged: Partial<Record<string, string>> = Object.fromEntries(
    Array.from(text.matchAll(LOGGED_VALUE), ([, name, ...values]) => [name, values.find(Boolean)]),
  );
  const { DAG_ID: dagId, TASK_ID: taskId, DAG_RUN_ID: runId, TRY_NUMBER: tryNumber = '1' } = logged;
  const date = logged.LOGICAL_DATE ?? logged.EXECUTION_DATE;
  if (!date && !runId) return undefined;

  const id = runId ? readRunId(runId) : undefined;
  const runType = id?.type ?? (runId ? 'manual' : 'scheduled');
  // Airflow 3 logs no date for a run that has none. Where only the id was copied, that says nothing.
  const hasNoDate = !date && runType === 'manual' && (!!taskId || !id);
  const isTriggered = runType === 'manual' || runType === 'asset';
  const isUsualId = !!id && !id.randomId && (id.date === date || !date);
  return {
    ...(dagId && { dagId }),
    ...(taskId && { taskId }),
    logicalDate: hasNoDate ? null : (date ?? runId),
    runType,
    triggeredAt: isTriggered && id && id.date !== date ? id.date : null,
    runId: isUsualId ? null : (runId ?? null),
    tryNumber: /^[1-9]\d{0,5}$/.test(tryNumber) ? Number(tryNumber) : 1,
  };
}

/** The scenario that it stands for, if its date is a task log's lines. */
export function withLoggedRun(scenario: FullScenario): FullScenario {
  const logged = scenario.logicalDate?.includes('AIRFLOW_CTX_') && readLoggedRun(scenario.logicalDate);
  return logged ? { ...scenario, ...logged } : scenario;
}
