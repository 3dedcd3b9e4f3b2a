// All the tasks of one DAG through the library, and of a folder through the command.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { check, render } from '../../dist/index.js';
import { dagOfTasks, teamFolder } from './inputs.js';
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

/** One run of a program, with GNU time for its memory. It must print `expected`. */
function measure(command, expected, env = process.env) {
  const start = performance.now();
  const { stdout, stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...command], {
    encoding: 'utf8',
    env,
    maxBuffer: 1e9,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!stdout?.includes(expected)) throw new Error(stdout?.slice(-1000) + stderr);
  return { seconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

const summary = (name, runs) => ({
  [`${name}, s`]: median(runs.map(({ seconds }) => seconds)),
  [`${name}, MB`]: median(runs.map(({ megabytes }) => megabytes)),
});

const counted = (number) => number.toLocaleString('en-US');

function inFolder(files, use) {
  const home = mkdtempSync(join(tmpdir(), 'airflow-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    }
    return use(home, join(home, 'dags'));
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** The command and, where the oracle is installed, Airflow itself, in turns. */
function timeCheck(count, rounds) {
  const files = Array.from({ length: count }, (_, n) => [`dags/dag_${n}.py`, dagOfTasks(10, `dag_${n}`)]);
  const expected = `${counted(count * 10)} tasks`;
  const ours = [];
  const airflows = [];
  inFolder(Object.fromEntries(files), (home, folder) => {
    for (let round = 0; round < rounds; round++) {
      ours.push(measure([process.execPath, COMMAND, 'check', folder], expected));
      if (existsSync(PYTHON)) airflows.push(measure([PYTHON, IN_AIRFLOW, folder], expected, { AIRFLOW_HOME: home }));
    }
  });
  return { ...summary('check', ours), ...(airflows.length > 0 && summary('Airflow 3.1', airflows)) };
}

const timeEachCommand = (count) =>
  inFolder(teamFolder(count), (home, folder) => {
    const run = (name, expected, ...options) =>
      summary(name, [measure([process.execPath, COMMAND, name, folder, ...options], expected)]);
    return {
      ...run('check', `${counted(count * 5)} tasks`, '--airflow', '2.10'),
      ...run('render', `${counted(count * 10)} files`, '--airflow', '2.10', '--out', join(home, 'rendered')),
      ...run('upgrade', `${counted(count * 5)} change`),
    };
  });

export function timeCommands() {
  console.table({ '200 files of 10 tasks': timeCheck(200, 5), '2,000 files of 10 tasks': timeCheck(2000, 1) });
  console.log("The target for check is half of Airflow's time.");
  console.table({
    "200 files of a team's folder": timeEachCommand(200),
    "2,000 files of a team's folder": timeEachCommand(2000),
  });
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
