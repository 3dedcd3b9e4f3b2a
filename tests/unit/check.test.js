import { describe, expect, it } from 'vitest';
import { check, diagnose, render, upgrade } from '../../src/lib/index';
import { dagFile, SHOP } from './folders.js';

const pathsOf = async (files, airflow) => (await check({ files, airflow })).files.map(({ path }) => path);
const fine = (id) => dagFile(id, { t: '"{{ ds }}"' });

describe('check', () => {
  it('renders every task, and lists a fault in a shared file once', async () => {
    const { files, tasks, findings, placeholders } = await check({ files: SHOP, airflow: '2.10' });
    expect(files).toEqual([{ path: 'dags/orders.py' }, { path: 'dags/refunds.py' }]);
    expect(tasks.map(({ dagId, taskId }) => `${dagId}.${taskId}`)).toEqual([
      'orders.export',
      'orders.load',
      'refunds.load',
      'refunds.old',
    ]);
    expect(tasks[0].fields.bash_command.text).toBe('export orders 2024-01-15 ‹var.value.bucket›');
    expect(placeholders).toEqual(['var.value.bucket']);
    expect(findings.filter(({ level }) => level === 'mistake')).toEqual([
      expect.objectContaining({ file: 'dags/scripts/load.sh', line: 2, column: 15, kind: 'unknown-name' }),
    ]);
  });

  it('charges a file that fails or runs away to that file alone', async () => {
    const files = { 'a.py': `${fine('a')}1 / 0\n`, 'b.py': `${fine('b')}while True: pass\n`, 'c.py': fine('c') };
    const report = await check({ files });
    expect(report.files.map(({ outcome }) => outcome?.error ?? outcome?.unsupported)).toEqual([
      'ZeroDivisionError',
      expect.stringContaining('limit'),
      undefined,
    ]);
    expect(report.findings).toEqual([expect.objectContaining({ file: 'a.py', line: 7, kind: 'load-error' })]);
  });

  it('renders the last run of a DAG that has ended', async () => {
    const files = { 'a.py': dagFile('a', { t: '"{{ ds }}"' }, { dagArguments: ', end_date=datetime(2023, 3, 1)' }) };
    expect((await check({ files })).tasks[0].fields.bash_command.text).toBe('2023-03-01');
  });

  it('passes over a finding that a comment names', async () => {
    const kindsWith = async (comment) => {
      const files = { 'a.py': dagFile('a', { t: `"{{ nope }}"  ${comment}\n` }) };
      return (await check({ files })).findings.map(({ kind }) => kind);
    };
    expect(await kindsWith('# playground: ignore[unknown-name]')).toEqual([]);
    expect(await kindsWith('# playground: ignore')).toEqual([]);
    expect(await kindsWith('# playground: ignore[deprecated]')).toEqual(['unknown-name']);
  });

  it("makes the DAGs of the team's own YAML factory, and names a library that it lacks", async () => {
    const factory = `import yaml
from pathlib import Path
from airflow import DAG
from airflow.operators.bash import BashOperator
for path in sorted(Path(__file__).parent.glob("jobs/*.yaml")):
    with DAG(path.stem) as dag:
        BashOperator(task_id="run", bash_command=yaml.safe_load(path.read_text())["command"])
`;
    const { files, tasks } = await check({
      files: {
        'factory.py': factory,
        'jobs/a.yaml': 'command: "a {{ 1 + 1 }}"',
        'library.py': 'import airflow, dagfactory\ndagfactory.load_yaml_dags(globals())',
      },
    });
    expect(tasks.map(({ dagId, fields }) => [dagId, fields.bash_command.text])).toEqual([['a', 'a 2']]);
    expect(files[1].outcome.unsupported).toContain('dag-factory');
  });

  it("imports the package that the DAGs lie in, and the project's plugins beside it", async () => {
    const { tasks } = await check({
      airflow: '2.10',
      files: {
        'src/shop/__init__.py': '',
        'src/shop/tables.py': 'TABLE = "orders"',
        'src/shop/dags/a.py': dagFile(
          'a',
          { t: 'TABLE + " {{ macros.team.stage() }}"' },
          { imports: 'from shop.tables import TABLE' },
        ),
        'plugins/team.py': `from airflow.plugins_manager import AirflowPlugin
def stage(): return "prod"
class Team(AirflowPlugin):
    name = "team"
    macros = [stage]
`,
      },
    });
    expect(tasks[0].fields.bash_command).toEqual({ type: 'str', text: 'orders prod' });
  });

  it("raises no alarm for a notifier that reads its own task's XCom, nor for an argument that is passed on", async () => {
    const imports = `from airflow.notifications.basenotifier import BaseNotifier
class Tell(BaseNotifier):
    template_fields = ("text",)
    def __init__(self, text):
        super().__init__()
        self.text = text
    def notify(self, context): pass
class Load(BashOperator):
    def __init__(self, day, **kwargs):
        super().__init__(bash_command="load", env={"DAY": day}, **kwargs)`;
    const task = `    Load(task_id="t", day="{{ ds }}", on_success_callback=Tell("{{ ti.xcom_pull(task_ids='t')['rows'] }}"))\n`;
    const { tasks, findings } = await check({
      files: { 'a.py': dagFile('a', {}, { imports }) + task },
      airflow: '2.10',
    });
    expect(tasks.at(-1).fields['on_success_callback.text'].placeholders).toHaveLength(1);
    expect(findings.filter(({ level }) => level === 'mistake')).toEqual([]);
  });

  it.each([
    ['a well-known package', 'pandas', ''],
    ['a package that is imported through plugins', 'telegram', 'import plugins.telegram'],
  ])('takes helpers that are named after %s for no fault', async (_, name, before) => {
    const imports = `${before}\nimport ${name}\nfrom ${name}.errors import Timeout\nFrame = ${name}.Frame`;
    const files = { 'dags/a.py': dagFile('a', { t: '"{{ ds }}"' }, { imports }), [`plugins/${name}/__init__.py`]: '' };
    expect((await check({ files })).files).toEqual([{ path: 'dags/a.py' }]);
  });

  it('names the mock that a schedule comes from, and renders what needs no date', async () => {
    const text = dagFile(
      'a',
      { dated: '"{{ ds }}"', plain: '"{{ task.task_id }}"' },
      { imports: 'from airflow.models import Variable' },
    );
    const { tasks } = await check({
      files: { 'a.py': text.replace('"@daily"', 'Variable.get("when")') },
      airflow: '2.10',
    });
    const [dated, plain] = tasks.map(({ fields }) => fields.bash_command);
    expect(dated.unsupported).toContain('‹var.value.when›; give that mock a value');
    expect(plain.text).toBe('plain');
  });

  it.each([
    ['params={"tree": tree}', { type: 'str', text: 'run' }],
    ['env={"TREE": tree}', expect.objectContaining({ unsupported: expect.stringContaining('limit') })],
  ])('comes to an end of a list that holds another twice, sixty times over, in %s', async (argument, outcome) => {
    const imports = 'tree = ["a"]\nfor _ in range(60): tree = [tree, tree]';
    const { tasks } = await check({
      files: { 'a.py': dagFile('a', { t: `"run", ${argument}` }, { imports }) },
      airflow: '2.10',
    });
    expect(Object.values(tasks[0].fields)).toContainEqual(outcome);
  });

  it('imports nothing from the dags folder of the tests', async () => {
    const files = {
      'dags/a.py': dagFile('a', { t: 'TABLE' }, { imports: 'from common.tables import TABLE' }),
      'dags/common/tables.py': 'TABLE = "orders"',
      'tests/dags/common/__init__.py': '',
    };
    expect((await check({ files })).tasks[0].fields.bash_command.text).toBe('orders');
  });

  it('leaves the rendering to a class that does it by itself', async () => {
    const imports = `from airflow.notifications.basenotifier import BaseNotifier
class Tell(BaseNotifier):
    template_fields = ("text",)
    text = "{{ ds | shorten }}"
    def notify(self, context): pass
    def render_template_fields(self, context, jinja_env=None): pass
class Load(BashOperator):
    def __init__(self, query, **kwargs):
        super().__init__(bash_command="load", **kwargs)
        self.query = query
    def execute(self, context):
        return self.render_template(self.query, context)`;
    const task = '    Load(task_id="t", query="{{ ds }}", on_success_callback=Tell())\n';
    const { tasks, findings } = await check({ files: { 'a.py': dagFile('a', {}, { imports }) + task } });
    expect(tasks.at(-1).fields['on_success_callback.text'].unsupported).toContain("Tell's own render_template_fields");
    expect(findings.map(({ level, kind }) => `${level} ${kind}`)).toEqual(['note not-a-template-field']);
  });

  it.each([
    [
      'a function walks something unknown',
      `import company
def fill(value):
    if isinstance(value, dict):
        return {key: fill(item) for key, item in value.items()}
    return value
SETTINGS = fill(company.settings())`,
    ],
    ['unknown code is given the globals', 'import company\nnames = globals()\ncompany.build(names)'],
  ])('loads a file in which %s', async (_, imports) => {
    const { files, tasks } = await check({ files: { 'a.py': dagFile('a', { t: '"{{ ds }}"' }, { imports }) } });
    expect(files).toEqual([{ path: 'a.py' }]);
    expect(tasks.map(({ taskId }) => taskId)).toEqual(['t']);
  });

  it('finds DAG files as Airflow does, by each version of .airflowignore', async () => {
    const files = {
      'dags/a.py': fine('a'),
      'dags/old/b.py': fine('b'),
      'dags/c_wip.py': fine('c'),
      'tests/test_d.py': fine('d'),
    };
    const ignoring = (text) => ({ ...files, 'dags/.airflowignore': text });
    expect(await pathsOf(ignoring('\ufeff^old$ # gone\r\n\r\n_wip\r\n'), '2.10')).toEqual(['dags/a.py']);
    expect(await pathsOf(ignoring('old/\n*.py\n!a.py\n'), '3.1')).toEqual(['dags/a.py']);
    expect(await pathsOf(ignoring('*_wip.py\n'), '2.10')).toHaveLength(3);
  });
});

describe('a loaded file', () => {
  const counting = dagFile(
    'd',
    { a: '"{{ count() }} {{ params.seen.append(1) }}"', b: '"{{ count() }} {{ params.seen }}"' },
    {
      imports: 'calls = []\ndef count():\n    calls.append(1)\n    return len(calls)',
      dagArguments: ', user_defined_macros={"count": count}, params={"seen": []}',
    },
  );

  it('is as fresh for each task as a new parse', async () => {
    const { tasks } = await check({ dagFile: counting });
    expect(tasks.map(({ fields }) => fields.bash_command.text)).toEqual(['1 None', '1 []']);
  });

  it('is loaded again when a file that it read changes, even in place', async () => {
    const scenario = { files: { ...SHOP }, dagPath: 'dags/orders.py', variables: { bucket: 'b' } };
    expect((await render(scenario)).text).toBe('export orders 2024-01-15 b');
    scenario.files['dags/common/tables.py'] = 'TABLE = "items"';
    expect((await render(scenario)).text).toBe('export items 2024-01-15 b');
  });

  it('has each of its tasks diagnosed', async () => {
    const hints = await diagnose({ dagFile: dagFile('d', { a: '"{{ dss }}"', b: '"{{ tss }}"' }) });
    expect(hints.map(({ taskId, kind }) => [taskId, kind])).toEqual([
      ['a', 'unknown-name'],
      ['b', 'unknown-name'],
    ]);
  });
});

describe('upgrade', () => {
  it('tells of each task, though Airflow 3 could not load the file', async () => {
    const commands = {
      old: '"{{ execution_date }}"',
      dated: '"{{ ds }}"',
      end: '"{{ data_interval_end }}"',
      unknown: 'secret.command',
    };
    const text = dagFile('d', commands, { imports: 'import secret' }).replace('schedule=', 'schedule_interval=');
    expect((await render({ dagFile: text })).error).toBe('TypeError');
    const { tasks } = await upgrade({ files: { 'd.py': text } });
    expect(tasks.map(({ verdict }) => verdict)).toEqual(['breaks', 'changes', 'same', 'not simulated']);
    expect(tasks[1].fields.bash_command).toMatchObject({
      before: { text: '2024-01-15' },
      after: { text: '2024-01-16' },
    });
    expect(tasks[0].problems[0].fix.changes.files['d.py']).toContain('{{ logical_date }}');
  });

  it('gives a fix only the file that it changes', async () => {
    const files = {
      'd.py': dagFile('d', { old: '"old.sh"' }),
      'old.sh': 'echo {{ execution_date }}',
      'other.sh': 'echo {{ execution_date }}',
    };
    const { tasks } = await upgrade({ files });
    expect(tasks[0].problems[0].fix.changes).toEqual({ files: { 'old.sh': 'echo {{ logical_date }}' } });
    const [{ fixed }] = await diagnose({ files, dagPath: 'd.py' });
    expect(fixed.files).toEqual({ ...files, 'old.sh': 'echo {{ logical_date }}' });
  });

  it('finds no change where the DAG keeps its data intervals', async () => {
    const imports = 'from airflow.timetables.interval import CronDataIntervalTimetable';
    const text = dagFile('d', { t: '"{{ ds }}"' }, { imports }).replace(
      '"@daily"',
      'CronDataIntervalTimetable("@daily", "UTC")',
    );
    expect((await upgrade({ dagFile: text })).tasks.map(({ verdict }) => verdict)).toEqual(['same']);
  });
});
