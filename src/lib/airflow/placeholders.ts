import { callMethod } from '../python/attributes';
import { Dict, dictMethods } from '../python/builtins/dict';
import { attempt } from '../python/errors';
import { markOf, marksIn, nameIn, refuseMarks, undecided } from '../python/placeholders/marks';
import { Placeholder } from '../python/placeholders/placeholder';
import { defineType, method, type PyType } from '../python/type';
import type { Value } from '../python/value';
import { installation } from './installation';
import type { XComRow } from './objects/xcom-table';
import type { Outcome } from './outcome';

// Mocks that have no value and stand for themselves. This loads only for scenarios that ask for it.

export { callWithMarks } from '../python/placeholders/calls';

/** The mark for a mock that is always text. */
export function textFor(mock: string): string {
  refuseMarks(mock);
  const mark = markOf(mock);
  installation().reads.placeholders.add(nameIn(mark));
  return mark;
}

export const valueFor = (mock: string, mayBeUndefined = false): Value => new Placeholder(textFor(mock), mayBeUndefined);

/** An XCom for each of these tasks, except one that its DAG lacks and, until it has run, the very task. */
export function xcomRows(taskIds: string[], key: string | null, isOfOtherDag: boolean): XComRow[] {
  const { scenario, definition } = installation().simulation!;
  const isInDag = (id: string) =>
    !definition.dag || attempt(() => callMethod(definition.dag!, 'has_task', id)) !== false;
  const suffix = key === null || key === 'return_value' ? '' : `[${key}]`;
  return taskIds
    .filter((id) => isOfOtherDag || (id === scenario.taskId ? definition.hasRun?.() : isInDag(id)))
    .map((taskId) => ({
      taskId,
      key: key ?? 'return_value',
      mapIndex: -1,
      read: () => valueFor(`xcom.${taskId}${suffix}`),
    }));
}

const confType = defineType<Dict>('dict', () => [
  ...dictMethods(),
  method('get(key, default=None, /)', 'The value of a key, or the default.', (self, key, fallback) => {
    const value = fallback === null ? self.item(key) : self.get(key);
    return value === undefined ? fallback : value;
  }),
]);

/** The conf of a run that somebody triggers, who gives whatever keys the DAG asks for. */
export class OpenConf extends Dict {
  constructor(given: Dict) {
    super(given.entries());
  }

  get type(): PyType {
    return confType;
  }

  get isDict(): boolean {
    return true;
  }

  item(key: Value): Value | undefined {
    if (this.contains(key)) return this.get(key);
    return typeof key === 'string' ? valueFor(`dag_run.conf.${key}`, true) : undefined;
  }
}

/** The mock that a mark stands for, or for a part of. */
function mockOf(mark: string): string | undefined {
  const { placeholders } = installation().reads;
  let name = nameIn(mark);
  while (name && !placeholders.has(name))
    name = name.slice(0, Math.max(name.lastIndexOf('.'), name.lastIndexOf('['), 0));
  return name || undefined;
}

const textOf = (outcome: Outcome) => {
  if ('text' in outcome) return outcome.text;
  return 'error' in outcome ? outcome.message : outcome.unsupported;
};

/** An outcome with the mocks that stand in it. An error about a mark may not happen with the real value. */
export function withPlaceholders(outcome: Outcome): Outcome {
  const marks = marksIn(textOf(outcome));
  const placeholders = [...new Set(marks.flatMap((mark) => mockOf(mark) ?? []))];
  if (placeholders.length === 0) return outcome;
  if (!('error' in outcome)) return { ...outcome, placeholders };
  return { unsupported: undecided(marks[0]).message, ...(outcome.place && { place: outcome.place }), placeholders };
}
