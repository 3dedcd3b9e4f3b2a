import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from './releases';

/** What differs between versions in how tasks are mapped. */
export interface MappingRules {
  /** The arguments that `partial` fills in itself, so that none of them can be mapped. */
  presetArguments: string[];
  /** Whether `partial` takes every argument of BaseOperator from `default_args`, and not only those. */
  presetsAnyDefault: boolean;
  /** Whether a mapped `@task` hands all its `default_args` to the constructor, which refuses those that it lacks. */
  passesEveryDefault: boolean;
  /** Whether a worker has the API server to ask, and so its own way to pull and count what it is mapped over. */
  pullsFromApi: boolean;
  /** Whether an instance knows the tasks before and after it. */
  keepsNeighbours: boolean;
  /** Whether a group's arguments and the trigger rule `always` are checked while the file loads. */
  checksEarly: boolean;
  /** Whether a task fails for returning no list even when its result is only an item of what is mapped over. */
  countsNestedResults: boolean;
  refusesSla: boolean;
}

const SHARED_PRESETS = `task_id dag task_group allow_nested_operators depends_on_past execution_timeout executor_config
  ignore_first_depends_on_past inlets outlets map_index_template on_execute_callback on_failure_callback
  on_retry_callback on_skipped_callback on_success_callback owner pool_slots priority_weight queue retries retry_delay
  max_retry_delay retry_exponential_backoff trigger_rule wait_for_past_depends_before_skipping wait_for_downstream
  weight_rule`;

const AIRFLOW_2: MappingRules = {
  presetArguments:
    `${SHARED_PRESETS} start_date end_date email pool sla max_active_tis_per_dag max_active_tis_per_dagrun
    run_as_user executor resources doc doc_json doc_md doc_rst doc_yaml task_display_name logger_name`.split(/\s+/),
  presetsAnyDefault: false,
  passesEveryDefault: true,
  pullsFromApi: false,
  keepsNeighbours: false,
  checksEarly: false,
  countsNestedResults: true,
  refusesSla: true,
};

const AIRFLOW_3: MappingRules = {
  presetArguments: `${SHARED_PRESETS} email_on_failure email_on_retry`.split(/\s+/),
  presetsAnyDefault: true,
  passesEveryDefault: false,
  pullsFromApi: true,
  keepsNeighbours: true,
  checksEarly: true,
  countsNestedResults: false,
  refusesSla: false,
};

/** Undefined for a version that maps no tasks. */
export const MAPPING_RULES = byVersion<MappingRules | undefined>(
  [BEFORE_2, undefined],
  [ONLY_2, AIRFLOW_2],
  [SINCE_3, AIRFLOW_3],
);
