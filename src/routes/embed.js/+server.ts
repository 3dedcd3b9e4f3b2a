import script from '$lib/ui/embed/element?script';

export const prerender = true;

export const GET = () => new Response(script, { headers: { 'Content-Type': 'text/javascript' } });
