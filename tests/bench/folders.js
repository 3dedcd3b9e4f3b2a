// All the tasks of one DAG through the library, and of a folder through the command.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { check, render } from '../../dist/index.js';
import { dagOfTasks } from './inputs.js';
import { median, time } from './measure.js';

const COMMAND = fileURLToPath(new URL('../../bin/airflow-template-playground.js', import.meta.url));
const IN_AIRFLOW = fileURLToPath(new URL('airflow_folder.py', import.meta.url));
const PYTHON = join(process.env.AIRFLOW_ORACLE_HOME ?? join(homedir(), '.cache/airflow-oracle'), '3.1/bin/python');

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

/** One run of a program that must report all the tasks, with GNU time for its memory. */
function measure(command, tasks, env = process.env) {
  const start = performance.now();
  const { stdout, stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...command], { encoding: 'utf8', env });
  const seconds = (performance.now() - start) / 1000;
  if (!stdout?.includes(`${tasks.toLocaleString('en-US')} tasks`)) throw new Error(stdout + stderr);
  return { seconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

const summary = (name, runs) => ({
  [`${name}, s`]: median(runs.map(({ seconds }) => seconds)),
  [`${name}, MB`]: median(runs.map(({ megabytes }) => megabytes)),
});

/** The command and, where the oracle is installed, Airflow itself, in turns. */
function timeCommand(files, rounds) {
  const home = mkdtempSync(join(tmpdir(), 'airflow-'));
  const folder = join(home, 'dags');
  const ours = [];
  const airflows = [];
  try {
    mkdirSync(folder);
    for (let n = 0; n < files; n++) writeFileSync(join(folder, `dag_${n}.py`), dagOfTasks(10, `dag_${n}`));
    for (let round = 0; round < rounds; round++) {
      ours.push(measure([process.execPath, COMMAND, 'check', folder], files * 10));
      if (existsSync(PYTHON)) airflows.push(measure([PYTHON, IN_AIRFLOW, folder], files * 10, { AIRFLOW_HOME: home }));
    }
  } finally {
    rmSync(home, { recursive: true });
  }
  return { ...summary('check', ours), ...(airflows.length > 0 && summary('Airflow 3.1', airflows)) };
}

export function timeCommands() {
  console.table({ '200 files of 10 tasks': timeCommand(200, 5), '2,000 files of 10 tasks': timeCommand(2000, 1) });
}

export async function timeLargeDags() {
  const table = {};
  for (const count of [80, 800, 8000]) {
    table[`${count} tasks of one DAG`] = {
      'render, ms': await time((round) => renderEach(count, round), 3),
      'check, ms': await time((round) => checkAll(count, round), 3),
    };
  }
  console.table(table);
}
