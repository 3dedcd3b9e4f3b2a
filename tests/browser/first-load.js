import { gzipSync } from 'node:zlib';

/** What a link loads before it shows its output: the addresses, and their gzipped bytes in all. */
export async function firstLoad(page, link) {
  // The worker's first file is asked for twice, and comes from the cache the second time.
  const responses = new Map();
  page.context().on('response', (response) => responses.set(response.url(), response));
  // What can wait is fetched after the first output is painted, and here it never is.
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  await page.goto(link);
  await page.getByTestId('output').filter({ hasText: /\S/ }).waitFor();
  const bodies = await Promise.all([...responses.values()].map((response) => response.body()));
  return {
    urls: [...responses.keys()],
    bytes: bodies.reduce((total, body) => total + gzipSync(body).length, 0),
  };
}

/** Long enough for the page to ask for all that it can without another answer. */
const QUIET_MS = 700;

/**
 * How many requests wait for one another before a link's output. Each round holds all requests until the page has gone
 * quiet, and then answers them together. A busy machine can only make the count too high.
 */
export async function countRoundTrips(page, link) {
  const answered = new Set();
  const held = new Map();
  await page.context().route('**', async (route) => {
    const url = route.request().url();
    // Routing turns off the cache, which would have this.
    if (!answered.has(url)) await new Promise((release) => held.set(release, url));
    await route.continue().catch(() => {});
  });
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  let hasOutput = false;
  const output = page.goto(link, { waitUntil: 'commit' }).then(async () => {
    await page.getByTestId('output').filter({ hasText: /\S/ }).first().waitFor();
    hasOutput = true;
  });
  let rounds = 0;
  for (let seen = -1; !hasOutput;) {
    if (held.size > 0 && held.size === seen) {
      rounds++;
      for (const [release, url] of held) release(answered.add(url));
      held.clear();
    }
    seen = held.size;
    await Promise.race([output, new Promise((resolve) => setTimeout(resolve, QUIET_MS))]);
  }
  return rounds;
}
