import { createHash } from 'node:crypto';
import style from '$lib/ui/app.css?inline';
import script from '$lib/ui/not-found/find-site?script';
import page from '$lib/ui/not-found/page.html?raw';

export const prerender = true;

const hash = createHash('sha256').update(script).digest('base64');
const PARTS: Record<string, string> = {
  policy: `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'`,
  style: `<style>${style}</style>`,
  script: `<script>${script}</script>`,
};

// A host shows this page under the mistyped address, where no relative path holds. So it has all that it needs inside it.
const html = page.replace(/%(policy|style|script)%/g, (_, name) => PARTS[name]);

export const GET = () => new Response(html, { headers: { 'Content-Type': 'text/html' } });
