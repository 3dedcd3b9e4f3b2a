import { installation } from '../installation';
import { tasksIn } from '../load/dependencies';
import type { Group, Task } from '../load/registry';
import { asFailure } from '../outcome';
import type { Counter, ExpandInput } from './expand-input';
import { lengthOfResult, resultRows } from './results';
import { mappingRules } from './run-time-value';
import { product } from './sequences';

/** The mapped groups around a task or group, the innermost first. */
function mappedGroupsFrom(group: Group | undefined): Group[] {
  return group ? [...(group.expandInput ? [group] : []), ...mappedGroupsFrom(group.parent)] : [];
}

export const mappedGroupsOf = (task: Task) => mappedGroupsFrom(task.group);

const inputsOfGroup = (group: Group | undefined) => mappedGroupsFrom(group).map(({ expandInput }) => expandInput!);
const inputsOf = ({ mapping, group }: Task) => (mapping ? [mapping.input] : inputsOfGroup(group));

function countOf(inputs: ExpandInput[], counter: Counter): number {
  const nested = mappingRules()!.countsNestedResults ? tasksIn(inputs.map(({ given }) => given)) : [];
  for (const task of new Set(nested)) if (!task.isMapped && resultRows(task).length > 0) lengthOfResult(task);
  return product(inputs.map((input) => input.count(counter)));
}

export const countOfGroup = (group: Group, counter: Counter) => countOf(inputsOfGroup(group), counter);
export const countInstances = (task: Task, counter: Counter) => countOf(inputsOf(task), counter);

/** How many instances a mapped task has, or why that is not known. */
export interface Instances {
  count?: number;
  unknown?: string;
  isOverXComs: boolean;
  /** The tasks that it is mapped over and that have no XCom among the mocks. */
  missingXComs: { taskId: string; isMapped: boolean }[];
}

/** It runs no constructor and no template, and notes no mock as read. */
export function instancesOf(task: Task): Instances {
  const { xcoms } = installation().reads;
  const readBefore = [...xcoms];
  const sources = new Set(inputsOf(task).flatMap(({ references }) => references.map((each) => each.task)));
  const missingXComs = [...sources]
    .filter((source) => resultRows(source).length === 0)
    .map(({ id, mapping }) => ({ taskId: id, isMapped: !!mapping }));
  const isOverXComs = sources.size > 0;
  try {
    return { count: countInstances(task, 'scheduler'), isOverXComs, missingXComs };
  } catch (error) {
    return { unknown: asFailure(error).message, isOverXComs, missingXComs };
  } finally {
    xcoms.clear();
    for (const index of readBefore) xcoms.add(index);
  }
}
