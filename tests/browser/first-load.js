import { gzipSync } from 'node:zlib';

/** What a link loads before it shows its output: the addresses, and their gzipped bytes in all. */
export async function firstLoad(page, link) {
  const responses = [];
  page.context().on('response', (response) => responses.push(response));
  // What can wait is fetched after the first output is painted, and here it never is.
  await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
  await page.goto(link);
  await page.getByTestId('output').filter({ hasText: /\S/ }).waitFor();
  const bodies = await Promise.all(responses.map((response) => response.body()));
  return {
    urls: responses.map((response) => response.url()),
    bytes: bodies.reduce((total, body) => total + gzipSync(body).length, 0),
  };
}
