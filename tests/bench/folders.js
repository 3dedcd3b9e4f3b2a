// All the tasks of one DAG through the library, and of a folder through the command.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { check, render } from '../../dist/index.js';
import { dagOfTasks } from './inputs.js';
import { time } from './measure.js';

const COMMAND = fileURLToPath(new URL('../../bin/airflow-template-playground.js', import.meta.url));

async function renderEach(count, round) {
  const dagFile = dagOfTasks(count, `rendered_${round + 2}`);
  for (let n = 0; n < count; n++) {
    const outcome = await render({ dagFile, taskId: `load_${n}` });
    if (!outcome.text) throw new Error(JSON.stringify(outcome));
  }
}

async function checkAll(count, round) {
  const { tasks, findings } = await check({ files: { 'dags/all.py': dagOfTasks(count, `checked_${round + 2}`) } });
  if (tasks.length !== count) throw new Error(JSON.stringify(findings));
}

async function timeCommand(files) {
  const folder = mkdtempSync(join(tmpdir(), 'dags-'));
  try {
    for (let n = 0; n < files; n++) writeFileSync(join(folder, `dag_${n}.py`), dagOfTasks(10, `dag_${n}`));
    return await time(() => {
      const report = execFileSync(process.execPath, [COMMAND, 'check', folder], { encoding: 'utf8' });
      if (!report.includes(`${(files * 10).toLocaleString('en-US')} tasks`)) throw new Error(report);
    }, 1);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function timeFolders() {
  const table = {};
  for (const count of [80, 800, 8000]) {
    table[`${count} tasks of one DAG`] = {
      'render, ms': await time((round) => renderEach(count, round), 3),
      'check, ms': await time((round) => checkAll(count, round), 3),
    };
  }
  for (const files of [200, 2000]) table[`${files} files of 10 tasks`] = { 'command, ms': await timeCommand(files) };
  console.table(table);
}
