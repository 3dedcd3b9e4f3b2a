import { attempt, NotSimulated, PyError, valueError } from '../../../python/errors';
import { repr } from '../../../python/repr';
import { toList } from '../../../python/sequences';
import { asString, type Value } from '../../../python/value';
import { installation } from '../../installation';
import { BEFORE_2, isIn, SINCE_3 } from '../../versions/releases';
import type { ConstructorCall } from '../recorded-constructor';
import { isSet } from '../values';
import type { Rules } from '.';

const LISTS = ['allowed_states', 'skipped_states', 'failed_states'];
const RUN_STATES = ['success', 'running', 'failed'];
const TASK_STATES = [...RUN_STATES, 'upstream_failed', 'skipped', 'up_for_retry', 'up_for_reschedule', 'queued'];

const version = () => installation().profile.version;
const runStates = () => (isIn(BEFORE_2, version()) ? RUN_STATES : [...RUN_STATES, 'queued']);
const taskStates = () => [
  ...TASK_STATES,
  null,
  'scheduled',
  ...(isIn(BEFORE_2, version()) ? [] : ['removed', 'restarting', 'deferred']),
];

/** The states in an argument. Those that are not known, such as `State.SUCCESS`, are taken to be right. */
function statesIn(call: ConstructorCall, name: string): Value[] {
  const given = call.facts.parameters.includes(name) ? call.value(name) : null;
  if (!isSet(given)) return [];
  const states = attempt(() => toList(given)) ?? [];
  return states.flatMap((state) => attempt(() => [asString(state) ?? state]) ?? []);
}

export const STATE_RULES: Rules = {
  ExternalTaskSensor: {
    checks: LISTS,
    construct(call) {
      const hasAllowed = isSet(call.value('allowed_states'));
      const states = [...(hasAllowed ? [] : ['success']), ...LISTS.flatMap((name) => statesIn(call, name))];
      if (!isIn(BEFORE_2, version()) && new Set(states).size < states.length)
        throw new PyError(
          isIn(SINCE_3, version()) ? 'DuplicateStateError' : 'AirflowException',
          'Duplicate values provided across allowed_states, skipped_states and failed_states.',
        );
      const { attributes } = call.self;
      const targets = ['external_task_id', 'external_task_ids', 'external_task_group_id'];
      const valid: Value[] = targets.some((name) => isSet(attributes.get(name))) ? taskStates() : runStates();
      const invalid = states.find((state) => !valid.includes(state));
      if (invalid !== undefined)
        throw new NotSimulated(`the ValueError that ExternalTaskSensor raises for the state ${repr(invalid)}`);
      for (const name of LISTS.filter((each) => isSet(call.keywords.get(each))))
        attributes.set(name, attempt(() => toList(call.value(name))) ?? call.value(name));
    },
  },
  TriggerDagRunOperator: {
    checks: LISTS,
    construct(call) {
      const valid: Value[] = runStates();
      const invalid = LISTS.flatMap((name) => statesIn(call, name)).find((state) => !valid.includes(state));
      if (invalid !== undefined) throw valueError(`${repr(invalid)} is not a valid DagRunState`);
    },
  },
};
