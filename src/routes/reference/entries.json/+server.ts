import { buildReference } from '$lib/learning/reference';
import { json } from '@sveltejs/kit';

export const prerender = true;

export const GET = async () => json(await buildReference());
