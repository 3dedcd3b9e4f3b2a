import { qualifiedClassName } from '../../../python/attributes';
import { nested } from '../../../python/budget';
import { Dict } from '../../../python/builtins/dict';
import { Tuple } from '../../../python/builtins/tuple';
import { NotSimulated, PyError } from '../../../python/errors';
import { Opaque } from '../../../python/opaque';
import { str } from '../../../python/repr';
import { toList } from '../../../python/sequences';
import { asString, PyObject, type Value } from '../../../python/value';
import { installation } from '../../installation';
import { isIn, SINCE_2 } from '../../versions/releases';
import type { ConstructorCall } from '../recorded-constructor';
import { isSet } from '../values';
import type { Rules } from '.';

const words = (text: string) => text.split(/\s+/);
const isProvider = () => isIn(SINCE_2, installation().profile.version);
const refuse = (message: string) => new PyError('AirflowException', message);

// In the order that they are added to `json`.
const SUBMITTED = words(`tasks spark_jar_task notebook_task spark_python_task spark_submit_task pipeline_task dbt_task
  new_cluster existing_cluster_id libraries run_name timeout_seconds`);
const SUBMITTED_LAST = words('idempotency_token access_control_list git_source');
const RUN_NOW = words(`job_id job_name notebook_params python_params python_named_params jar_params spark_submit_params
  idempotency_token job_parameters dbt_commands`);
const CREATED = words(`name description tags tasks job_clusters email_notifications webhook_notifications
  notification_settings timeout_seconds schedule max_concurrent_runs git_source access_control_list`);

/** The `json` argument itself is changed, so tasks that share one see each other's arguments. */
function startingJson(call: ConstructorCall): Dict | undefined {
  const given = call.value('json');
  const json = isSet(given) ? given : new Dict();
  call.self.attributes.set('json', json);
  if (json instanceof Dict || json instanceof Opaque) return json instanceof Dict ? json : undefined;
  const merged = [...call.keywords.keys()].find((name) => [SUBMITTED, RUN_NOW, CREATED].flat().includes(name));
  if (merged || call.facts.parameters.includes('run_name'))
    throw new NotSimulated(`how ${call.facts.name} adds ${merged ?? 'run_name'} to a json that is no dict`);
  return undefined;
}

function merge(json: Dict, call: ConstructorCall, names: string[]): void {
  for (const name of names.filter((each) => call.facts.parameters.includes(each))) {
    const value = call.value(name);
    if (value !== null) json.set(name, value);
  }
}

/** Numbers become strings, and anything else that is not JSON is refused. */
function normalized(value: Value, path: string): Value {
  if (value instanceof Opaque || asString(value) !== undefined) return value;
  if (typeof value === 'boolean' && isProvider()) return value;
  if (value instanceof Dict)
    return nested(
      () => new Dict(Array.from(value.entries(), ([key, item]) => [key, normalized(item, `${path}[${str(key)}]`)])),
    );
  if (Array.isArray(value) || value instanceof Tuple)
    return nested(() => toList(value).map((item, index) => normalized(item, `${path}[${index}]`)));
  if (value !== null && !(value instanceof PyObject)) return str(value);
  throw refuse(`Type <class '${qualifiedClassName(value)}'> used for parameter ${path} is not a number or a string`);
}

function normalize({ self: { attributes } }: ConstructorCall): void {
  attributes.set('json', normalized(attributes.get('json')!, 'json'));
}

export const DATABRICKS_RULES: Rules = {
  DatabricksSubmitRunOperator: {
    checks: ['json', ...SUBMITTED, ...SUBMITTED_LAST],
    construct(call) {
      const json = startingJson(call);
      if (!json) return;
      merge(json, call, SUBMITTED);
      if (!json.contains('run_name')) json.set('run_name', call.value('task_id'));
      merge(json, call, SUBMITTED_LAST);
      if (!isProvider()) return normalize(call);
      if (json.contains('dbt_task') && !json.contains('git_source'))
        throw refuse('git_source is required for dbt_task');
      const pipeline = call.value('pipeline_task');
      if (pipeline instanceof Dict && pipeline.contains('pipeline_id') && pipeline.contains('pipeline_name'))
        throw refuse("'pipeline_name' is not allowed in conjunction with 'pipeline_id'");
    },
  },
  DatabricksRunNowOperator: {
    checks: ['json', ...RUN_NOW],
    construct(call) {
      const json = startingJson(call);
      if (json) merge(json, call, RUN_NOW);
      if (isProvider() && json?.contains('job_id') && json.contains('job_name'))
        throw refuse("Argument 'job_name' is not allowed with argument 'job_id'");
      normalize(call);
    },
  },
  DatabricksCreateJobsOperator: {
    checks: ['json', ...CREATED],
    construct(call) {
      const json = startingJson(call);
      if (json) merge(json, call, CREATED);
      normalize(call);
    },
  },
};
