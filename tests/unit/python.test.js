import { describe, expect, it } from 'vitest';
import { diagnose, render, renderTask } from '../../src/lib/index';

const HEADER = `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
import company
`;
const dagWith = (body, options = '') =>
  `${HEADER}with DAG("d", start_date=datetime(2024, 1, 1), schedule="@daily"${options}):\n${body.replace(/^/gm, '    ')}\n`;
const commandAfter = (code, command) => ({
  dagFile: dagWith(`${code}\nBashOperator(task_id="t", bash_command=${command})`),
  taskId: 't',
});
const textAt = (text, { start, end }) => text.slice(start, end);

describe('what an unknown import decides is not simulated', () => {
  it.each([
    ['a call', 'x = company.bucket()', 'f"cp {x}"'],
    ['an attribute of a result', 'x = company.config().name', '"a" + x'],
    ['a branch', 'x = "a"\nif company.is_prod:\n    x = "b"', 'x'],
    ['both branches', 'if company.is_prod:\n    x = "a"\nelse:\n    x = "b"', 'x'],
    ['a list changed in a branch', 'x = ["a"]\nif company.is_prod:\n    x.append("b")', 'str(len(x))'],
    ['such a list inside a dict', 'x = ["a"]\ny = {"x": x}\nif company.is_prod:\n    x += ["b"]', 'str(y)'],
    ['a dict updated from it', 'x = {"k": "a"}\nx.update(company.overrides)', 'x["k"]'],
    ['a key that it gives', 'x = {"k": "a"}\nx[company.key] = "b"', 'x["k"]'],
    ['a loop over it', 'x = 0\nfor _ in company.tables:\n    x += 1', 'str(x)'],
    [
      'a skipped turn',
      'x = []\nfor n in "ab":\n    if company.skips(n):\n        continue\n    x.append(n)',
      '"".join(x)',
    ],
    ['an early return', 'def f():\n    if company.is_prod:\n        return "a"\n    return "b"', 'f()'],
    [
      'a return from a loop',
      'def f():\n    for n in "ab":\n        if company.likes(n):\n            return n\n    return "c"',
      'f()',
    ],
    ['whether it raised', 'x = "a"\ntry:\n    company.check()\nexcept Exception:\n    x = "b"', 'x'],
    ['whether it is None', 'x = company.get()', '"a" if x is None else "b"'],
    ['its class', 'x = company.get()', 'str(isinstance(x, str))'],
  ])('%s', async (_, code, command) => {
    expect((await render(commandAfter(code, command))).unsupported).toMatch(/company|STAGE/);
  });

  it.each([
    ['params', ', params={"a": company.A}', '{{ params.a is none }}'],
    ['macros', ', user_defined_macros=company.MACROS', '{{ mine is defined }}'],
    ['filters', ', user_defined_filters=company.FILTERS', '{{ ds | mine }}'],
    ['default_args', ', default_args=company.DEFAULTS', '{{ task.retries }}'],
  ])('in the %s of the DAG', async (_, options, template) => {
    const scenario = (text) => ({ dagFile: dagWith(`BashOperator(task_id="t", bash_command="${text}")`, options) });
    expect((await render(scenario(template))).unsupported).toContain('company');
    expect(await render(scenario('{{ ds }}'))).toMatchObject({ text: '2024-01-15' });
  });

  it('leaves other fields, and the dates of a manual run, to render', async () => {
    const dagFile = `${HEADER}with DAG("d", start_date=datetime(2024, 1, 1), schedule=company.Workdays()):
    BashOperator(task_id="t", bash_command="{{ ds }}", env=company.ENV, cwd="{{ data_interval_end }}")`;
    expect((await render({ dagFile })).unsupported).toContain('company.Workdays');
    expect(await render({ dagFile, runType: 'manual' })).toMatchObject({ text: '2024-01-15' });
    expect((await render({ dagFile, runType: 'manual', field: 'env' })).unsupported).toContain('company.ENV');
    expect((await render({ dagFile, runType: 'manual', field: 'cwd' })).unsupported).toContain('company.Workdays');
  });

  it('fails a macro that calls it, even for no result', async () => {
    const python =
      'import company\ndef check():\n    company.verify()\n    return "ok"\nuser_defined_macros = {"check": check}';
    expect(await render({ python, template: '{{ ds }}' })).toMatchObject({ text: '2024-01-15' });
    expect((await render({ python, template: '{{ check() }}' })).unsupported).toContain('company.verify');
  });
});

describe('tasks', () => {
  it("never runs a task's body", async () => {
    const dagFile = dagWith(
      'from airflow.decorators import task\n@task\ndef t(day):\n    raise ValueError("ran")\nt("{{ ds }}")',
    );
    expect(await render({ dagFile })).toEqual({ type: 'tuple', text: "('2024-01-15',)" });
  });

  it('says that the fields of an unknown operator are assumed', async () => {
    const outcome = await render({ dagFile: dagWith('company.LoadOperator(task_id="t", path="/in/{{ ds }}")') });
    expect(outcome).toEqual({ type: 'str', text: '/in/2024-01-15', assumed: expect.stringContaining('LoadOperator') });
  });

  it('names the tasks of a file that lacks the one asked for', async () => {
    const dagFile = dagWith('BashOperator.partial(task_id="each").expand(bash_command=["{{ ds }}"])');
    await expect(render({ dagFile, taskId: 'other' })).rejects.toMatchObject({
      field: 'taskId',
      message: expect.stringContaining('each'),
    });
  });

  it('imports added files, and reads them', async () => {
    const files = { 'common/names.py': 'PREFIX = "raw"', 'q.txt': '{{ ds }}' };
    const code =
      'from common.names import PREFIX\nfrom pathlib import Path\nquery = (Path(__file__).parent / "q.txt").read_text()';
    expect(await render({ ...commandAfter(code, 'PREFIX + query'), files })).toMatchObject({ text: 'raw2024-01-15' });
  });

  it('gives a plugin its place under macros', async () => {
    const python =
      'from airflow.plugins_manager import AirflowPlugin\ndef twice(n): return n * 2\nclass P(AirflowPlugin):\n    name = "mine"\n    macros = [twice]';
    expect(await render({ python, template: '{{ macros.mine.twice(4) }}' })).toMatchObject({ text: '8' });
  });

  it("renders a picked operator's template fields and no others", async () => {
    const scenario = { operator: 'SQLExecuteQueryOperator', template: 'q.sql', files: { 'q.sql': '{{ ds }}' } };
    expect(await render({ ...scenario, field: 'sql' })).toMatchObject({ text: '2024-01-15' });
    expect(await render({ ...scenario, field: 'autocommit', template: '{{ ds }}' })).toMatchObject({
      text: '{{ ds }}',
    });
    expect((await render({ template: 'a', otherFields: { env: '{"D": "{{ ds }}"}' } })).otherFields.env.text).toBe(
      "{'D': '2024-01-15'}",
    );
  });
});

describe.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('places in a file with %s', (_, saved) => {
  it.each([
    ['a literal', '', '"a\\n\\"{{ nope }}"'],
    ['an f-string', 'n = 1', 'f"{n} {{{{ nope }}}}"'],
    ['a constant that is joined in', 'DAY = "{{ nope }}"', '"cp " + DAY + " ."'],
    ['a dedented text', 'from textwrap import dedent', 'dedent("""\n    echo {{ ds }}\n    echo {{ nope }}\n""")'],
  ])("a template's error in %s", async (_, code, command) => {
    const dagFile = saved(commandAfter(code, command).dagFile);
    const { error, place } = await render({ dagFile });
    expect([error, place.file, textAt(dagFile, place)]).toEqual(['UndefinedError', 'dag.py', 'nope']);
  });

  it('an error of Python', async () => {
    const python = saved('def f(n):\n    total = 1\n    return total / n\nuser_defined_macros = {"f": f}');
    const { place } = await render({ python, template: '{{ f(0) }}' });
    expect([place.file, textAt(python, place)]).toEqual(['macros.py', 'total / n']);
  });

  it.each([
    ['single-braces', 'f"echo {{ ds }}"', 'echo 2024-01-15'],
    ['single-braces', '"{} {{ ds }}".format("echo")', 'echo 2024-01-15'],
    ['unknown-name', '"echo {{ dss }}"', 'echo 2024-01-15'],
    ['unknown-name', "'echo {{ len(\\'ab\\') }}'", 'echo 2'],
  ])('the fix for %s in %s', async (kind, command, text) => {
    const [hint] = await diagnose({ dagFile: saved(commandAfter('', command).dagFile) });
    expect(hint).toMatchObject({ kind, level: 'mistake', place: { file: 'dag.py' } });
    expect(await render(hint.fixed)).toMatchObject({ text });
  });
});

describe('hints on a DAG file', () => {
  it.each([
    ['pool="{{ ds }}"', 'pool'],
    ['params={"path": "/in/{{ ds }}"}', 'params'],
  ])('says that %s is not rendered', async (argument, name) => {
    const { dagFile } = commandAfter('', `"ls", ${argument}`);
    const [hint] = await diagnose({ dagFile });
    expect([hint.kind, textAt(dagFile, hint.place)]).toEqual(['not-a-template-field', '{{ ds }}']);
    expect(hint.message).toContain(`\`${name}\``);
  });

  it('keeps quiet where a constructor puts the argument into a template field', async () => {
    const code =
      'class Run(BashOperator):\n    def __init__(self, day, **kw):\n        super().__init__(bash_command=f"run {day}", **kw)\nRun(task_id="t", day="{{ ds }}")';
    expect(await diagnose({ dagFile: dagWith(code) })).toEqual([]);
  });

  it('names a version that can load the file', async () => {
    const dagFile = `from airflow.utils.dates import days_ago\n${commandAfter('', '"{{ ds }}"').dagFile}`;
    const [{ fixed }] = await diagnose({ dagFile });
    expect(fixed.airflow).toBe('2.10');
  });

  it("explains a template's name in an f-string", async () => {
    expect((await diagnose(commandAfter('', 'f"echo {ds}"')))[0].kind).toBe('template-name-in-python');
  });
});

describe('Python stays inside the interpreter', () => {
  const run = (expression) =>
    render({
      python: `import json, math\nclass C: pass\nuser_defined_macros = {"f": lambda: ${expression}}`,
      template: '{{ f() }}',
    });

  it.each(['constructor', '__proto__', 'prototype', 'toString', 'valueOf'])(
    '%s is no attribute, name or key of anything',
    async (name) => {
      for (const owner of [
        '""',
        '[]',
        '{}',
        '1',
        'C',
        'C()',
        'json',
        'len',
        '(lambda: 1)',
        'str',
        'ValueError()',
        'range(1)',
      ])
        expect(await run(`getattr(${owner}, "${name}")`), owner).not.toHaveProperty('text');
      expect(await run(name)).toMatchObject({ error: 'NameError' });
      expect(await run(`globals()["${name}"]`)).toMatchObject({ error: 'KeyError' });
      expect(await run(`(lambda **k: k)(${name}=1)`)).toMatchObject({ text: `{'${name}': 1}` });
      const imported = await render({
        python: `import ${name}\nfrom logging import ${name} as other\nuser_defined_macros = {"a": ${name}, "b": other}`,
        template: '{{ a }}{{ b }}',
      });
      expect(imported).toHaveProperty('unsupported');
    },
  );

  it.each([
    'while True: pass',
    'def f(): return f()\nf()',
    'x = "a"\nwhile True: x += x',
    'x = [0]\nwhile True: x += x',
    'x = 2\nwhile True: x *= x',
    'x = 1 << 10 ** 10',
    'x = list(range(10 ** 10))',
    'import itertools\nx = sum(itertools.count())',
    'def g():\n    yield from g()\nx = list(g())',
    'while True:\n    try:\n        while True: pass\n    except BaseException: pass',
    `x = ${'('.repeat(5000)}1${')'.repeat(5000)}`,
  ])('runaway %# ends at a limit', async (python) => {
    expect((await render({ python, template: 'a' })).unsupported).toMatch(/limit|cannot be read/);
  });

  it("keeps no change that a render makes to the params' lists and dicts", async () => {
    const params = '{"l": [1], "d": {"a": 1}}';
    const python = 'def f(l): l[0] = 5\nuser_defined_macros = {"f": f}';
    for (const change of [
      'params.l.append(2)',
      'params.l.pop()',
      'params.d.update(b=1)',
      'params.d.clear()',
      'params.d.setdefault("b")',
      'f(params.l)',
    ]) {
      expect(
        await render({ params, template: `{{ ${change} }}`, ...(change[0] === 'f' && { python }) }),
      ).toHaveProperty('text');
      expect((await render({ params, template: '{{ params }}' })).text).toBe("{'l': [1], 'd': {'a': 1}}");
    }
  });
});

describe('a whole file', () => {
  it('may hold thousands of blank and comment lines', async () => {
    const scenario = commandAfter(`x = """a\n\n# b"""\n${'# a comment\n\n'.repeat(1000)}y = "c"`, 'y + x[0]');
    expect(await render(scenario)).toEqual({ type: 'str', text: 'ca' });
  });

  it('gives its tasks, and every field of one even if another fails', async () => {
    const dagFile = dagWith(
      'BashOperator(task_id="a", bash_command="ls")\nBashOperator(task_id="b", bash_command="{{ nope }}", cwd="/{{ ds }}")',
    );
    const { tasks, fields } = await renderTask({ dagFile, airflow: '2.10', logicalDate: '2024-03-01' });
    expect(tasks.map(({ id }) => id)).toEqual(['a', 'b']);
    expect(fields).toMatchObject({ bash_command: { error: 'UndefinedError' }, cwd: { text: '/2024-03-01' } });
  });

  it.each([
    [
      'tasks without end',
      { dagFile: dagWith('n = 0\nwhile True:\n    n += 1\n    BashOperator(task_id=f"t{n}", bash_command="a")') },
      'steps',
    ],
    [
      'errors without end',
      { template: 'a', python: 'while True:\n    try: 1 / 0\n    except Exception: pass' },
      'steps',
    ],
    ['YAML that nests without end', { template: "{{ macros.yaml.safe_load('[' * 5000) }}" }, 'nesting'],
  ])('is refused for %s', async (_, scenario, limit) => {
    expect((await render(scenario)).unsupported).toContain(limit);
  });
});
