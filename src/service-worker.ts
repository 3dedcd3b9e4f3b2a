/// <reference no-default-lib="true"/>
/// <reference lib="esnext" />
/// <reference lib="webworker" />
/// <reference types="@sveltejs/kit" />
// Keeps the whole site for use offline. It never ends a tab's deployment early: a new worker waits until the last
// tab has closed, so that each can go on loading its own lazy chunks.
import { version } from '$service-worker';

/** `scripts/offline-adapter.js` writes the list. */
declare const self: ServiceWorkerGlobalScope & { SITE_FILES: string[] };

/** How long a page is awaited from the network before the kept one is shown. */
const PATIENCE_MS = 3000;
const PARALLEL_DOWNLOADS = 3;

const { scope } = self.registration;
// Other sites, and other copies of this one, may share the origin.
const PREFIX = `airflow-template-playground:${scope} `;
const CACHE = PREFIX + version;
const FILES = new Set(self.SITE_FILES.map((path) => scope + path));

/** Its name holds a hash of its content, so any deployment's copy will do. */
const isImmutable = (url: string) => url.startsWith(`${scope}_app/immutable/`);

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The copy of the latest deployment that has one. */
async function latestKept(url: string): Promise<Response | undefined> {
  for (const cacheName of (await ownCaches()).reverse()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

async function keep(urls: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const queue = urls.values();
  // A few at a time, which leaves connections free for what the page itself is waiting on.
  async function download() {
    for (const url of queue) {
      const kept = isImmutable(url) && (await latestKept(url));
      await (kept ? cache.put(url, kept) : cache.add(new Request(url, isImmutable(url) ? {} : { cache: 'no-cache' })));
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, download));
}

/** Pages come last, so that any page that is kept has its code, even if the download broke off. */
async function keepAll(): Promise<void> {
  await keep([...FILES].filter(isImmutable));
  await keep([...FILES].filter((url) => !isImmutable(url)));
}

/** The cache may be emptied while the worker stays. */
async function keepIfLost(): Promise<void> {
  const kept = await (await caches.open(CACHE)).keys();
  if (kept.length < FILES.size) await keepAll();
}

async function dropOlder(): Promise<void> {
  const names = await ownCaches();
  // They are listed as they were made, and a later one belongs to a worker that is being installed.
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

/** The network comes first, so that a link made by a new deployment opens in that deployment. */
async function newest(request: Request, url: string): Promise<Response> {
  const kept = await latestKept(url);
  if (!kept) return fetch(request);
  const fetched = fetch(request, { cache: 'no-cache' }).then(
    (response) => (response.status < 500 ? response : kept),
    () => kept,
  );
  return Promise.race([fetched, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** With no network, an address that is none of the site's gets the page that a host would send. */
async function notFound(): Promise<Response> {
  const kept = await latestKept(`${scope}404.html`);
  return kept ? new Response(kept.body, { status: 404, headers: kept.headers }) : Response.error();
}

self.addEventListener('install', (event) => event.waitUntil(keepAll()));
self.addEventListener('activate', (event) => event.waitUntil(dropOlder().then(() => self.clients.claim())));
// The answer tells a page that the whole site is kept.
self.addEventListener('message', (event) =>
  event.waitUntil(keepIfLost().then(() => event.ports[0]?.postMessage(version))),
);

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const url = origin + pathname.replace(/\/index\.html$/, '/');
  if (request.method !== 'GET') return;
  if (isImmutable(url)) event.respondWith(latestKept(url).then((kept) => kept ?? fetch(request)));
  else if (FILES.has(url)) event.respondWith(newest(request, url));
  else if (FILES.has(`${url}/`)) event.respondWith(Response.redirect(`${url}/${search}`));
  else if (request.mode === 'navigate') event.respondWith(fetch(request).catch(notFound));
});
