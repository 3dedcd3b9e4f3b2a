import type { Field, FullScenario, Scenario } from '../../scenario/scenario';

export interface Step {
  /** What happened, as a sentence. */
  done: string;
  /** Takes the step back. It may give a way to take it again. */
  undo(): (() => void) | void;
}

const MAX_STEPS = 100;

/** The steps that dropped or replaced something, which can be taken back one after another. */
export class UndoHistory {
  steps = $state.raw<Step[]>([]);
  /** The steps that were taken back. Undo itself may replace something that was typed since. */
  undone = $state.raw<{ done: string; redo(): void }[]>([]);
  isDismissed = $state(false);

  add(step: Step): void {
    this.reset([...this.steps, step].slice(-MAX_STEPS));
  }

  reset(steps: Step[] = []): void {
    this.steps = steps;
    this.undone = [];
    this.isDismissed = false;
  }

  undo(): void {
    const { steps, undone } = this;
    const step = steps.at(-1);
    if (!step) return;
    this.steps = steps.slice(0, -1);
    const redo = step.undo();
    this.undone = redo ? [...undone, { done: step.done, redo }] : [];
  }

  redo(): void {
    const { undone } = this;
    undone.at(-1)?.redo();
    this.undone = undone.slice(0, -1);
  }
}

const RECORDS = new Set<Field>([
  'variables',
  'connections',
  'environment',
  'partitions',
  'files',
  'otherFields',
  'settings',
]);

type Rows = Record<string, unknown>;

function revertedRows(before: Rows, after: Rows, now: Rows): Rows {
  const [was, became, is] = [before, after, now].map((rows) => new Map(Object.entries(rows)));
  const names = new Set([...was.keys(), ...is.keys()]);
  return Object.fromEntries(
    [...names].flatMap((name) => {
      // An import comes back from the worker as a copy, so equal connections need not be the same object.
      const isUntouched =
        was.get(name) === became.get(name) || JSON.stringify(was.get(name)) === JSON.stringify(became.get(name));
      const rows = isUntouched ? is : was;
      return rows.has(name) ? [[name, rows.get(name)]] : [];
    }),
  );
}

/** The changes that take back those made to `before`. Rows that these left alone stay as they are `now`. */
export function reverted(before: FullScenario, changes: Scenario, now: FullScenario): Scenario {
  return Object.fromEntries(
    (Object.keys(changes) as Field[]).map((field) => [
      field,
      RECORDS.has(field)
        ? revertedRows(before[field] as Rows, changes[field] as Rows, now[field] as Rows)
        : before[field],
    ]),
  );
}
