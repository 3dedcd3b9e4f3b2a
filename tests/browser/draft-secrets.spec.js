// A box that exists to hold a secret.
import { linkTo } from './drafts.js';
import { expect, test } from './fixtures.js';

const MOCKS = {
  template: '{{ var.value.api_key }}|{{ conn.db.password }}|{{ conn.db.extra }}|{{ conn.web.password }}',
  variables: { api_key: '', token_count: '7' },
  connections: { db: { host: 'pg' }, web: 'http://web' },
  environment: { DB_PASSWORD: '' },
};
const box = ({ page }, row, label) => page.getByRole('group', { name: row }).getByLabel(label, { exact: true });

test("a secret's box is kept for its tab only, unless one click keeps it", async ({ restart }) => {
  let playground = await restart();
  await playground.page.goto(linkTo(MOCKS, playground.url));
  const locks = () => playground.page.getByText('kept for this tab only');
  await box(playground, 'connection db', 'Password').waitFor();
  await expect(locks()).toHaveCount(0);
  await box(playground, 'variable api_key', 'Value').fill('hunter1');
  await box(playground, 'connection db', 'Password').fill('hunter2');
  await box(playground, 'connection db', 'Extra').fill('{ "region":"eu",  "token": "hunter3" }');
  await box(playground, 'connection web', 'URI').fill('http://me:hunter4@web?a=1');
  await box(playground, 'variable DB_PASSWORD', 'Value').fill('chosen');
  await expect(locks()).toHaveCount(5);
  await playground.button('Keep the secret of environment variable DB_PASSWORD').click();
  await expect(locks()).toHaveCount(4);
  await box(playground, 'variable DB_PASSWORD', 'Name').fill('PG_PASSWORD');
  await playground.page.reload();
  await playground.shows('hunter1|hunter2|{ "region":"eu",  "token": "hunter3" }|hunter4');
  await expect(playground.page.getByText('fill it in again')).toHaveCount(0);
  expect(await playground.onDevice()).not.toContain('hunter');

  playground = await restart();
  await playground.open();
  const notice = playground.page.getByRole('status').filter({ hasText: 'Secrets need filling in again.' });
  await expect(notice.getByRole('button')).toHaveText([
    'variable api_key',
    'connection db (password)',
    'connection db (token)',
    'connection web (password)',
    'Leave them empty',
  ]);
  await expect(playground.page.getByText('fill it in again')).toHaveCount(4);
  await expect(box(playground, 'connection db', 'Extra')).toHaveValue('{ "region":"eu",  "token": "" }');
  await expect(box(playground, 'connection web', 'URI')).toHaveValue('http://me:@web?a=1');
  await expect(box(playground, 'variable token_count', 'Value')).toHaveValue('7');
  await expect(box(playground, 'variable PG_PASSWORD', 'Value')).toHaveValue('chosen');
  await playground.button('connection db (password)').click();
  await expect(box(playground, 'connection db', 'Password')).toBeFocused();
  await playground.page.keyboard.type('again');
  await expect(playground.page.getByText('fill it in again')).toHaveCount(3);
  await playground.button('Leave them empty').click();
  await expect(notice).toBeHidden();
});

test('a secret leaves the device when it is locked again', async ({ playground }) => {
  await playground.open({ template: '{{ var.value.api_key }}', variables: { api_key: '' } });
  await playground.field('Value').fill('hunter');
  await playground.button('Keep the secret of variable api_key').click();
  await playground.hasStored('hunter');
  await playground.button('Lock the secret of variable api_key').click();
  await expect.poll(playground.onDevice).not.toContain('hunter');
});
