import { describe, expect, it } from 'vitest';
import { render } from '../../src/lib/index';

// `company` is a module that the scenario lacks. Each case ends in a task `t`, whose field is rendered.

const HEADER = `from datetime import datetime
from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator as Bash
import company
def make(**options):
    return DAG("d", start_date=datetime(2024, 1, 1), schedule="@daily", **options)
`;

/** `code` is a file's text, or that with the expression for the command of a plain task after it. */
function outcomeOf(code, command, options) {
  const task = command ? `Bash(task_id="t", dag=make(), bash_command=${command})` : '';
  return render({ dagFile: `${HEADER}${code}\n${task}\n`, taskId: 't', ...options });
}

const IF = 'if company.is_prod:';

describe('what a branch on something unknown changes is not simulated', () => {
  it.each([
    ['a new attribute', `class C: pass\nc = C()\n${IF} c.x = "a"`, 'getattr(c, "x", "")'],
    ['whether there is an attribute', `class C: pass\nc = C()\n${IF} c.x = "a"`, 'str(hasattr(c, "x"))'],
    ['a class body', `class A: x = "a"\nclass B(A):\n    ${IF} x = "b"`, 'B.x'],
    ['a class attribute', `class A: x = "a"\n${IF} A.x = "b"`, 'A().x'],
    ['a new global, as globals() has it', `${IF} x = "a"`, 'globals().get("x", "")'],
    ['a name whose absence is caught', `${IF} x = "a"\ntry: y = x\nexcept NameError: y = "b"`, 'y'],
    [
      'a closure',
      `def f():\n    x = "a"\n    def g():\n        nonlocal x\n        x = "b"\n    ${IF} g()\n    return x`,
      'f()',
    ],
    ['the length of a nested list', `x = [[1]]\n${IF} x[0].append(2)`, 'str(len(x[0]))'],
    [
      'what a function changes as it walks something unknown',
      'x = []\ndef walk(value):\n    x.append(1)\n    for item in value: walk(item)\nwalk(company.tree)',
      'str(len(x))',
    ],
    ['a new key', `x = {}\n${IF} x["k"] = 1`, 'str("k" in x)'],
    ['a deleted key', `x = {"k": "a"}\n${IF} del x["k"]`, 'x.get("k", "b")'],
    ['the keys of a copy', `x = {"a": 1}\n${IF} x["k"] = 1`, 'str(len(dict(x)))'],
    ['the order of new keys', `x = {}\n${IF} x.update(a=1, b=2)\nelse: x.update(b=2, a=1)`, '"".join(x)'],
    ['the place of a key that is set anew', `x = {"a": 1, "b": 2}\n${IF} x["a"] = x.pop("a")`, '"".join(x)'],
    [
      'the same inside a try',
      `x = {"a": 1, "b": 2}\n${IF}\n    try: x["a"] = x.pop("a")\n    except KeyError: pass`,
      '"".join(x)',
    ],
    ['a set', `x = {1}\n${IF} x.add(2)`, 'str(len(x))'],
    ['an iterator', `x = iter("ab")\n${IF} next(x)`, 'next(x)'],
    ['a yield', `def g():\n    ${IF} yield "a"\n    yield "b"`, '"".join(g())'],
    ['a raise after a return', `def f():\n    ${IF} return "a"\n    raise ValueError()`, 'f()'],
    ['the rest of a try', 'x = "a"\ntry:\n    company.check()\n    x = "b"\nexcept Exception: pass', 'x'],
    ['the else of a try', 'x = "a"\ntry: company.check()\nexcept Exception: pass\nelse: x = "b"', 'x'],
    ['a raise that is caught', `x = "a"\ntry:\n    ${IF} raise KeyError()\nexcept KeyError: x = "b"`, 'x'],
    ['the rest of a with', 'x = "a"\nwith company.quietly():\n    company.check()\n    x = "b"', 'x'],
    ['the turns of a while', `n = 0\nwhile True:\n    n += 1\n    ${IF} break`, 'str(n)'],
    ['a later turn', 'x, seen = "a", False\nfor _ in company.tables:\n    if seen: x = "b"\n    seen = True', 'x'],
    ['the else of a loop', `x = "a"\nfor _ in "ab":\n    ${IF} break\nelse: x = "b"`, 'x'],
    ['a conditional expression', 'x = []\nx.append(1) if company.is_prod else None', 'str(x)'],
    ['the right of an and', 'x = []\ncompany.is_prod and x.append(1)', 'str(x)'],
    ['a comprehension', 'x = []\n[x.append(t) for t in company.tables]', 'str(len(x))'],
    ['a guard of a match', 'x = "a"\nmatch 1:\n    case 1 if company.is_prod: x = "b"', 'x'],
    ['a function whose arguments are unknown', 'x = []\ndef add(*a): x.extend(a)\nadd(*company.tables)', 'str(x)'],
    ['a test of what unknown code had', 'c = {}\ncompany.fill(c)\nx = "a"\nif c.get("k"): x = "b"', 'x'],
    ['a branch that needs what it adds', 'c = {}\ncompany.fill(c)\nx = "a"\nif "k" in c: x = c["k"]', 'x'],
    ['an and on what it had', 'c, x = {}, []\ncompany.fill(c)\nc.get("k") and x.append(1)', 'str(x)'],
    ['a loop over what it may fill', 'c = []\ncompany.fill(c)\nx = "a"\nfor _ in c: x = "b"', 'x'],
    ['a generated id', `@task\ndef t(x): pass\nwith make():\n    ${IF} t("a")\n    t("b")`],
    [
      'a task with the id of an uncertain one',
      `with make():\n    ${IF} Bash(task_id="t", bash_command="a")\n    Bash(task_id="t", bash_command="b")`,
    ],
    ["a task's attribute", `t = Bash(task_id="t", dag=make(), bash_command="{{ task.retries }}")\n${IF} t.retries = 5`],
    [
      'a list among the params',
      `x = []\n${IF} x.append(1)\nBash(task_id="t", dag=make(), bash_command="{{ params.x | length }}", params={"x": x})`,
    ],
  ])('%s', async (_, code, command) => {
    expect((await outcomeOf(code, command)).unsupported).toContain('company');
  });
});

describe('what unknown code could reach is assumed', () => {
  const MERGED = 'c = {"k": "a", "inner": {"k": "a"}, "list": ["a"]}\ncompany.merge(c)\n';
  const inTask = (options, template) => `Bash(task_id="t", dag=make(), bash_command="${template}", ${options})`;

  it.each([
    ['an item', MERGED, 'c["k"]'],
    ['a nested item, by an older name', 'inner = {"k": "a"}\ncompany.merge({"inner": inner})', 'inner["k"]'],
    ['a key that is missing', MERGED, 'c.get("other", "a")'],
    ['a name set from it', `${MERGED}x = c["k"].upper()\ny = f"{x}"`, 'y'],
    ['a result', `${MERGED}def f():\n    x = c["k"]\n    try: return x\n    finally: pass`, 'f()'],
    ['an argument', `${MERGED}def f(a, *rest, **more): return more["m"]`, 'f(1, m=c["k"])'],
    ['a default', `${MERGED}def f(a=c["k"]): return a`, 'f()'],
    ['an attribute', `${MERGED}class C:\n    def __init__(self, k): self.k = k\no = C(c["k"])`, 'o.k'],
    ['a list that it is added to', `${MERGED}x = []\nx.append(c["k"])`, 'x[0]'],
    ['a dict that it is put in', `${MERGED}x = {"v": c["k"]}`, 'x["v"]'],
    ['a copy', `${MERGED}x = {**c}`, 'x["k"]'],
    ['the turns of a loop', `${MERGED}n = 0\nfor _ in c["list"]: n += 1`, 'str(n)'],
    ['a generator', `${MERGED}def g():\n    for k in c["list"]: yield "x"`, '"".join(g())'],
    ['what it holds on to', 'c = {}\nr = company.merge(c)\nc["k"] = "a"\nr.apply()', 'c["k"]'],
    ['what is stored in it', 'c = {"k": "a"}\ncompany.merge["c"] = c', 'c["k"]'],
    ['what is shifted into it', 'c = {"k": "a"}\ncompany.merge << c', 'c["k"]'],
    ['what is shifted towards it', 'c = ["a"]\nc >> company.merge', 'c[0]'],
    ['what is added to it in place', 'c = {"k": "a"}\nr = company.merge\nr += [c]', 'c["k"]'],
    ['the environment, after a call', 'import os\ncompany.merge()', 'os.getenv("STAGE", "a")'],
    ['the same where the result is kept', 'import os\nis_loaded = company.merge()', 'os.getenv("STAGE", "a")'],
    [
      'the same inside a function, by a method',
      'import os\ndef setup(): company.merge("prod").apply()\nos.environ["STAGE"] = "a"\nsetup()',
      'os.environ["STAGE"]',
    ],
    ['what map gives it', 'c = {"k": "a"}\nlist(map(company.merge, [c]))', 'c["k"]'],
    ['what a callback passes on', 'c = {"k": "a"}\ndef put(d): d["k"] = "b"\ncompany.merge(lambda: put(c))', 'c["k"]'],
    ['an item of a partly unknown list', 'c = {"k": "a"}\nfor d in [c] + company.merge: d["k"] = "b"', 'c["k"]'],
    ['one of two results', 'c = {"k": "a"}\ndef f():\n    if company.merge: return c\nf()["k"] = "b"', 'c["k"]'],
    ['an object', 'class C: k = "a"\no = C()\ncompany.merge(o)', 'o.k'],
    ['what a callback changes', 'x = []\ndef add(): x.append(1)\ncompany.merge(add)', 'str(x)'],
    ['what a callback rebinds', 'x = "a"\ndef f():\n    global x\n    x = "b"\ncompany.merge(lambda: f())', 'x'],
    [
      'the argument of a partial',
      'from functools import partial\nx = []\ndef add(to): to.append(1)\ncompany.merge(partial(add, to=x))',
      'str(x)',
    ],
    [
      'what a cached function changes',
      'from functools import cache\nx = []\n@cache\ndef add(): x.append(1)\ncompany.merge(add)',
      'str(x)',
    ],
    [
      'what a context manager changes',
      'import contextlib\nx = []\n@contextlib.contextmanager\ndef add(): yield x.append(1)\ncompany.merge(add)',
      'str(x)',
    ],
    ['what a decorated function changes', 'x = {}\n@company.merge\ndef f(): x["k"] = 1', 'str(x)'],
    [
      'what the method of an unknown base changes',
      'x = []\nclass C(company.merge):\n    def f(s): x.append(1)',
      'str(x)',
    ],
    ['one of two dicts', 'a, b = {"k": "a"}, {}\n(a if company.merge else b)["k"] = "b"', 'a["k"]'],
    ['a name that only a branch defines', 'if company.merge: x = "a"', 'x'],
    ['an error while loading', `${MERGED}x = c["other"]`, '"a"'],
    ['an error that an unknown manager may swallow', 'with company.merge():\n    1 / 0', '"a"'],
    ['params', MERGED + inTask('params=c', '{{ params.k }}')],
    ['a param that is missing', `c = {}\ncompany.merge(c)\n${inTask('params=c', '{{ params.k }}')}`],
    ['one param', MERGED + inTask('params={"p": c["k"]}', '{{ params.p }}')],
    [
      'an argument that is no field',
      `c = {"n": 1}\ncompany.merge(c)\n${inTask('retries=c["n"]', '{{ task.retries }}')}`,
    ],
    ['another field', MERGED + inTask('env={"K": c["k"]}', '{{ task.env.K }}')],
    [
      "the list of a DAG's tasks",
      'with make():\n    if company.merge: Bash(task_id="u", bash_command="a")\n    Bash(task_id="t", bash_command="{{ dag.tasks | length }}")',
    ],
    [
      "one of Jinja's filters",
      'Bash(task_id="t", dag=make(user_defined_filters=company.merge), bash_command="{{ ds | upper }}")',
    ],
    [
      'a param, under unknown default_args',
      'Bash(task_id="t", dag=make(default_args={**company.merge, "params": {"k": 1}}), bash_command="{{ params.k }}")',
    ],
    ['a task', 'company.merge(Bash(task_id="t", dag=make(), bash_command="a"))'],
    ['a DAG', 'dag = make()\nBash(task_id="t", dag=dag, bash_command="{{ bucket }}")\ncompany.merge(dag)'],
    [
      'default_args',
      'c = {}\ncompany.merge(c)\nBash(task_id="t", dag=make(default_args=c), bash_command="{{ task.retries }}")',
    ],
    [
      'a macro',
      `${MERGED}Bash(task_id="t", dag=make(user_defined_macros={"f": lambda: c["k"]}), bash_command="{{ f() }}")`,
    ],
    [
      'a subclass',
      `${MERGED}class Mine(Bash):\n    def __init__(self, path, **kw): super().__init__(bash_command="ls " + path, **kw)\nMine(task_id="t", dag=make(), path=c["k"])`,
    ],
    [
      'the schedule',
      'c = {"s": "@daily"}\ncompany.merge(c)\nBash(task_id="t", dag=DAG("d", start_date=datetime(2024, 1, 1), schedule=c["s"]), bash_command="{{ data_interval_end }}")',
    ],
  ])('%s', async (_, code, command) => {
    expect((await outcomeOf(code, command)).assumed).toContain('company.merge');
  });

  it('the arguments of a decorated task', async () => {
    const code = `${MERGED}@task\ndef t(x): pass\nwith make():\n    t(c["k"])`;
    expect((await outcomeOf(code, undefined, { field: 'op_args' })).assumed).toContain('company.merge');
  });

  it('a name from before an unknown import *', async () => {
    expect((await outcomeOf('x = "a"\nfrom settings import *', 'x')).assumed).toContain('settings.*');
  });
});

describe('what unknown code cannot reach stays exact', () => {
  const MERGED = 'c = {"k": "b"}\ncompany.merge(c)\n';

  it.each([
    ['a value that both branches give', `${IF} x = "a"\nelse: x = "a"`, 'x'],
    ['the only branch that does not raise', `${IF} x = "a"\nelse: raise ValueError()`, 'x'],
    ['a try whose handler raises', 'try:\n    company.check()\n    x = "a"\nexcept Exception: raise', 'x'],
    ['another key of a dict', `x = {"k": "a"}\n${IF} x["other"] = 1`, 'x["k"]'],
    ['a value in a dict of unknown order', `x = {"k": "a", "b": 2}\n${IF} x["k"] = x.pop("k")`, 'x["k"]'],
    [
      'an order that both branches give',
      `x = {"k": 1, "a": 2}\n${IF} x["k"] = x.pop("k")\nelse: x["k"] = x.pop("k")`,
      'list(x)[0]',
    ],
    ['the environment, before a call', 'import os\nx = os.getenv("STAGE", "a")\ncompany.setup()', 'x'],
    [
      'the environment, after calls that log, declare or fill a list',
      'import os, pandas\ncompany.logger.info("x")\npandas.set_option("a", 1)\ncompany.tables.append(1)\ncompany.LoadOperator(task_id="u", dag=make())',
      'os.getenv("STAGE", "a")',
    ],
    ['tasks next to something unknown', 'with make():\n    [Bash(task_id="t", bash_command="a")] >> company.group()'],
    ['a key after an unknown spread', 'x = {**company.DEFAULTS, "k": "a"}', 'x["k"]'],
    ['the turns after a continue', `for n in "ba":\n    x = n\n    ${IF} continue`, 'x'],
    ['an immutable argument', 'x = "a"\ncompany.use(x, (x, 1))', 'x'],
    ['a value read before', 'c = {"k": "a"}\nx = c["k"]\ncompany.merge(c)', 'x'],
    ['a value written after', `${MERGED}c["k"] = "a"`, 'c["k"]'],
    ['a name set again', `${MERGED}x = c["k"]\nx = "a"`, 'x'],
    ['an argument that is not used', `${MERGED}def f(x, y): return y`, 'f(c["k"], "a")'],
    ['another entry', `${MERGED}x = {"v": c["k"], "k": "a"}`, 'x["k"]'],
    [
      'a name after import *',
      'from settings import *\nx = "a"\nBash(task_id="t", dag=DAG("d", schedule=None), bash_command=x)',
    ],
    ['logging', 'import logging\nc = {"k": "a"}\nlogging.info(c)\ncompany.logger().info(c)\nprint(c)', 'c["k"]'],
    ['a well-known library', 'from kubernetes.client import V1Pod\nc = {"k": "a"}\nV1Pod(metadata=c)', 'c["k"]'],
    ["Airflow's own", 'from airflow.datasets import Dataset\nc = {"k": "a"}\nDataset("s3://b", extra=c)', 'c["k"]'],
    ['what a callback only reads', 'c = {"k": "a"}\ncompany.use(lambda: c["k"])', 'c["k"]'],
    [
      'a list made inside a branch',
      `${IF}\n    x = []\n    x.append("a")\n    Bash(task_id="t", dag=make(), bash_command=x[0])`,
    ],
    ['another field', `${MERGED}Bash(task_id="t", dag=make(), bash_command="a", env=c, cwd=c["k"])`],
    [
      'another task',
      `${MERGED}with make():\n    Bash(task_id="u", bash_command=c["k"]) >> Bash(task_id="t", bash_command="a")`,
    ],
    ['a task that reads no params', `${MERGED}Bash(task_id="t", dag=make(params=c), bash_command="a")`],
    ['an explicit argument', `${MERGED}Bash(task_id="t", dag=make(), default_args=c, bash_command="a")`],
    [
      'the DAG of an unknown operator',
      'dag = make()\ncompany.LoadOperator(task_id="u", dag=dag)\nBash(task_id="t", dag=dag, bash_command="a")',
    ],
  ])('%s', async (_, code, command) => {
    expect(await outcomeOf(code, command)).toEqual({ type: 'str', text: 'a' });
  });
});

describe('a feature that is not run is refused', () => {
  it.each([
    ['exec', 'x = "a"\nexec("x = 1")', /exec/],
    ['eval', 'x = []\neval("x.append(1)")', /eval/],
    [
      'a metaclass',
      'x = []\nclass M(type):\n    def __init__(c, *a): x.append(1)\nclass A(metaclass=M): pass',
      /class M/,
    ],
    [
      'a descriptor',
      'class D:\n    def __set__(s, o, v): pass\nclass A: d = D()\na = A()\na.d = 1\nx = a.d',
      /__set__/,
    ],
    ['a dropped generator', 'x = []\ndef g():\n    try: yield 1\n    finally: x.append(1)\nnext(g())', /generator/],
    ['a method that we lack', 'import collections\nx = collections.Counter()\nx.__setitem__(1, 1)', /__setitem__/],
    ['a library that changes its argument', 'import heapq\nx = [2, 1]\nheapq.heapify(x)', /heapify/],
    ['a change to a class of the library', 'from enum import Enum\nEnum.__str__ = repr\nx = 1', /Enum/],
    ["a change to a class's method", 'Exception.__str__.x = 1\nx = 1', /setting x/],
  ])('%s', async (_, code, reason) => {
    expect((await outcomeOf(code, 'str(x)')).unsupported).toMatch(reason);
  });
});

describe('a render leaves what was loaded as it was', () => {
  it.each([
    ['a list', 'x = [2, 1]', 'x.append(3); x.sort(); x[0] = 9; del x[1]'],
    ['a dict and its order', 'x = {"a": 1, (1, 2): 2, "c": 3}', 'x.pop("a"); del x[1, 2]; x["a"] = 4; x[3, 4] = 5'],
    ['a set', 'x = {1}', 'x.add(2); x.difference_update({1})'],
    ['a global', 'x = 1', 'x += 1'],
    [
      'attributes',
      'class C:\n    n = 0\n    def __repr__(s): return str((C.n, vars(s)))\nx = C()',
      'C.n += 1; x.m = 1',
    ],
    ['an iterator', 'items = iter("abc")\nx = ""', 'x += next(items)'],
  ])('%s', async (_, code, change) => {
    const python = `${code}\ndef f():\n    global x\n    before = repr(x)\n    ${change}\n    return before, repr(x)\nuser_defined_macros = {"f": f}`;
    const first = await render({ python, template: '{{ f() | unique | list }}' });
    expect(first.text).toMatch(/["'], ["']/);
    expect(await render({ python, template: '{{ f() | unique | list }}' })).toEqual(first);
  });
});
