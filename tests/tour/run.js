// Tours the built site in the browsers that are named, or in all. Screenshots go to test-results/tour.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serveSite } from '../browser/serve.js';
import { BROWSERS, launch } from './browsers.js';
import { checkRecordedCases } from './recorded-cases.js';
import { STOPS } from './stops.js';
import { Visitor } from './visitor.js';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS);

for (const name of names)
  await test(name, async (tour) => {
    assert.ok(Object.hasOwn(BROWSERS, name), `Name one of these browsers: ${Object.keys(BROWSERS).join(', ')}.`);
    const scratch = join(import.meta.dirname, '../../test-results/tour', name);
    mkdirSync(scratch, { recursive: true });
    const browser = await launch(name);
    const server = await serveSite();
    tour.after(() => (server.close(), browser.quit()));
    tour.diagnostic(`Version ${(await browser.getCapabilities()).getBrowserVersion()}`);
    await browser.manage().window().setRect({ width: 1280, height: 900 });

    const visitor = new Visitor(browser, server.url);
    for (const [title, stop] of Object.entries(STOPS))
      await tour.test(title, async () => {
        try {
          await stop(visitor, scratch);
          assert.deepEqual(await visitor.errors(), []);
        } finally {
          await browser.switchTo().defaultContent();
          writeFileSync(join(scratch, `${title.replace(/\W+/g, '-')}.png`), await browser.takeScreenshot(), 'base64');
        }
      });
    await tour.test("real Airflow's recorded outcomes", async (part) =>
      part.diagnostic(`${await checkRecordedCases(browser)} outcomes`),
    );
  });
