import AxeBuilder from '@axe-core/playwright';
import { fromLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

/** Opens a plain link, which keeps the secrets that `toLink` would withhold. */
async function openWhole(playground, scenario) {
  const fields = Object.entries(scenario).map(
    ([name, value]) => `${name}=${encodeURIComponent(typeof value === 'string' ? value : JSON.stringify(value))}`,
  );
  await playground.page.goto(`${playground.url}#${fields.join('&')}`);
  await playground.hasEditor();
}

async function openShare(playground) {
  await playground.button('Share').click();
  await expect(playground.page.getByText('Link copied')).toBeVisible();
}

const copied = async (playground) => fromLink(await playground.clipboard()).catch(() => undefined);

test("a reference to a secret stays, and the reader sees the sender's error", async ({
  playground,
  openAsStranger,
}) => {
  const template = `curl -H "Authorization: Bearer {{ ti.xcom_pull(task_id='login') }}"`;
  await openWhole(playground, { template });
  const link = await playground.share();
  expect(await fromLink(link)).toMatchObject({ template, withheld: [] });
  await expect((await openAsStranger(link)).page.getByText('TypeError').first()).toBeVisible();
});

test('numbers stay numbers', async ({ playground, openAsStranger }) => {
  await openWhole(playground, {
    template: '{{ params.max_tokens * 2 }} {{ var.json.batch_size + 1 }}',
    params: { max_tokens: 256 },
    variables: { batch_size: '500' },
    imported: { variables: ['batch_size'] },
  });
  await openShare(playground);
  await expect(playground.field('You see')).toHaveValue('512 501');
  await expect(playground.field('The reader sees')).toHaveValue('512 1');
  const reader = await openAsStranger(await playground.clipboard());
  await reader.shows('512 1');
  await expect(reader.page.getByText('is not the real value of: Variable batch_size')).toBeVisible();
});

test('secrets by place, shape and name reach neither the link nor the address bar', async ({ page, playground }) => {
  await openWhole(playground, { template: '{{ var.value.openai_key }}', variables: { openai_key: '' } });
  await playground.write('plain {{ var.value.openai_key }}');
  await expect.poll(() => page.url()).toContain('#v1=');
  const lines = [
    'curl -u admin:«hunter» https://h',
    'mysql -p«hunter» sales',
    'curl «https://hooks.slack.com/services/T01/B01/abcdefgh»',
    '«-----BEGIN PRIVATE KEY-----\nMIIEvQIBADAN\n-----END PRIVATE KEY-----»',
    `echo «AKIA${'E'.repeat(16)}» {{ var.value.openai_key }}`,
  ].join('\n');
  await playground.write(lines.replace(/[«»]/g, ''));
  await expect.poll(() => page.url()).not.toContain('#v1=');
  await playground.field('Value').fill('typed-by-hand');
  expect(await fromLink(await playground.share())).toMatchObject({
    template: lines.replace(/«[^»]*»/g, 'WITHHELD'),
    variables: { openai_key: 'WITHHELD' },
  });
  expect(page.url()).not.toContain('#v1=');
});

test('the template behind a DAG file stays behind, with its variables', async ({ playground }) => {
  await openWhole(playground, { template: '{{ var.value.takeover_plan }}', variables: { takeover_plan: 'soon' } });
  await playground.button('Use a DAG file').click();
  await playground.write('x = 1');
  const shared = await fromLink(await playground.share());
  expect(shared.dagFile).toBe('x = 1');
  expect(JSON.stringify(shared)).not.toContain('takeover');
});

test('the reader gets the same "did you mean", and unread mocks can be included', async ({
  playground,
  openAsStranger,
}) => {
  await openWhole(playground, { template: '{{ var.value.warehose }}', variables: { warehouse: 'a', other: 'b' } });
  await openShare(playground);
  expect((await copied(playground)).variables).toEqual({ warehouse: 'a' });
  const reader = await openAsStranger(await playground.clipboard());
  await expect(reader.page.getByText(/Did you mean.*warehouse/).first()).toBeVisible();
  await playground.field('Include 1 mock that the template neither reads nor names').check();
  await expect.poll(() => copied(playground)).toMatchObject({ variables: { other: 'b' } });
});

const TWO_PASSWORDS = { template: '{{ params }}', params: '{"a": {"password": "one"}, "b": {"password": "two"}}' };

test('each of two passwords has its tick, and unticking takes it off the clipboard', async ({ page, playground }) => {
  await openWhole(playground, TWO_PASSWORDS);
  await openShare(playground);
  const second = playground.field('Params: password (2)');
  await expect(second).toHaveAccessibleDescription(/"b": \{"password": " ?two/);
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await second.check();
  await expect
    .poll(() => copied(playground))
    .toMatchObject({ params: TWO_PASSWORDS.params.replace('one', 'WITHHELD') });
  await second.uncheck();
  await expect.poll(async () => (await copied(playground))?.params).not.toContain('two');

  await second.check();
  await playground.choose('Bug report');
  await playground.button('Copy as Markdown').click();
  await expect.poll(playground.clipboard).toContain('"two"');
  await playground.choose('Link');
  await expect(page.getByText('Link copied')).toBeHidden();
  await playground.choose('Bug report');
  await second.uncheck();
  await expect.poll(playground.clipboard).toBe('');
});

test('copying starts inside the click, as Safari demands', async ({ page, playground }) => {
  await page.addInitScript(() => {
    for (const method of ['write', 'writeText']) {
      const write = navigator.clipboard[method].bind(navigator.clipboard);
      navigator.clipboard[method] = (data) =>
        /click|change/.test(window.event?.type) ? write(data) : Promise.reject(new DOMException('', 'NotAllowedError'));
    }
  });
  await openWhole(playground, TWO_PASSWORDS);
  await page.getByRole('tab').or(playground.button('Context')).first().waitFor();
  await openShare(playground);
  await playground.field('Params: password').check();
  await expect.poll(async () => (await copied(playground))?.params).toContain('one');
});

test('a value past the first hundred can be reached', async ({ playground }) => {
  const params = Object.fromEntries(
    Array.from({ length: 150 }, (_, index) => [`db${index}_password`, `value${index}`]),
  );
  await openWhole(playground, { template: 'x', params });
  await openShare(playground);
  await playground.button('Show 50 more').click();
  await playground.field('Params: db149_password').check();
  await expect.poll(async () => (await copied(playground))?.params).toContain('"value149"');
});

test('selected text can be marked as secret', async ({ page, playground }) => {
  await openWhole(playground, { template: '{{ var.value.customer }}', variables: { customer: 'Initech' } });
  await playground.write('for {{ var.value.customer }}');
  await expect.poll(() => page.url()).toContain('#v1=');
  await openShare(playground);
  await page.getByRole('group', { name: 'What leaves' }).getByText('Initech').selectText();
  await playground.button('Mark as secret').click();
  await expect.poll(() => copied(playground)).toMatchObject({ variables: { customer: 'WITHHELD' } });
  await expect.poll(() => page.url()).not.toContain('#v1=');
});

test("the reader's notice lists only what is still a placeholder", async ({ page, playground }) => {
  await playground.open({ template: '{{ var.value.token }}', params: '{"pwd": "one"}', variables: { token: 'two' } });
  const notice = page.getByText('is not the real value of');
  await expect(notice).toContainText('Params: pwd; Variable token.');
  await playground.field('Value').fill('mine');
  await expect(notice).toContainText('of: Params: pwd.');
  await playground.field('Params').fill('{"pwd": "mine"}');
  await expect(notice).toBeHidden();
});

test.describe('where the editor takes the browser for Safari', () => {
  test.use({ userAgent: 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15' });

  test("no other write to the clipboard cancels Share's", async ({ page, playground }) => {
    await playground.open({ template: '{{ ds }}' });
    await page.evaluate(() => {
      const write = navigator.clipboard.write.bind(navigator.clipboard);
      window.writeCount = 0;
      navigator.clipboard.write = (items) => (window.writeCount++, write(items));
    });
    await playground.share();
    expect(await page.evaluate(() => window.writeCount)).toBe(1);
  });
});
