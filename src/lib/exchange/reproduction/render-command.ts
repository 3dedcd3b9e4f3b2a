import { parseExtra } from '../../airflow/objects/connection-uri';
import type { Outcome } from '../../airflow/outcome';
import type { Reads } from '../../scenario/reads';
import type { FullScenario } from '../../scenario/scenario';
import { codeOf } from '../../scenario/shareable';

/** A scenario with what the playground made of it. */
export interface Rendering {
  scenario: FullScenario;
  reads: Reads;
  outcome: Outcome;
}

/** One way in which a version's render command parts from a worker. */
export interface Difference {
  affects(rendering: Rendering): boolean;
  /** What the command does, to follow its name in a sentence. */
  says: string;
}

const mentions = (pattern: RegExp) => (rendering: Rendering) => pattern.test(codeOf(rendering.scenario));

/** The arguments of each `xcom_pull`, to one level of inner brackets. */
const pullsOf = ({ scenario }: Rendering) =>
  Array.from(
    codeOf(scenario).matchAll(/\bxcom_pull\(((?:[^()]|\([^()]{0,500}\)){0,500})/g),
    // In a template that is JSON or a Python string, quotes and line breaks may be escaped.
    ([, text]) => text.replace(/\\(?:n|(["']))/g, '$1').trim(),
  );

/** The text from the start of a pull's `task_ids` on; empty if it has none. */
function taskIdsOf(pull: string): string {
  const text = /\btask_ids\s*=\s*([^]*)/.exec(pull)?.[1] ?? (/^\w+\s*=/.test(pull) ? '' : pull);
  return /^none\b/i.test(text) ? '' : text;
}

const pulls = (test: (taskIds: string, pull: string) => boolean) => (rendering: Rendering) =>
  pullsOf(rendering).some((pull) => test(taskIdsOf(pull), pull));

function pullsSeveralInstances(rendering: Rendering): boolean {
  const readsMapped = rendering.scenario.xcoms.some(
    ({ mapIndex = -1 }, index) => mapIndex >= 0 && rendering.reads.xcoms.has(index),
  );
  return pullsOf(rendering).some(
    (pull) => /\bmap_indexes\s*=\s*([[(]|range\b)/.test(pull) || (readsMapped && !/\bmap_indexes\s*=\s*\d/.test(pull)),
  );
}

function failsToGetVariable({ scenario, outcome }: Rendering): boolean {
  const hasJsonDefault = /\bvar\.json\.get\([^(),]{1,300},/.test(codeOf(scenario));
  return (
    ('error' in outcome && outcome.error === 'AirflowRuntimeError') ||
    (hasJsonDefault && Object.values(scenario.variables).some((text) => parseExtra(text) === undefined))
  );
}

export const DEDENTED_OUTPUT: Difference = {
  affects: ({ outcome }) => 'text' in outcome && outcome.text.trimEnd().includes('\n'),
  says: 'changes the indentation of a text of several lines as it prints it.',
};

export const FIRST_TRY: Difference = {
  affects: (rendering) => rendering.scenario.tryNumber > 1 && mentions(/\btry_number\b/)(rendering),
  says: 'always renders the first try.',
};

export const UNSTARTED_TASK_INSTANCE: Difference = {
  affects: mentions(
    /\b(ti|task_instance)(\s*(\}\}|\|)|\.(state|start_date|hostname|execution_date|key|prev_attempted_tries|next_try_number|job_id|pid|operator|queued_dttm)\b)/,
  ),
  says: 'makes a task instance that has not started, so its state, dates, tries and hostname differ.',
};

/** Airflow 3's command builds its context from the database's models, and a worker from the Task SDK's. */
export const DATABASE_CONTEXT: Difference[] = [
  {
    affects: pulls((taskIds) => /^[[(]/.test(taskIds)),
    says: 'fails with an AttributeError on an xcom_pull from a list of tasks.',
  },
  {
    affects: pulls((taskIds) => /^(?!f["'])\w|^["'][^"']*["']\.split\b/.test(taskIds)),
    says: 'fails with an AttributeError if the task_ids of an xcom_pull turn out to be a list.',
  },
  {
    affects: pullsSeveralInstances,
    says: "fails with an AttributeError on a pull of a mapped task's XComs, unless map_indexes is one number.",
  },
  {
    affects: pulls((taskIds) => taskIds === ''),
    says: "looks in every task's XComs when xcom_pull has no task_ids, and may fail there. A worker looks in the task's own.",
  },
  {
    affects: pulls((_, pull) => /\bdefault\s*=/.test(pull)),
    says: 'gives the default of an xcom_pull in other cases than a worker does.',
  },
  {
    affects: failsToGetVariable,
    says: 'raises KeyError for a missing variable, and JSONDecodeError for one that var.json cannot read.',
  },
  {
    affects: mentions(
      /\b(ti|task_instance)(\s*(\}\}|\|)|\.(?!(xcom_pull|xcom_push|task_id|dag_id|run_id|try_number|max_tries|map_index|start_date|hostname|task)\b)\w)/,
    ),
    says: "gives the database's task instance as ti, which has other attributes than a worker's.",
  },
  {
    affects: mentions(
      /\{\{-?\s*(dag|dag_run|conn\.\w+)\s*(-?\}\}|\|)|\bdag\.schedule\b|\bconn\.\w+\.(id|is_\w*encrypted)\b/,
    ),
    says: "gives the database's DAG, run and connections, which print differently and have other attributes.",
  },
  {
    affects: (rendering) => /\w/.test(rendering.scenario.conf) && mentions(/\btask\.params\b/)(rendering),
    says: "leaves the run's conf out of task.params.",
  },
  {
    affects: mentions(/\b(test_mode|triggering_asset_events|expanded_ti_count)\b/),
    says: 'has other values for test_mode, triggering_asset_events and expanded_ti_count.',
  },
];
