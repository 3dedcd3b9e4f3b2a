import AxeBuilder from '@axe-core/playwright';
import { siteHandler } from '../../src/cli/site';
import { expect, Playground, test } from './fixtures.js';
import { expectSoundLayout } from './layout.js';
import { serve } from './serve.js';

const linksOf = (page) => page.getByRole('navigation').getByRole('link');

async function expectLeadsTo(page, site) {
  await expect(page.getByRole('heading')).toHaveText('There is no page at this address');
  await expect(linksOf(page)).toHaveText(['Playground', 'Learn', 'Reference']);
  const addresses = await linksOf(page).evaluateAll((links) => links.map((link) => link.href));
  expect(addresses).toEqual([site, `${site}learn/`, `${site}reference/`]);
}

test('a mistyped address leads back to a site under a sub-path, from any depth', async ({ page, site }) => {
  for (const path of ['lern', 'learn/brace/', 'a/b/c/d.html?e=/f/', '/learn//x', '%3Cb%3E/%E0']) {
    expect((await page.goto(site + path)).status(), path).toBe(404);
    await expectLeadsTo(page, site);
  }
  await expectSoundLayout(page);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('it leads back to a site at the root of its host', async ({ page }) => {
  const { port, close } = await serve(siteHandler('build'));
  await page.goto(`http://127.0.0.1:${port}/references/macros/`);
  await expectLeadsTo(page, `http://127.0.0.1:${port}/`).finally(close);
});

test('a link whose path is mistyped still opens its template', async ({ page, site }) => {
  await page.goto(`${site}embd/#template={{ ds_nodash }}`);
  await page.getByRole('link', { name: 'Playground' }).click();
  await new Playground(page, site).shows('20240115');
});
