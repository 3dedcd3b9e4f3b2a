import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from './releases';

/** What differs between versions in callbacks and emails. */
export interface CallbackRules {
  /** Whether a task keeps its callbacks, inlets and outlets as new lists, whatever collection it is given. */
  makesLists: boolean;
  /** Whether a callback that follows no failure has `exception` too, as None. */
  alwaysHasException: boolean;
  /** Whether a DAG's callback gets the task whose id sorts last, and not whichever the database lists last. */
  sortsTaskInstances: boolean;
  /** Whether a worker logs the `__name__` of a callback, which a notifier lacks. */
  needsCallbackName: boolean;
  /** Whether a state prints as its value, and not as `TaskInstanceState.FAILED`. */
  printsStateValue: boolean;
}

const AIRFLOW_2: CallbackRules = {
  makesLists: false,
  alwaysHasException: false,
  sortsTaskInstances: false,
  needsCallbackName: true,
  printsStateValue: true,
};

const AIRFLOW_3: CallbackRules = {
  makesLists: true,
  alwaysHasException: true,
  sortsTaskInstances: true,
  needsCallbackName: false,
  printsStateValue: false,
};

/** Undefined for a version without notifiers, whose emails are not simulated. */
export const CALLBACK_RULES = byVersion<CallbackRules | undefined>(
  [BEFORE_2, undefined],
  [ONLY_2, AIRFLOW_2],
  [SINCE_3, AIRFLOW_3],
);
