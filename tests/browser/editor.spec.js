import { expect, test } from './fixtures.js';

test('it opens on a working example, and output follows each key', async ({ page, playground }) => {
  await playground.open();
  await expect(playground.output).toContainText('--until 2024-01-15');
  await playground.write('{{ ds }}');
  for (const [key, text] of [
    ['!', '2024-01-15!'],
    ['x', '2024-01-15!x'],
    ['Backspace', '2024-01-15!'],
  ]) {
    await page.keyboard.press(key);
    await playground.shows(text);
  }
  await page.keyboard.type('{% if true %}{{ params["regions"] | first | upper }}{% endif %}');
  await playground.shows('2024-01-15!EU');
});

test('Monaco takes over the text and the caret from the text area', async ({ page, playground }) => {
  const { promise: mayLoad, resolve: letLoad } = deferred();
  await page.route('**/monaco-editor*.css', (route) => mayLoad.then(() => route.continue()));
  await page.goto(playground.url);
  await playground.template.locator('.plain textarea').fill('{{ ds }}b');
  await page.keyboard.press('ArrowLeft');
  await playground.shows('2024-01-15b');
  letLoad();
  await expect(playground.template.locator('.plain')).toBeHidden();
  await page.keyboard.type('a');
  await playground.shows('2024-01-15ab');
});

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

test('Jinja is highlighted in light and dark, and the choice is kept', async ({ page, playground }) => {
  await playground.open({ template: 'text {% if "a" %}{% endif %}' });
  const colours = () =>
    page
      .locator('.view-line span span')
      .evaluateAll((spans) => [...new Set(spans.map((span) => getComputedStyle(span).color))]);
  await expect.poll(async () => (await colours()).length).toBeGreaterThan(2);
  const light = await colours();
  await playground.button('Switch to dark').click();
  await expect.poll(colours).not.toEqual(light);
  await page.reload();
  await expect(playground.button('Switch to light')).toBeVisible();
});

test("an error shows Airflow's class and message, and underlines its place in its file", async ({
  page,
  playground,
}) => {
  await playground.open({ template: 'script.sh' });
  await expect(playground.output).toContainText('TemplateNotFound');
  await playground.button('+ File').click();
  await playground.write('echo\n{{ nope }}');
  await expect(playground.output).toHaveText("UndefinedError 'nope' is undefined");
  await playground.button('Template').click();
  await playground.button('Show line 2 of script.sh').click();
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await page.keyboard.type('ds');
  await playground.shows('echo\n2024-01-15');
  await playground.button('Remove file').click();
  await expect(playground.output).toContainText('TemplateNotFound');
  await playground.button('Undo').click();
  await playground.shows('echo\n2024-01-15');
});

test('what is not simulated says so', async ({ playground }) => {
  await playground.open({ template: '{{ dag.get_task_instances() }}', airflow: '2.10' });
  await expect(playground.output).toContainText(/Not simulated here.*DAG\.get_task_instances/);
});

test('a dict field shows the type of each leaf, as a string and native', async ({ page, playground }) => {
  await playground.open({ template: '' });
  await playground.choose('List or dict');
  await playground.write('{"n": "{{ 1 + 1 }}", "more": ["{{ [ds] }}", 1.0]}');
  await playground.shows(`{'n': '2', 'more': ["['2024-01-15']", 1.0]}`);
  await expect(page.locator('td.type')).toHaveText(['str', 'str', 'float']);
  await playground.choose('Native');
  await playground.shows("{'n': 2, 'more': [['2024-01-15'], 1.0]}");
  await expect(playground.type).toHaveText('dict');
  await expect(page.locator('td.type')).toHaveText(['int', 'str', 'float']);
});

test('output is text, and is copied exactly, even with whitespace shown', async ({ page, playground }) => {
  const text = '<img src=x onerror=alert(1)>\t<b>a</b> \nz';
  await playground.open({ template: text });
  await playground.button('Whitespace').click();
  await expect(page.locator('[data-mark="→"]')).toHaveCount(1);
  await playground.shows(text);
  await expect(playground.output.locator('img, b')).toHaveCount(0);
  await playground.button('Copy').click();
  await expect.poll(playground.clipboard).toBe(text);
});

test('the policy stops scripts and connections that are not its own', async ({ page, site }) => {
  await page.goto(site);
  const breaches = await page.evaluate(async () => {
    const directives = [];
    const both = new Promise((resolve) =>
      addEventListener(
        'securitypolicyviolation',
        (event) => directives.push(event.effectiveDirective) === 2 && resolve(),
      ),
    );
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
    await fetch('./').catch(() => {});
    return both.then(() => directives.sort());
  });
  expect(breaches).toEqual(['connect-src', 'script-src-elem']);
});

test('a runaway ends in a message, and the page goes on', async ({ playground }) => {
  await playground.open({ template: '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}' });
  await expect(playground.output).toContainText('past the limit of 10,000,000 steps');
  await playground.write('{{ ds }}');
  await playground.shows('2024-01-15');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('a text area does the editing, and nothing scrolls sideways', async ({ page, playground }) => {
    await page.goto(playground.url);
    await playground.field('Template').fill('{{ ds_nodash }}');
    await playground.shows('20240115');
    await playground.section('More');
    await page.waitForLoadState('networkidle');
    await expect(page.locator('.monaco-editor')).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});
