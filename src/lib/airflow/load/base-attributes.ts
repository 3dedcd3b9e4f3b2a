import { findAttribute } from '../../python/attributes';
import { NotSimulated } from '../../python/errors';
import { realNamesOf } from '../../python/type';
import type { Value } from '../../python/value';
import { plainTaskOf } from '../objects/dag';
import { installation } from '../installation';
import { defaultOf } from '../objects/airflow-object';

/** What BashOperator has and BaseOperator lacks. */
const BASH_ONLY =
  /^(bash_command|env|cwd|append_env|output_encoding|output_processor|skip_on_exit_code|xcom_push_flag|subprocess_hook|get_env|refresh_bash_command)$/;
/** What each operator may set for itself. */
const BY_CLASS =
  /^(ui_\w+|inherits_from_\w+|shallow_copy_attrs|operator_extra_links|do_xcom_push|start_from_trigger|start_trigger_args|overwrite_\w+|template_fields_renderers)$/;

/** Whether the recorded DAG or BashOperator has an attribute. */
export const isRecordedAttribute = (key: 'DAG' | 'Operator', name: string) =>
  realNamesOf(installation().profile.objects().classes[key]).has(name);

/**
 * An attribute that a task does not set itself. Only BashOperator's are recorded, so with `mayHaveMore` any other name
 * is not simulated.
 */
export function baseAttribute(operator: string, name: string, mayHaveMore: boolean): Value | undefined {
  const isBash = operator === 'BashOperator';
  const isShared = isRecordedAttribute('Operator', name) && (isBash || !BASH_ONLY.test(name));
  if (isShared ? !isBash && BY_CLASS.test(name) : mayHaveMore) throw new NotSimulated(`${operator}.${name}`);
  if (!isShared) return undefined;
  if (name === 'trigger_rule') return installation().profile.triggerRule('all_success');
  const { simulation } = installation();
  const value = simulation ? findAttribute(plainTaskOf(simulation), name) : defaultOf('Operator', name);
  if (value === undefined) throw new NotSimulated(`${operator}.${name}`);
  return value;
}

/** The attributes of a task instance that it copies from its task. */
const COPIED =
  /^(pool|pool_slots|queue|run_as_user|executor_config|executor|task_display_name|operator_name|custom_operator_name)$/;
const RENAMED = new Map(Object.entries({ max_tries: 'retries', operator: 'task_type' }));

export function fromTask(task: Value, name: string): Value | undefined {
  if (name === 'priority_weight') return findAttribute(task, 'priority_weight_total');
  const own = RENAMED.get(name) ?? (COPIED.test(name) && name);
  return own ? findAttribute(task, own) : undefined;
}
