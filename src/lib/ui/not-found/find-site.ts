// The site may be served from any folder above the mistyped address. It is the nearest one that has the site's icon.

const ICON = 'favicon.svg';

function hasIcon(folder: URL): Promise<boolean> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = new URL(ICON, folder).href;
  });
}

async function findSite(folder: URL): Promise<URL | undefined> {
  if (await hasIcon(folder)) return folder;
  return folder.pathname === '/' ? undefined : findSite(new URL('..', folder));
}

function showLinks(site: URL | undefined): void {
  if (!site) return;
  document.querySelector('link')!.href = new URL(ICON, site).href;
  // The fragment holds a link's whole scenario, which the playground can still open.
  for (const link of document.querySelectorAll('a')) link.href = site.href + (link.dataset.path || location.hash);
  document.querySelector('nav')!.hidden = false;
}

void findSite(new URL('.', location.href)).then(showLinks);
