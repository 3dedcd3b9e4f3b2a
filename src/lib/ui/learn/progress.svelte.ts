import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { fieldsOf, startOf } from '../../learning/exercise';
import { LESSONS, type Lesson } from '../../learning/lessons';
import { PLACEHOLDER, type FullScenario, type Scenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import { filledBoxes, splitSecrets, withTabSecrets } from '../state/secret-boxes';
import { inTab, onDevice, tryStorage } from '../state/storage';
import { tabSecrets } from '../state/tab-secrets';
import { noNotes, type Notes, type Work } from '../state/work';

/** `docs/learning.md` describes this format, which every later release must open. */
interface Stored {
  version: 1;
  solved: boolean;
  changes: Scenario;
  /** Absent where the first release wrote it, with placeholders, and kept a whole copy in the tab. */
  notes?: Notes;
  setAside?: SetAside;
}

/** The learner's own answer, from before Start over or the solution took its place. */
interface SetAside {
  changes: Scenario;
  solved: boolean;
}

const keyOf = ({ slug }: Lesson) => `lesson:${slug}`;

function read(area: typeof onDevice, lesson: Lesson): Stored | undefined {
  const stored = area.read<Stored>(keyOf(lesson));
  return stored?.version === 1 ? stored : undefined;
}

export const scenarioOf = (lesson: Lesson, stored?: Pick<Stored, 'changes'>): FullScenario =>
  tryStorage(() => completeScenario({ ...startOf(lesson), ...stored?.changes })) ?? startOf(lesson);

/** The fields in which `after` differs from `before`. */
export function changesBetween(before: FullScenario, after: FullScenario): Scenario {
  const differs = (field: string) =>
    JSON.stringify(fieldsOf(before, [field])) !== JSON.stringify(fieldsOf(after, [field]));
  return fieldsOf(after, Object.keys(after).filter(differs));
}

/** Whether `lasting` is `whole`, but for placeholders. */
function isSameAnswer(lasting: Scenario, whole: Scenario): boolean {
  const textOf = (changes: Scenario) => JSON.stringify({ ...changes, withheld: undefined });
  const text = textOf(whole);
  let position = 0;
  return textOf(lasting)
    .split(PLACEHOLDER)
    .every((piece) => {
      const found = text.indexOf(piece, position);
      position = found + piece.length;
      return found >= 0;
    });
}

/** An answer as stored, without whether it is solved. */
const answerIn = (stored?: Stored) => JSON.stringify([stored?.changes ?? {}, stored?.notes]);

/** Which lessons are solved, and what was typed in each. */
class Progress {
  readonly solved = new SvelteSet<string>();
  readonly setAside = new SvelteMap<string, SetAside>();
  cannotSave = $state(false);
  /** Goes up whenever another tab may have changed something. */
  loadCount = $state(0);
  /** What storage has refused, for moving between lessons. */
  #unsaved: Record<string, Work> = {};
  /** Each answer as this tab last read or wrote it. */
  #seen: Record<string, string> = {};

  /** Not done at once, since a prerendered page must first come alive as it was drawn. */
  load(): void {
    for (const lesson of LESSONS) {
      this.#migrate(lesson);
      const { solved, setAside } = read(onDevice, lesson) ?? {};
      if (solved) this.solved.add(lesson.slug);
      else if (!this.cannotSave) this.solved.delete(lesson.slug);
      if (setAside) this.setAside.set(lesson.slug, setAside);
      else if (!this.cannotSave) this.setAside.delete(lesson.slug);
    }
    this.loadCount++;
  }

  /** For when another tab has cleared the data. */
  forget(): void {
    this.#unsaved = {};
    this.#seen = {};
    this.cannotSave = false;
    this.load();
  }

  workOn(lesson: Lesson): Work {
    this.#migrate(lesson);
    const stored = read(onDevice, lesson);
    this.#seen[lesson.slug] = answerIn(stored);
    const scenario = withTabSecrets(scenarioOf(lesson, stored), tabSecrets.read(keyOf(lesson)));
    return this.#unsaved[lesson.slug] ?? { scenario, notes: this.#notesOf(lesson, stored) };
  }

  /** The answer to a lesson that has been worked on and has no tick. */
  unsolvedAnswer(lesson: Lesson): FullScenario | undefined {
    if (this.solved.has(lesson.slug)) return undefined;
    const stored = read(onDevice, lesson);
    return this.#unsaved[lesson.slug]?.scenario ?? (stored && scenarioOf(lesson, stored));
  }

  /** The next `save` stores it, without what only the tab may keep. */
  putAside(lesson: Lesson, { scenario, notes }: Work): void {
    const start = startOf(lesson);
    const changes = changesBetween(start, { ...scenario, ...splitSecrets(scenario, notes, start).blanked });
    this.setAside.set(lesson.slug, { changes, solved: this.solved.has(lesson.slug) });
  }

  hasChangedElsewhere(lesson: Lesson): boolean {
    return !this.#unsaved[lesson.slug] && this.#seen[lesson.slug] !== answerIn(read(onDevice, lesson));
  }

  /** The first release's copy in this tab, if another tab has written over it since. */
  takeOlderAnswer(lesson: Lesson): FullScenario | undefined {
    const older = read(inTab, lesson);
    if (!older || this.#unsaved[lesson.slug]) return undefined;
    inTab.remove(keyOf(lesson));
    return scenarioOf(lesson, older);
  }

  save(lesson: Lesson, work: Work): void {
    const start = startOf(lesson);
    const { blanked, notes, forTab } = splitSecrets(work.scenario, work.notes, start);
    tabSecrets.write(keyOf(lesson), forTab);
    const stored: Stored = {
      version: 1,
      // Another tab may have solved it since.
      solved: this.solved.has(lesson.slug) || !!read(onDevice, lesson)?.solved,
      changes: changesBetween(start, { ...work.scenario, ...blanked }),
      notes: { ...work.notes, ...notes },
      setAside: this.setAside.get(lesson.slug),
    };
    this.cannotSave = !onDevice.write(keyOf(lesson), stored);
    if (this.cannotSave) this.#unsaved[lesson.slug] = work;
    else {
      delete this.#unsaved[lesson.slug];
      this.#seen[lesson.slug] = answerIn(stored);
    }
  }

  /** Leaves the stored answer alone, which may be another tab's. */
  setSolved(lesson: Lesson, solved: boolean): void {
    if (this.solved.has(lesson.slug) === solved) return;
    if (solved) this.solved.add(lesson.slug);
    else this.solved.delete(lesson.slug);
    const stored: Stored = { version: 1, changes: {}, ...read(onDevice, lesson), solved };
    if (!onDevice.write(keyOf(lesson), stored)) this.cannotSave = true;
  }

  /** What the first release put on the device stays there, even under a name that marks a secret today. */
  #notesOf(lesson: Lesson, stored?: Stored): Notes {
    const kept = filledBoxes(scenarioOf(lesson, stored), startOf(lesson)).map(({ id }) => id);
    return { ...noNotes(), kept, ...stored?.notes };
  }

  /** The first release's whole copy in this tab takes the place of the one that it stored with placeholders. */
  #migrate(lesson: Lesson): void {
    const whole = read(inTab, lesson);
    if (!whole || this.#unsaved[lesson.slug]) return;
    const lasting = read(onDevice, lesson);
    if (lasting && (lasting.notes || !isSameAnswer(lasting.changes, whole.changes))) return;
    if (whole.solved) this.solved.add(lesson.slug);
    this.save(lesson, { scenario: scenarioOf(lesson, whole), notes: this.#notesOf(lesson, lasting) });
    if (!this.cannotSave) inTab.remove(keyOf(lesson));
  }
}

export const progress = new Progress();
