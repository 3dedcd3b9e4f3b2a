import { className } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { ordered, truthy } from '../../python/compare';
import { PyError, typeError, unlessRaised, valueError } from '../../python/errors';
import { toInt } from '../../python/numbers';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { isPython36 } from '../../python/runtime';
import { TimeDelta, timedeltaOf } from '../../python/time/timedelta';
import { asString, plain, type Keywords, type Value } from '../../python/value';
import { installation } from '../installation';
import { checkTypes, classText, lacksType } from './argument-types';
import { isRecordedAttribute } from './base-attributes';
import { collected } from './callbacks';
import { registry } from './registry';
import { inUtc, isSet, orOpaque } from './values';

// What BaseOperator's constructor makes of its arguments, and which it refuses.

/** For the errors that name a task. */
export interface TaskNames {
  dagId?: string;
  taskId: string;
  owner: string;
}

/** The arguments that become attributes as they are. */
const KEPT =
  /^(owner|email\w*|retry_exponential_backoff|depends_on_past|ignore_first_depends_on_past|wait_for_\w+|queue|pool|sla|run_as_user|task_concurrency|max_active_tis_\w+|do_xcom_push|doc\w*|map_index_template|multiple_outputs|executor|task_display_name|allow_nested_operators)$/;

/** These place the task, or are no attributes in the form that they are given. */
const HANDLED_ELSEWHERE = new Set(['task_id', 'dag', 'task_group', 'default_args', 'params']);

const WEIGHT_RULES = new Set(['absolute', 'downstream', 'upstream']);

function triggerRuleOf(value: Value, { dagId = '', taskId }: TaskNames): Value {
  const { triggerRules, renamedTriggerRules, badTriggerRule } = registry().rules;
  const rule = str(plain(value));
  if (triggerRules.includes(rule)) return installation().profile.triggerRule(renamedTriggerRules[rule] ?? rule);
  const [pythonClass, known] = badTriggerRule(triggerRules);
  throw new PyError(pythonClass, `The trigger_rule must be one of ${known},'${dagId}.${taskId}'; received '${rule}'.`);
}

function retriesOf(value: Value): Value {
  const { rules } = registry();
  if (!rules.checksArguments) return value;
  if (value === null) return rules.noRetries;
  const retries = unlessRaised(['TypeError', 'ValueError'], () => toInt(value));
  if (retries !== undefined) return retries;
  throw new PyError(rules.argumentError, `'retries' type must be int, not ${className(value)}`);
}

function poolSlotsOf(value: Value, { dagId, taskId, owner }: TaskNames): Value {
  if (!ordered('<', value, 1n)) return value;
  const problem = (dag?: string) => `pool slots for ${taskId}${dag ? ` in dag ${dag}` : ''} cannot be less than 1`;
  // 1.10 checks this before the task has its DAG.
  if (!registry().rules.checksArguments) throw new PyError('AirflowException', problem(`adhoc_${owner}`));
  throw valueError(problem(dagId));
}

function weightRuleOf(value: Value, names: TaskNames): Value {
  const { rules } = registry();
  const rule = asString(value);
  // A name with dots may be that of a plugin's strategy.
  if (rule !== undefined && !WEIGHT_RULES.has(rule) && !rule.includes('.'))
    throw new PyError(...rules.badWeightRule(rule, `${names.dagId ?? ''}.${names.taskId}`));
  return rules.checksArguments ? new Opaque("the task's weight_rule") : value;
}

function priorityWeightOf(value: Value, { taskId }: TaskNames): Value {
  if (!registry().rules.checksPriorityFirst || !lacksType(value, 'int')) return value;
  throw new PyError(
    'AirflowException',
    `\`priority_weight\` for task '${taskId}' only accepts integers, received '${classText(value)}'.`,
  );
}

function timeoutOf(value: Value): Value {
  if (!registry().rules.checksArguments || !lacksType(value, 'datetime.timedelta')) return value;
  throw valueError(`execution_timeout must be timedelta object but passed as type: ${classText(value)}`);
}

const RESOURCES = new Set<Value>(['cpus', 'ram', 'disk', 'gpus']);

/** Pods once took their limits under this name, which now reaches BaseOperator. */
function resourcesOf(value: Value): Value {
  const stray = value instanceof Dict ? [...value.iter()].find((key) => !RESOURCES.has(key)) : undefined;
  if (stray === undefined) return value === null ? null : new Opaque("the task's resources");
  throw typeError(`${isPython36() ? '' : 'Resources.'}__init__() got an unexpected keyword argument '${str(stray)}'`);
}

const delayOf = (value: Value) => (value instanceof TimeDelta ? value : timedeltaOf({ seconds: value }));

/** In the order that Airflow checks them. */
const CONVERSIONS = new Map<string, (value: Value, names: TaskNames) => Value>([
  ['execution_timeout', timeoutOf],
  ['start_date', inUtc],
  ['end_date', inUtc],
  ['executor_config', (value) => (truthy(value) ? value : new Dict())],
  ['retries', retriesOf],
  ['pool_slots', poolSlotsOf],
  ['trigger_rule', triggerRuleOf],
  ['retry_delay', delayOf],
  ['max_retry_delay', (value) => (value !== null && registry().rules.checksArguments ? delayOf(value) : value)],
  ['priority_weight', priorityWeightOf],
  ['weight_rule', weightRuleOf],
  ['resources', resourcesOf],
]);

/** The attributes that BaseOperator's arguments become. Those that are left out keep Airflow's defaults. */
export function attributesFrom(keywords: Keywords, names: TaskNames): Map<string, Value> {
  const attributes = new Map<string, Value>();
  for (const [name, convert] of CONVERSIONS) {
    const value = keywords.get(name);
    if (value !== undefined)
      attributes.set(name, value instanceof Opaque ? value : orOpaque(() => convert(value, names)));
  }
  for (const [name, value] of keywords) {
    const isOther = !CONVERSIONS.has(name) && !HANDLED_ELSEWHERE.has(name) && isRecordedAttribute('Operator', name);
    if (!isOther || (value === null && !/^(owner|queue)$/.test(name))) continue;
    attributes.set(name, KEPT.test(name) ? value : (collected(name, value) ?? new Opaque(`the task's ${name}`)));
    const flag = `has_${name}`;
    if (isRecordedAttribute('Operator', flag)) attributes.set(flag, value instanceof Opaque ? value : truthy(value));
  }
  const waits = keywords.get('wait_for_downstream');
  if (isSet(waits)) attributes.set('depends_on_past', waits instanceof Opaque ? waits : true);
  const concurrency = keywords.get('task_concurrency');
  if (isSet(concurrency) && !isSet(keywords.get('max_active_tis_per_dag')))
    if (isRecordedAttribute('Operator', 'max_active_tis_per_dag'))
      attributes.set('max_active_tis_per_dag', concurrency);
  const { taskArgumentTypes, validatesWithAttrs } = registry().rules;
  checkTypes(taskArgumentTypes, (name) => attributes.get(name), validatesWithAttrs ? names.taskId : undefined);
  return attributes;
}
