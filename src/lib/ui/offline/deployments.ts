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

/** Has the site kept for use offline, and notes in `keeping` when it is, and when a newer deployment has been. */
export function watchDeployments(): void {
  async function compare(worker: ServiceWorker | null) {
    if (worker?.state === 'installing') worker.addEventListener('statechange', () => compare(worker), { once: true });
    else if (worker && worker.state !== 'redundant' && (await versionOf(worker)) > Number(version))
      keeping.hasNewerDeployment = true;
  }

  /** A worker becomes active only once it has kept every file. */
  function awaitFirstCopy(registration: ServiceWorkerRegistration) {
    const first = registration.installing ?? registration.waiting;
    if (registration.active) keeping.isReady = true;
    else
      first?.addEventListener('statechange', () => {
        if (first.state === 'activated') Object.assign(keeping, { isReady: true, isNews: true });
      });
  }

  async function check() {
    try {
      // Registering again also starts afresh after a first download that broke off.
      const registration = await navigator.serviceWorker.register(`${siteAddress()}service-worker.js`);
      const compareNewest = () => compare(registration.installing ?? registration.waiting ?? registration.active);
      awaitFirstCopy(registration);
      registration.onupdatefound = compareNewest;
      void compareNewest();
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
