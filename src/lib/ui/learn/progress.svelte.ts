import { SvelteSet } from 'svelte/reactivity';
import { fieldsOf, startOf } from '../../learning/exercise';
import { LESSONS, type Lesson } from '../../learning/lessons';
import { defaultScenario, type FullScenario, type Scenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import { withholdSecrets } from '../../scenario/secrets';
import { STORAGE_PREFIX, tryStorage } from '../state/storage';

/** `docs/learning.md` describes this format, which every later release must open. */
interface Stored {
  version: 1;
  solved: boolean;
  changes: Scenario;
}

type Area = 'localStorage' | 'sessionStorage';

const keyOf = ({ slug }: Lesson) => `${STORAGE_PREFIX}lesson:${slug}`;

function read(area: Area, lesson: Lesson): Stored | undefined {
  const stored = tryStorage(() => JSON.parse(window[area].getItem(keyOf(lesson))!));
  return stored?.version === 1 ? stored : undefined;
}

const write = (area: Area, lesson: Lesson, stored: Stored) =>
  tryStorage(() => (window[area].setItem(keyOf(lesson), JSON.stringify(stored)), true)) ?? false;

/** The fields in which `after` differs from `before`. */
export function changesBetween(before: FullScenario, after: FullScenario): Scenario {
  const differs = (field: string) =>
    JSON.stringify(fieldsOf(before, [field])) !== JSON.stringify(fieldsOf(after, [field]));
  return fieldsOf(after, Object.keys(after).filter(differs));
}

function withoutSecrets(changes: Scenario): Scenario {
  const { scenario } = withholdSecrets({ ...defaultScenario(), ...changes });
  return fieldsOf(scenario, [...Object.keys(changes), ...(scenario.withheld.length > 0 ? ['withheld'] : [])]);
}

/** Which lessons are solved, and what was typed in each. As with drafts, only this tab's copy has secrets. */
class Progress {
  readonly solved = new SvelteSet<string>();
  cannotSave = $state(false);
  /** For moving between lessons where storage is blocked. */
  readonly #work: Record<string, FullScenario> = {};

  /** Not done at once, since a prerendered page must first come alive as it was drawn. */
  load(): void {
    for (const lesson of LESSONS) {
      if (read('localStorage', lesson)?.solved) this.solved.add(lesson.slug);
      else if (!this.cannotSave) this.solved.delete(lesson.slug);
    }
  }

  workOn(lesson: Lesson): FullScenario {
    const { changes } = read('sessionStorage', lesson) ?? read('localStorage', lesson) ?? {};
    const start = startOf(lesson);
    return this.#work[lesson.slug] ?? tryStorage(() => completeScenario({ ...start, ...changes })) ?? start;
  }

  save(lesson: Lesson, work: FullScenario): void {
    this.#work[lesson.slug] = work;
    // Another tab may have solved it since.
    const solved = this.solved.has(lesson.slug) || !!read('localStorage', lesson)?.solved;
    const changes = changesBetween(startOf(lesson), work);
    write('sessionStorage', lesson, { version: 1, solved, changes });
    this.cannotSave = !write('localStorage', lesson, { version: 1, solved, changes: withoutSecrets(changes) });
  }

  markSolved(lesson: Lesson, work: FullScenario): void {
    if (this.solved.has(lesson.slug)) return;
    this.solved.add(lesson.slug);
    this.save(lesson, work);
  }
}

export const progress = new Progress();
