import { assumeAll, withAssumptions } from '../../python/assumptions';
import { Failure, NotSimulated } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import { declaredAssets } from '../assets/declared';
import { installation } from '../installation';
import { fromTask } from '../load/base-attributes';
import { findTask, type Task } from '../load/registry';
import { orOpaque } from '../load/values';
import { countInstances } from '../mapping/counts';
import { runTimeValueOf } from '../mapping/run-time-value';
import { unmap } from '../mapping/unmap';
import { withCallback } from './callback';
import type { TaskDefinition } from './definition';
import { orFailure } from './fields';
import { withLabel } from './label';
import { defineTask, siteOf } from './python-task';
import { jinjaIn } from './strings';

/** Notes the Jinja in values that are looked up while the task renders, which Airflow then leaves alone. */
function notingUnrendered(definition: TaskDefinition, resolved: Value[]): TaskDefinition {
  const unrendered = resolved.flatMap((value) => jinjaIn(value).map((text) => ({ text, isFromXCom: true })));
  return {
    ...definition,
    unrendered,
    renderObject(value, render, isWholeField) {
      const result = definition.renderObject!(value, render, isWholeField);
      const source = runTimeValueOf(value);
      const isFromXCom = !!source?.references.length;
      if (source) for (const text of jinjaIn(result)) unrendered.push({ text, isFromXCom });
      return result;
    },
  };
}

function defineUnmapped(task: Task): TaskDefinition {
  const { mapIndex } = installation().scenario;
  const scheduled = orOpaque(() => countInstances(task, 'scheduler'));
  const count = orOpaque(() => countInstances(task, 'worker'));
  if (scheduled === 0)
    throw new NotSimulated('a task that is mapped over nothing, which Airflow skips; give it something to map over');
  const { task: operator, resolved } = task.mapping ? unmap({ task, mapIndex }) : { task, resolved: [] };
  const definition = defineTask(operator);
  return {
    ...notingUnrendered(definition, resolved),
    mapIndex,
    ...(typeof scheduled === 'number' && typeof count === 'number' && { counts: { scheduled, meant: count } }),
    isUnmapped: !!task.mapping,
    isResolved: (value) => resolved.includes(value),
    attribute(owner, name) {
      if (owner === 'TaskInstance') return fromTask(task.object, name);
      if (owner === 'context' && name === 'expanded_ti_count') return count instanceof Opaque ? count : BigInt(count);
      return definition.attribute?.(owner, name);
    },
  };
}

/** A task whose instance cannot be made still has its run. It fails before any field renders. */
function defineMapped(task: Task): TaskDefinition {
  const { result, assumptions } = withAssumptions(() => orFailure(() => defineUnmapped(task)));
  if (!(result instanceof Failure)) return result;
  const { source, start, end } = siteOf(task);
  if (!result.span) Object.assign(result, { source, span: { start, end } });
  function check(): never {
    assumeAll(assumptions);
    throw result;
  }
  return { ...defineTask(task), check };
}

/** The instance of a DAG file's task that the scenario chooses. */
export function defineInstance(task: Task): TaskDefinition {
  const definition = task.isMapped ? defineMapped(task) : notingUnrendered(defineTask(task), []);
  const operator = findTask(definition.task!)!;
  return {
    ...(withCallback(definition, operator) ?? withLabel(definition, operator)),
    assets: () => declaredAssets(task.dag!),
  };
}
