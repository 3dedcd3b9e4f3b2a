import { LESSONS } from '$lib/learning/lessons';
import { error } from '@sveltejs/kit';
import type { EntryGenerator, PageLoad } from './$types';

export const entries: EntryGenerator = () => LESSONS.map(({ slug }) => ({ lesson: slug }));

export const load: PageLoad = ({ params }) => ({
  lesson: LESSONS.find(({ slug }) => slug === params.lesson) ?? error(404, 'There is no such lesson.'),
});
