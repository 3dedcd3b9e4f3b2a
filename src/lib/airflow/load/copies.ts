import { deepCopy, type CopyRule } from '../../python/interpreter/copies';
import { Instance } from '../../python/interpreter/instance';
import type { Value } from '../../python/value';
import { findTask, registry } from './registry';

/** An enum's members are their own copies, and we know Airflow's objects by their identity. */
const isCopied: CopyRule = (object) =>
  object instanceof Instance &&
  object.constructor === Instance &&
  !object.ownClass.hooks.construct &&
  !findTask(object) &&
  !registry().resolvers.has(object) &&
  !registry().dags.has(object);

/** What Airflow keeps of params and default arguments, so that later changes to the original do not reach it. */
export const keptCopy = (value: Value) => deepCopy(value, isCopied);
