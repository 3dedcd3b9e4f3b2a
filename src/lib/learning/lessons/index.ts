import type { Exercise } from '../exercise';

/** HTML, or code with what it renders to. `scripts/lesson-text.ts` makes these from a lesson's Markdown. */
export type Block = { html: string } | { samples: { code: string; output?: string }[] };

interface LessonText {
  title: string;
  prose: Block[];
  task: Block[];
  hint: Block[];
}

export interface Lesson extends LessonText, Exercise {
  /** Its folder's name without the number. Addresses and stored progress rely on it. */
  slug: string;
  part: string;
}

/** By the first digit of a folder's number. */
const PARTS = ['Dates', 'Jinja', 'Inputs', 'Tasks', 'In production'];

const texts = import.meta.glob<LessonText>('./*/lesson.md', { eager: true, import: 'default' });
const exercises = import.meta.glob<Exercise>('./*/exercise.ts', { eager: true, import: 'default' });

export const LESSONS: Lesson[] = Object.entries(texts).map(([path, text]) => {
  const [, folder, part, slug] = /^\.\/((\d)\d-(.+))\//.exec(path)!;
  return { ...text, ...exercises[`./${folder}/exercise.ts`], slug, part: PARTS[Number(part) - 1] };
});

export const LESSON_PARTS = PARTS.map((title) => ({ title, lessons: LESSONS.filter(({ part }) => part === title) }));
