// Opens a folder of DAG files in the page, and edits one of them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dagOfTasks } from './inputs.js';
import { against, openSettled, timeFrom } from './stopwatch.js';
import { timeKeys } from './typing.js';

export const LISTED = ['[aria-label="DAGs and tasks"] button'];
export const CHECKED = ['[data-testid=folder-status]', 'Nothing is uploaded'];

/** Goes through the Open menu, and spends a second in the browser's dialog. Gives the step that ends the dialog. */
export async function startPicking(page, item, files) {
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await page.getByRole('button', { name: item }).click();
  const chooser = await choosing;
  await page.waitForTimeout(1000);
  return () => chooser.setFiles(files);
}

export async function heapMegabytes(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  return Math.round((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
}

/** The limits are those of 200 files, and but for an edit's they grow with the folder. */
export async function timeFolder(page, url, count) {
  const folder = mkdtempSync(join(tmpdir(), 'dags-'));
  for (let n = 0; n < count; n++) writeFileSync(join(folder, `dag_${n}.py`), dagOfTasks(10, `dag_${n}`));
  await openSettled(page, url);
  const [listed, checked] = await timeFrom(
    page,
    'change',
    await startPicking(page, 'Folder…', folder),
    LISTED,
    CHECKED,
  );
  rmSync(folder, { recursive: true });

  // Into the command of the first task, which is the one shown.
  await page.locator('.monaco:not(.waiting) .view-line').getByText('dag_0_0').first().click();
  await page.waitForTimeout(1000);
  const { painted } = await timeKeys(page, 50);
  const scale = count / 200;
  return {
    [`${count} files: listed, ms`]: against(1000 * scale, listed),
    [`${count} files: every task checked, ms`]: against(3000 * scale, checked),
    [`${count} files: key to painted output, median ms`]: against(50, painted.median),
    [`${count} files: the same, 95th percentile`]: against(100, painted.slow),
    [`${count} files: the page's heap, MB`]: against(100, await heapMegabytes(page)),
  };
}
