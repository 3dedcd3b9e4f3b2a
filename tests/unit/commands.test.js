import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { FACTORY } from './factory.js';
import { dagFile, SHOP } from './folders.js';

const COMMAND = resolve('bin/airflow-template-playground.js');

let here;
beforeEach(() => (here = mkdtempSync(join(tmpdir(), 'playground-'))));
afterEach(() => rmSync(here, { recursive: true }));

function write(files, folder = 'repo') {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(here, folder, path)), { recursive: true });
    writeFileSync(join(here, folder, path), text);
  }
}

function run(line) {
  const env = { ...process.env, FORCE_COLOR: '' };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...line.split(' ')], {
    cwd: here,
    env,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}
const json = (line) => JSON.parse(run(`${line} --format json`).stdout);

describe('check', () => {
  it('prints each finding with its source, and a summary', () => {
    write(SHOP);
    const { status, stdout } = run('check repo --airflow 2.10 --ignore deprecated');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^dags\/scripts\/load\.sh:2:15: mistake\[unknown-name\] UndefinedError: 'dss' is undefined/);
    expect(stdout).toContain('     2 | load --day {{ dss }}\n       |               ^\n');
    expect(stdout).toContain('1 mistake and 0 notes in 4 tasks of 2 DAG files.');
    expect(run('check repo --airflow 2.10 --ignore unknown-name').status).toBe(0);
  });

  it("takes the DAGs of a team's own factory, and says that dag-factory is not simulated", () => {
    write(FACTORY);
    const { status, stdout } = run('check repo');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^dags\/library\.py: Not simulated here: .*dag-factory/m);
    const commands = json('check repo').tasks.map(({ fields }) => fields.bash_command.text);
    expect(commands).toEqual(['load orders 2024-01-15', 'fetch 20240115']);
  });

  it('reads mocks and an .airflowignore that were saved on Windows', () => {
    const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`;
    write({
      ...FACTORY,
      'dags/scripts/load.sh': '{{ var.value.city }} {{ conn.db.host }}',
      'dags/.airflowignore': saved('# Retired\nlibrary.py'),
      'variables.yaml': saved('city: Zürich\nother: 1'),
      'connections.env': saved('db=postgres://pg/sales'),
    });
    const { files, tasks } = json('check repo --variables repo/variables.yaml --connections repo/connections.env');
    expect([files, tasks[0].fields.bash_command.text]).toEqual([[{ path: 'dags/factory.py' }], 'Zürich pg']);
  });

  it('annotates for GitHub by the path from the working directory', () => {
    write(SHOP);
    expect(run('check repo --format github').stdout).toContain(
      '::error file=repo/dags/scripts/load.sh,line=2,col=15,title=unknown-name::',
    );
  });

  it('checks the DAGs that read the files which a hook names', () => {
    write(SHOP);
    const pathsFor = (path) => json(`check repo/dags/${path}`).files.map((file) => file.path);
    expect(pathsFor('common/tables.py')).toEqual(['repo/dags/orders.py']);
    expect(pathsFor('refunds.py')).toEqual(['repo/dags/refunds.py']);
  });

  it('takes exported variables, and a folder that is itself a package', () => {
    write(
      {
        'a.py': dagFile('a', { t: 'X + "{{ var.value.v }}"' }, { imports: 'from etl.names import X' }),
        'names.py': 'X = "x"',
      },
      'etl',
    );
    write({ 'variables.json': '{"v": "y"}' }, '.');
    expect(json('check etl --variables variables.json').tasks).toMatchObject([
      { file: 'a.py', fields: { bash_command: { text: 'xy' } } },
    ]);
  });

  it('leaves alone tools, binary files and links that lead out', () => {
    const dag = dagFile('d', { t: '"outside.sh"' });
    write({ 'd.py': dag, '.git/x.py': dag, 'env/pyvenv.cfg': '', 'env/x.py': dag, 'binary.py': `${dag}\0` });
    write({ 'private.sh': 'private' }, '.');
    symlinkSync(join(here, 'private.sh'), join(here, 'repo/outside.sh'));
    symlinkSync('.', join(here, 'repo/loop'));
    const { files, tasks } = json('check repo');
    expect(files).toEqual([{ path: 'd.py' }]);
    expect(tasks[0].fields.bash_command.error).toBe('TemplateNotFound');
  });

  it('names the code that it leaves out', () => {
    const dag = dagFile('d', { t: '"café"' });
    write({ 'd.py': dag, 'wide.py': Buffer.from(dag, 'utf16le'), 'q.sql': Buffer.from('é', 'latin1'), 'a.png': '\0' });
    expect(run('check repo').stderr.match(/.*left out.*/g)).toEqual([
      'q.sql was left out, as it is not UTF-8 text.',
      'wide.py was left out, as it is not UTF-8 text.',
    ]);
  });

  it("keeps users' text from steering the terminal or the runner", () => {
    write({
      'd.py': `${dagFile('d', { t: String.raw`"\x1b[2J\n::error::x"` })}`,
      'e.py': `import airflow # dag\nraise ValueError("\\x1b[2J\\n::error::x")`,
    });
    for (const line of ['check repo', 'check repo --format github', 'render repo']) {
      const { stdout } = run(line);
      expect(stdout).toContain('[2J');
      expect(stdout).not.toContain('\x1b');
      expect(stdout).not.toMatch(/^\s*::error::x/m);
    }
  });

  it.each([
    ['check nowhere', 'There is no file or folder nowhere.'],
    ['check repo --airflow 2.11', 'There is no Airflow 2.11 here. The nearest is 2.10.'],
    ['check repo --date 03/04/2024', '--date: '],
    ['check repo --variables nowhere.json', 'nowhere.json'],
    ['check repo/dags/scripts', 'No DAG file was found'],
    ['render repo nothing', 'No DAG or task in repo is called nothing.'],
    ['chek repo', 'There is no command chek.'],
  ])('%s cannot run', (line, message) => {
    write(SHOP);
    expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('render', () => {
  it('prints one task', () => {
    write(SHOP);
    expect(run('render repo orders.export --date 2024-03-01')).toMatchObject({
      status: 0,
      stdout: 'orders › export BashOperator\n  bash_command: export orders 2024-03-01 ‹var.value.bucket›\n',
    });
  });

  it('writes each text inside the folder that it is given, and through no link', () => {
    write({ 'd.py': dagFile('..', { '..': '"echo {{ ds }}"' }) });
    expect(run('render repo --out out').status).toBe(0);
    expect(readdirSync(here).sort()).toEqual(['out', 'repo']);
    expect(readFileSync(join(here, 'out/_./_./bash_command.sh'), 'utf8')).toBe('echo 2024-01-15\n');
    mkdirSync(join(here, 'linked'));
    symlinkSync(join(here, 'repo'), join(here, 'linked/_.'));
    expect(run('render repo --out linked').status).toBe(2);
    expect(readdirSync(join(here, 'repo'))).toEqual(['d.py']);
  });
});

it('upgrade shows what breaks and what changes', () => {
  write(SHOP);
  const { status, stdout } = run('upgrade repo');
  expect(status).toBe(1);
  expect(stdout).toContain('breaks refunds › old');
  expect(stdout).toContain(
    '    - export orders 2024-01-15 ‹var.value.bucket›\n    + export orders 2024-01-16 ‹var.value.bucket›',
  );
  expect(run('upgrade repo --format markdown').stdout).toContain('1 breaks, 1 changes, 2 stay the same.');
});
