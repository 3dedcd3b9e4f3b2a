// Real Airflow, by way of the oracle or of its own command line.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const ORACLE = fileURLToPath(new URL('../oracle/', import.meta.url));
export const HOME = process.env.AIRFLOW_ORACLE_HOME ?? join(homedir(), '.cache/airflow-oracle');
const run = promisify(execFile);

export const setUp = () => run(`${ORACLE}setup`);

/** The cases, one a line, with the outcomes that Airflow gives. */
export async function ask(cases) {
  const asking = run(`${ORACLE}ask`, { maxBuffer: 2 ** 30 });
  asking.child.stdin.end(cases.map((item) => JSON.stringify(item)).join('\n'));
  return (await asking).stdout;
}

/** The cases, one a line, that a version's scheduler gives for these DAG files. */
export const live = async (version, files) =>
  (await run(`${ORACLE}live`, [version, ...files], { maxBuffer: 2 ** 30 })).stdout;

/** Runs a script in a folder with these files, and with a version's `airflow` and `python` on the PATH. */
export async function inShell(version, script, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'airflow-cli-'));
  mkdirSync(join(folder, 'bin'));
  for (const program of ['airflow', 'python']) {
    const launcher = `#!/bin/sh\nexec "${HOME}/${version}/bin/python" "${ORACLE}cli.py" ${version} ${program} "$@"\n`;
    writeFileSync(join(folder, 'bin', program), launcher, { mode: 0o755 });
  }
  for (const [name, content] of Object.entries({ ...files, 'script.sh': script }))
    writeFileSync(join(folder, name), content);
  const env = {
    PATH: `${folder}/bin:${process.env.PATH}`,
    HOME: folder,
    LANG: 'C.UTF-8',
    TZ: 'UTC',
    PYTHONWARNINGS: 'ignore',
    PYTHONDONTWRITEBYTECODE: '1',
  };
  const { stdout, stderr, code = 0 } = await run('sh', ['script.sh'], { cwd: folder, env }).catch((error) => error);
  rmSync(folder, { recursive: true });
  return { stdout, stderr, code };
}

/** Does a job for each item, one to a processor. */
export async function inParallel(items, job) {
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await job(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
