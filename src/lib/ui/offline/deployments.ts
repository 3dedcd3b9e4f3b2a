import { version } from '$app/environment';
import { siteAddress } from '../site';
import { keeping } from './keeping.svelte';

const CHECK_EVERY_MS = 30 * 60 * 1000;

/** SvelteKit's version is the time of the build. */
function versionOf(worker: ServiceWorker): Promise<number> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage('version', [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(Number(data))));
}

/** A worker becomes active only once it has kept every file, and answers only while it has them. */
async function awaitCopy(): Promise<void> {
  const isFirstCopy = !navigator.serviceWorker.controller;
  await versionOf((await navigator.serviceWorker.ready).active!);
  // In a profile that is kept only in memory, WebKit may lose what the worker puts without telling it.
  if (!(await caches.match(siteAddress()))) return;
  keeping.isNews ||= isFirstCopy && !keeping.isReady;
  keeping.isReady = true;
}

/** Has the site kept for use offline, and notes in `keeping` when it is, and when a newer deployment has been. */
export function watchDeployments(): void {
  async function compare(worker: ServiceWorker | null) {
    if (worker?.state === 'installing') worker.addEventListener('statechange', () => compare(worker), { once: true });
    else if (worker && worker.state !== 'redundant' && (await versionOf(worker)) > Number(version))
      keeping.hasNewerDeployment = true;
  }

  async function check() {
    try {
      // Registering again also starts afresh after a first download that broke off.
      const registration = await navigator.serviceWorker.register(`${siteAddress()}service-worker.js`);
      const compareNewest = () => compare(registration.installing ?? registration.waiting ?? registration.active);
      registration.onupdatefound = compareNewest;
      void compareNewest();
      void awaitCopy();
      await registration.update();
    } catch {
      // Offline, or the browser allows no service worker here. The site works all the same.
    }
  }

  void check();
  setInterval(check, CHECK_EVERY_MS);
  addEventListener('online', check);
  document.addEventListener('visibilitychange', () => document.hidden || check());
}
