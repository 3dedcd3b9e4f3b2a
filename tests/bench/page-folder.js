// Opens a folder of DAG files in the page, and edits one of them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dagOfTasks } from './inputs.js';
import { timeKeys } from './typing.js';

/** Milliseconds from the browser handing over the files: until they are listed, and until every task is checked. */
function awaitFolder(count) {
  let start;
  addEventListener('change', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  const until = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve(Math.round(performance.now() - start));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  window.folderShown = Promise.all([
    until(() => document.querySelector('[aria-label="DAGs and tasks"] button')),
    until(() => document.querySelector('[data-testid=folder-status]')?.textContent.includes(`${count} DAGs,`)),
  ]);
}

export async function timeFolder(page, url, count) {
  const folder = mkdtempSync(join(tmpdir(), 'dags-'));
  for (let n = 0; n < count; n++) writeFileSync(join(folder, `dag_${n}.py`), dagOfTasks(10, `dag_${n}`));
  await page.goto(url);
  await page.locator('.monaco:not(.waiting)').waitFor();
  await page.evaluate(awaitFolder, count.toLocaleString('en-US'));
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  const [listed, checked] = await page.evaluate(() => window.folderShown);
  rmSync(folder, { recursive: true });

  // Into the command of the first task, which is the one shown.
  await page
    .locator('.monaco:not(.waiting) .view-line')
    .first()
    .click({ position: { x: 5, y: 5 } });
  const keys = ['ControlOrMeta+Home', ...Array(5).fill('ArrowDown'), 'End', 'ArrowLeft', 'ArrowLeft'];
  for (const key of keys) await page.keyboard.press(key);
  await page.waitForTimeout(1000);
  return { listed, 'all checked': checked, ...(await timeKeys(page, 50)) };
}
