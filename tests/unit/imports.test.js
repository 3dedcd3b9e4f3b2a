import { describe, expect, it } from 'vitest';
import { currentClockAndSeed, renderScenario } from '../../src/lib/airflow/render';
import { render } from '../../src/lib/index';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { completeScenario } from '../../src/lib/scenario/schema';

const dagOf = (code, command, options = '') => `from datetime import datetime
import glob, os
from pathlib import Path
from airflow import DAG
from airflow.operators.bash import BashOperator
${code}
with DAG("d", start_date=datetime(2024, 1, 1), schedule="@daily"${options}):
    BashOperator(task_id="t", bash_command=${command})
`;
const pasted = (code, command, files = {}) => ({ dagFile: dagOf(code, command), files });
const inFolder = (code, command, files = {}, options = '') => ({
  dagPath: 'dags/d.py',
  files: { 'dags/d.py': dagOf(code, command, options), ...files },
});
const rendered = (scenario) => whenLoaded(() => renderScenario(completeScenario(scenario), currentClockAndSeed()));

describe('what a scenario does not tell is not simulated', () => {
  it.each([
    ["a pasted file's name", pasted('', 'Path(__file__).stem'), /pasted/],
    ["a pasted file's path", pasted('', '__file__.replace(".py", "")'), /pasted/],
    ["a pasted file's folder name", pasted('', 'Path(__file__).parent.name'), /name of the DAG's folder/],
    ['a file that was not added', pasted('', 'str(os.path.exists("dags/a.txt"))'), /has not been added/],
    ['a pattern that matches nothing added', pasted('', 'str(glob.glob("dags/*.yaml"))'), /has not been added/],
    ["the place of Airflow's home", inFolder('', 'f"python {Path(__file__).parent}/job.py"'), /AIRFLOW_HOME/],
    ['an unset AIRFLOW_HOME', inFolder('', 'os.getenv("AIRFLOW_HOME", "/opt/airflow")'), /AIRFLOW_HOME/],
    ["what lies above Airflow's home", inFolder('', 'Path(__file__).parents[2].name'), /AIRFLOW_HOME/],
    ['a file elsewhere on the worker', inFolder('', 'open("/etc/a.txt").read()'), /has not been added/],
    ['the order of a listing', inFolder('', 'os.listdir("dags/x")[0]', { 'dags/x/a': '', 'dags/x/b': '' }), /order/],
    [
      'a path with a placeholder',
      { ...inFolder('', 'str((Path("dags") / os.environ["X"]).exists())'), missingMocks: 'placeholder' },
      /environment.X/,
    ],
    ['a file that was written', inFolder('Path("a").write_text("x")', 'str(Path("a").exists())'), /writing/],
  ])('%s', async (_, scenario, reason) => {
    expect((await render(scenario)).unsupported).toMatch(reason);
  });

  it.each([
    ['random', 'seed(1)'],
    ['time', 'tzset()'],
    ['os', 'chdir("dags")'],
    ['pendulum', 'set_locale("de")'],
    ['pendulum', 'week_starts_at(6)'],
    ['locale', 'setlocale(0, "de_DE")'],
  ])('a file that calls %s.%s', async (module, call) => {
    const { unsupported } = await render(pasted(`import ${module}\n${module}.${call}`, '"plain"'));
    expect(unsupported).toMatch(/changes what other code gives/);
  });

  it('marks a variable that a .env file could have set', async () => {
    const scenario = pasted('from dotenv import load_dotenv\nload_dotenv()', 'os.getenv("STAGE", "dev")');
    expect(await render(scenario)).toMatchObject({ text: 'dev', assumed: expect.stringContaining('load_dotenv') });
  });
});

describe("Airflow's home", () => {
  const environment = { AIRFLOW_HOME: '/opt/airflow' };
  const files = { 'include/run.sh': 'found' };

  it('gives __file__ its place', async () => {
    expect((await render({ ...inFolder('', '__file__'), environment })).text).toBe('/opt/airflow/dags/d.py');
  });

  it('stands for itself where missing mocks do', async () => {
    expect(await render({ ...inFolder('', '"python " + __file__'), missingMocks: 'placeholder' })).toMatchObject({
      text: 'python ‹environment.AIRFLOW_HOME›/dags/d.py',
      placeholders: ['environment.AIRFLOW_HOME'],
    });
  });

  it('leads a path that is written out to the files', async () => {
    const scenario = inFolder('', '"run.sh"', files, ', template_searchpath="/opt/airflow/include"');
    expect((await render(scenario)).unsupported).toMatch(/AIRFLOW_HOME/);
    expect((await render({ ...scenario, environment })).text).toBe('found');
  });

  it.each(['"include"', 'os.environ["AIRFLOW_HOME"] + "/include"'])('is where %s starts', async (folder) => {
    expect((await render(inFolder('', '"run.sh"', files, `, template_searchpath=${folder}`))).text).toBe('found');
  });

  it('holds plugins that give templates macros', async () => {
    const plugin = `from airflow.plugins_manager import AirflowPlugin
def hello(): return "hello"
class Team(AirflowPlugin):
    name = "team"
    macros = [hello]`;
    const plugins = { 'plugins/team.py': plugin, 'plugins/broken.py': '# AirflowPlugin macros\n1 / 0' };
    expect((await render(inFolder('', '"{{ macros.team.hello() }}"', plugins))).text).toBe('hello');
  });
});

it('imports the folder itself as a package', async () => {
  const files = { '__init__.py': '', 'names.py': 'N = "own"', 'd.py': dagOf('from team.names import N', 'N') };
  expect((await render({ files, dagPath: 'd.py' })).text).toBe('own');
});

it('refuses a dagPath that is not among the files', async () => {
  await expect(render({ dagPath: 'gone.py' })).rejects.toMatchObject({ field: 'dagPath' });
});

it('notes the files and variables that a task read', async () => {
  const files = { 'dags/a.py': '', 'dags/b.txt': '', 'dags/run.sh': '', 'dags/unread.py': '' };
  const code = 'import a\nopen("dags/b.txt")\nos.getenv("SET")\n"UNSET" in os.environ';
  const { reads } = await rendered({ ...inFolder(code, '"run.sh"', files), environment: { SET: '', UNREAD: '' } });
  expect([...reads.files].sort()).toEqual(['dags/a.py', 'dags/b.txt', 'dags/d.py', 'dags/run.sh']);
  expect([...reads.environment]).toEqual(['SET', 'UNSET']);
});

describe('a load that is kept', () => {
  const code = 'import a\nfound = sorted(glob.glob("dags/*.txt")), os.path.exists("flag")';
  const scenario = inFolder(code, 'f"{a.A} {found}"', { 'dags/a.py': 'A = 1', 'dags/1.txt': '' });
  const changed = (files) => ({ ...scenario, files: { ...scenario.files, ...files } });

  it.each([
    ['a module', { 'dags/a.py': 'A = 2' }, "2 (['dags/1.txt'], False)"],
    ['a module that now comes first', { 'dags/a/__init__.py': 'A = 3' }, "3 (['dags/1.txt'], False)"],
    ['a listing', { 'dags/2.txt': '' }, "1 (['dags/1.txt', 'dags/2.txt'], False)"],
    ['a missing file', { flag: '' }, "1 (['dags/1.txt'], True)"],
  ])('sees a change to %s', async (_, files, text) => {
    expect((await render(scenario)).text).toBe("1 (['dags/1.txt'], False)");
    expect((await render(changed(files))).text).toBe(text);
  });

  it('outlasts a change to a file that it did not read', async () => {
    const sessionOf = async (given) => (await rendered(given)).simulation.installation.session;
    expect(await sessionOf(scenario)).toBe(await sessionOf(changed({ 'docs/other.md': '' })));
  });

  it("sees a caller's change to the same object, and to what only a render reads", async () => {
    const same = { python: 'user_defined_macros = {"read": lambda: open("dags/a").read()}', template: '{{ read() }}' };
    same.files = { a: 'old' };
    expect((await render(same)).text).toBe('old');
    same.files.a = 'new';
    expect((await render(same)).text).toBe('new');
  });

  it("does not keep a render's changes to the environment or to a module", async () => {
    const python = `def count():
    import os, state
    os.environ["N"] = os.getenv("N", "") + "x"
    state.seen.append(1)
    return os.environ["N"], state.seen
user_defined_macros = {"count": count}`;
    const counting = { python, files: { 'state.py': 'seen = []' }, template: '{{ count() }}' };
    expect([(await render(counting)).text, (await render(counting)).text]).toEqual(["('x', [1])", "('x', [1])"]);
  });
});

it.each([
  'import itertools\nlist(itertools.product(range(200), repeat=3))',
  'import re\nre.match(r"^(\\w+\\s?)+$", "An ordinary sentence that ends with a full stop.")',
])('ends %s at a limit', async (python) => {
  expect((await render({ python, template: 'a' })).unsupported).toMatch(/going past the limit/);
});
