import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from './fixtures.js';
import { inFrame, test } from './host.js';

const script = (site) => `<script src="${site}embed.js"></script>`;
const element = (attributes, text) => `<airflow-template ${attributes}>${text}</airflow-template>`;
const frames = (page) => page.locator('airflow-template iframe');

/** How much of the frame's page is cut off or left empty. */
const misfit = (embed) =>
  embed.page.locator('body').evaluate((body) => Math.abs(Math.ceil(body.getBoundingClientRect().height) - innerHeight));

test('the script is under 3 kB', () => {
  expect(gzipSync(readFileSync('build/embed.js')).length).toBeLessThan(3000);
});

test('20 on a page load as they near, fit their heights, and leave focus and history alone', async ({
  page,
  publish,
  site,
}) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  const days = Array.from({ length: 20 }, (_, index) => `2024-03-${index + 10}`);
  const examples = days.map(
    (day) => `${element(`logical-date="${day}"`, '{{ ds }}')}<div style="height: 600px"></div>`,
  );
  await page.goto(publish(`${script(site)}<input aria-label="Search" style="position: fixed">${examples.join('')}`));
  const search = page.getByLabel('Search');
  await search.focus();
  await search.evaluate((input) => input.addEventListener('blur', () => (input.value = 'lost the focus')));
  const before = await page.evaluate(() => [history.length, location.href]);

  await inFrame(frames(page).first()).shows(days[0]);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(page.frames().filter((frame) => frame.url().startsWith(site)).length).toBeLessThan(10);

  for (const [index, day] of days.entries()) {
    await frames(page)
      .nth(index)
      .evaluate((frame) => frame.scrollIntoView());
    const embed = inFrame(frames(page).nth(index));
    await embed.shows(day);
    await expect.poll(() => misfit(embed)).toBe(0);
  }
  await expect(search).toBeFocused();
  await expect(search).toHaveValue('');

  const last = inFrame(frames(page).last());
  const heightOf = async (frame) => (await frame.boundingBox()).height;
  const height = await heightOf(frames(page).first());
  await last.field('Template').fill('1\n2\n3\n4');
  await expect.poll(() => heightOf(frames(page).last())).toBeGreaterThan(height + 60);
  expect(await heightOf(frames(page).first())).toBe(height);
  await last.button('Reset').click();
  await expect.poll(() => heightOf(frames(page).last())).toBe(height);
  expect(await page.evaluate(() => [history.length, location.href])).toEqual(before);
  expect(faults).toEqual([]);
});

test('its text and attributes are read as authors and highlighters write them', async ({ page, publish, site }) => {
  const cases = [
    [
      '',
      '\n    {% if 1 &lt; 2 %}100%25 &amp; a+b #\n      {{ ds }}{% endif %}\n  ',
      '{% if 1 < 2 %}100%25 & a+b #\n  {{ ds }}{% endif %}',
    ],
    ['', '\n<pre><code><span>  {{</span> ds }}<br>b<br></code><button>Copy</button></pre>\n', '  {{ ds }}\nb'],
    ['', '<div><pre><span class="linenos">1</span>a\n<span class="linenos">2</span>b\n</pre></div>', 'a\nb'],
    ['template="{{ ts }}"', 'Needs JavaScript.', '{{ ts }}'],
  ];
  const examples = cases.map(([attributes, text]) => element(attributes, text)).join('');
  const settings = `airflow="2.10" logicalDate="2024-03-29" native template-json params='{"n": 1}' class="wide"`;
  await page.goto(
    publish(script(site) + script(site) + examples + element(settings, '["{{ params.n }}", "{{ next_ds }}"]')),
  );
  for (const [index, [, , template]] of cases.entries())
    await expect(inFrame(frames(page).nth(index)).field('Template')).toHaveValue(template);
  await inFrame(frames(page).last()).shows("[1, '2024-03-30']");
});

test('a new theme keeps the edits, and a new setting adds nothing to the history', async ({ page, publish, site }) => {
  await page.goto(publish(element('theme="light"', '{{ ds }}') + script(site)));
  const embed = inFrame(frames(page));
  const set = (...pair) =>
    page.locator('airflow-template').evaluate((found, pair) => found.setAttribute(...pair), pair);
  await embed.shows('2024-01-15');
  await expect(frames(page)).toHaveJSProperty('inert', false);
  await embed.field('Template').fill('edited');
  await set('theme', 'dark');
  await expect(embed.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await embed.shows('edited');
  const entries = await page.evaluate(() => history.length);
  await set('logical-date', '2024-02-02');
  await embed.shows('2024-02-02');
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test('messages from any other window are ignored', async ({ page, publish, site }) => {
  await page.goto(publish(script(site) + element('theme="light"', 'one') + element('', 'two')));
  for (const frame of await frames(page).all()) await expect(frame).toHaveJSProperty('inert', false);
  const [first, second] = await Promise.all(
    (await frames(page).all()).map(async (frame) => (await frame.elementHandle()).contentFrame()),
  );
  const height = await frames(page)
    .first()
    .evaluate((frame) => frame.style.height);
  await page.evaluate(() => postMessage({ type: 'airflow-template:height', height: 5 }, '*'));
  await second.evaluate(() => parent.postMessage({ type: 'airflow-template:height', height: 7 }, '*'));
  await expect(frames(page).last()).toHaveCSS('height', '7px');
  await expect(frames(page).first()).toHaveCSS('height', height);

  await first.evaluate(async () => {
    postMessage({ type: 'airflow-template:theme', theme: 'dark' }, '*');
    await new Promise((resolve) => addEventListener('message', () => setTimeout(resolve)));
  });
  await expect(first.locator('html')).toHaveCSS('color-scheme', 'light');
});

test("it needs only its script and its frame from a host's policy", async ({ page, publish, site }) => {
  const headers = { 'Content-Security-Policy': `default-src 'none'; script-src ${site}; frame-src ${site}` };
  await page.goto(publish(script(site) + element('', '<pre>{{ ds }}</pre>'), headers));
  const embed = inFrame(frames(page));
  await embed.shows('2024-01-15');
  await expect(page.locator('pre')).toBeHidden();
  await expect.poll(() => misfit(embed)).toBe(0);
});

test('the template stays readable without JavaScript, or if the frame fails', async ({
  browser,
  page,
  publish,
  site,
}) => {
  const address = publish(script(site) + element('', '<pre>{{ ds }}</pre>'));
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(address);
  await expect(plain.getByText('{{ ds }}')).toBeVisible();
  await plain.close();

  await page.route('**/embed/**', (route) => route.abort());
  await Promise.all([page.waitForEvent('requestfailed'), page.goto(address)]);
  await expect(page.getByText('{{ ds }}')).toBeVisible();
  await expect(frames(page)).toHaveCSS('opacity', '0');
});
