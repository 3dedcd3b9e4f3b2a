import type { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import type { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { method } from '../../python/type';
import type { Value } from '../../python/value';
import { keptCopy } from './copies';
import { duplicate, findDag } from './dags';
import { dependencyMethods } from './dependencies';
import { groupOf, perLoad, registry, type Dag, type Group } from './registry';
import { contestId, noteIfUncertain } from './uncertain-ids';
import { isSet, orOpaque } from './values';

/** The group that an argument names, or else the one that is open. */
export const findGroup = (value: Value | undefined) => (isSet(value) ? groupOf(value) : registry().openGroups.at(-1));

/** It stands for the group of the tasks that are in no other. */
export const ROOT_GROUP = new Opaque("the DAG's root task group");

const SUFFIX = /__(\d+)$/;

export function noteSuffix({ suffixes }: Dag, id: string): void {
  const match = SUFFIX.exec(id);
  if (!match) return;
  const base = id.slice(0, match.index);
  suffixes.set(base, Math.max(suffixes.get(base) ?? 0, Number(match[1])));
}

/** An id with the next free `__1`, `__2` … on it, if the DAG has a task or group with it. */
export function uniqueId(id: string, prefix: string, dag: Dag | undefined, kind: 'tasks' | 'groupIds'): string {
  if (!dag?.[kind].has(prefix + id)) return id;
  const base = id.replace(SUFFIX, '');
  return `${base}__${(dag.suffixes.get(prefix + base) ?? 0) + 1}`;
}

function checkGroupId(id: string, hasPrefix: boolean): void {
  const { rules } = registry();
  if (/^[\p{L}\p{N}_-]+$/u.test(id) || !(hasPrefix || rules.validatesWithAttrs)) return;
  const last = rules.validatesWithAttrs ? ', and' : ' and';
  const message = `The key ${repr(id)} has to be made of alphanumeric characters, dashes${last} underscores exclusively`;
  throw new PyError(rules.valueError, message);
}

function initialize(
  self: Instance,
  given: Value,
  hasPrefix: Value,
  parentGroup: Value,
  dagValue: Value,
  defaults: Value,
  options: Dict,
) {
  const [parent, dag] = [findGroup(parentGroup), findDag(dagValue)];
  const [outer, written] = [parent?.prefix ?? '', orOpaque(() => str(given))];
  let unknown = written instanceof Opaque ? written : parent?.unknown;
  let label = written instanceof Opaque ? '…' : written;
  if (!unknown) checkGroupId(label, truthy(hasPrefix));
  if (dag?.groupIds.has(outer + label)) unknown ??= contestId(dag, outer + label);
  if (isSet(options.get('add_suffix_on_collision'))) label = uniqueId(label, outer, dag, 'groupIds');
  const id = outer + label;
  if (dag && (dag.groupIds.has(id) || dag.tasks.has(id)) && !unknown && !session().uncertainty)
    throw duplicate('group_id', label);
  if (dag) {
    dag.groupIds.add(id);
    noteSuffix(dag, id);
    noteIfUncertain(dag, id);
  }
  const group: Group = {
    object: self,
    id,
    prefix: truthy(hasPrefix) ? `${id}.` : '',
    defaults: [...(parent?.defaults ?? []), keptCopy(defaults)],
    tasks: [],
    parent,
    unknown,
    isMapped: parent?.isMapped,
  };
  registry().groups.set(self, group);
  self.attributes
    .set('group_id', unknown ?? id)
    .set('node_id', unknown ?? id)
    .set('label', unknown ?? label);
  self.attributes.set('prefix_group_id', hasPrefix).set('tooltip', options.get('tooltip') ?? '');
  if (parent) self.attributes.set('parent_group', parent.object);
  return null;
}

export const groupClass = perLoad('TaskGroup', () =>
  new UserClass('TaskGroup', 'airflow.utils.task_group', [], new Map(), {
    findMissing(_, name) {
      throw new NotSimulated(`TaskGroup.${name}`);
    },
  }).declare<Instance>([
    ...dependencyMethods(),
    method(
      'def TaskGroup.__init__(self, group_id, prefix_group_id=True, parent_group=None, dag=None, default_args=None, **kwargs)',
      '',
      initialize,
    ),
    method('def __enter__(self)', '', (self) => (registry().openGroups.push(groupOf(self)!), self)),
    method('def __exit__(self, *error)', '', () => (registry().openGroups.pop(), null)),
  ]),
);
