import { describe, expect, it } from 'vitest';
import { render, renderTask } from '../../src/lib/index';

const standing = (template, more) => render({ template, missingMocks: 'placeholder', ...more });

const dag = (body, schedule = '"@daily"') => `import json, os
from datetime import datetime
from airflow import DAG
from airflow.models import Variable
from airflow.models.param import Param
from airflow.operators.bash import BashOperator
with DAG("d", start_date=datetime(2024, 1, 1), schedule=${schedule}) as dag:
    ${body.replaceAll('\n', '\n    ')}
`;
const ofCommand = (command, before = '', more = {}) =>
  render({
    airflow: '2.10',
    missingMocks: 'placeholder',
    taskId: 't',
    dagFile: dag(`${before}\nBashOperator(task_id="t", bash_command=${command})`),
    ...more,
  });

describe.each(['2.10', '3.1'])('on %s, a mock without a value', (airflow) => {
  it.each([
    ['{{ var.value.bucket }}/{{ ds }}', '‹var.value.bucket›/2024-01-15', ['var.value.bucket']],
    ["{{ var.value.get('bucket') }}", '‹var.value.bucket›', ['var.value.bucket']],
    ["{{ var.json.cfg.a['b'][0] }}", '‹var.json.cfg.a.b[0]›', ['var.json.cfg']],
    ["{{ var.json.cfg.get('a') ~ '/x' }}", '‹var.json.cfg.a›/x', ['var.json.cfg']],
    ['{{ macros.json.loads(var.value.cfg).a }}', '‹var.value.cfg.a›', ['var.value.cfg']],
    ['{{ conn.db.host }}:{{ conn.db.extra_dejson.port }}', '‹conn.db.host›:‹conn.db.extra_dejson.port›', ['conn.db']],
    ["{{ ti.xcom_pull('load', key='rows') }}", '‹xcom.load[rows]›', ['xcom.load[rows]']],
    ["{{ ('a-' ~ var.value.env) | upper }}", 'A-‹var.value.env.upper()›', ['var.value.env']],
    ["{{ {'p': var.value.p} | tojson }}", '{"p": "‹var.value.p›"}', ['var.value.p']],
    ["{{ [var.value.a, var.json.b] | join(',') }}", '‹var.value.a›,‹var.json.b›', ['var.value.a', 'var.json.b']],
  ])('stands for itself in %s', async (template, text, placeholders) => {
    expect(await standing(template, { airflow })).toEqual({ type: 'str', text, placeholders });
  });

  it.each([
    "{{ 'a' if var.value.x else 'b' }}",
    "{{ var.value.x == 'prod' }}",
    "{{ 'prod' in ('_' ~ var.value.x) }}",
    "{{ var.value.x in ['a'] }}",
    "{{ {'a': 1}[var.value.x] }}",
    "{{ {'a': 1}.get(var.value.x) }}",
    '{{ var.value.x | length }}',
    '{{ var.value.x | int + 1 }}',
    '{{ var.value.x[:3] }}',
    "{{ var.value.x.split(',') }}",
    "{{ var.value.x.startswith('a') }}",
    '{{ var.value.x | urlencode }}',
    "{{ [var.value.x, 'a'] | sort }}",
    "{{ '{:>20}'.format(var.value.x) }}",
    "{{ '%20s' % var.value.x }}",
    '{{ macros.ds_add(var.value.x, 1) }}',
    "{{ var.value.get(var.value.x ~ '_bucket') }}",
    '{% for item in var.json.x %}{{ item }}{% endfor %}',
    '{{ var.json.x + 1 }}',
    "{{ '%d' % var.json.x }}",
    '{{ var.json.x is mapping }}',
    "{% include var.value.x ~ '.sql' %}",
  ])('leaves undecided what its value decides in %s', async (template) => {
    const outcome = await standing(template, { airflow });
    expect(outcome.unsupported).toMatch(/‹var\.(value|json)\.x›/);
    expect(outcome.placeholders).toHaveLength(1);
  });

  it.each([
    ["{{ var.value.get('a', 'given') }}", {}],
    ['{{ var.value.a }}', { variables: { a: 'given' } }],
    ["{{ dag_run.conf.get('a', 'given') }}", { schedule: null }],
    ["{{ dag_run.conf.a | default('given') }}", { schedule: null }],
  ])('gives way to a value or a default in %s', async (template, more) => {
    expect(await standing(template, { airflow, ...more })).toEqual({ type: 'str', text: 'given' });
  });

  it('is the conf only of a DAG that is triggered by hand', async () => {
    const template = "{{ dag_run.conf['day'] }}";
    expect((await standing(template, { airflow, schedule: null })).text).toBe('‹dag_run.conf.day›');
    expect((await standing(template, { airflow })).error).toBe('UndefinedError');
  });

  it('fails as in Airflow by default, and its mark is then plain text', async () => {
    expect(await render({ airflow, template: '{{ var.value.a }}' })).toHaveProperty('error');
    expect(await render({ airflow, template: "{{ '‹var.value.a›' | length }}" })).toEqual({ type: 'str', text: '13' });
  });
});

describe('in Python', () => {
  it.each([
    [`f"gs://{Variable.get('bucket')}/x"`, 'gs://‹var.value.bucket›/x'],
    [`"--db " + Variable.get("cfg", deserialize_json=True)["db"]`, '--db ‹var.json.cfg.db›'],
    [`"{} %s".format(os.environ["A"]) % os.getenv("B")`, '‹environment.A› ‹environment.B›'],
    [`os.path.join(json.loads(Variable.get("cfg"))["root"], "x")`, '‹var.value.cfg.root›/x'],
    [`"select {t}".replace("{t}", Variable.get("t"))`, 'select ‹var.value.t›'],
    [`os.getenv("ENV", "dev")`, 'dev'],
  ])('%s gives %s', async (command, text) => {
    expect((await ofCommand(command)).text).toBe(text);
  });

  it('leaves only what a branch changes undecided', async () => {
    const before = 'size = "small"\nif Variable.get("env") == "prod":\n    size = "large"';
    expect((await ofCommand('size', before)).unsupported).toContain('‹var.value.env›');
    expect((await ofCommand('"same"', before)).text).toBe('same');
  });

  it('loads the file again once the mock has a value', async () => {
    expect((await ofCommand('Variable.get("a")')).text).toBe('‹var.value.a›');
    expect((await ofCommand('Variable.get("a")', '', { variables: { a: 'set' } })).text).toBe('set');
    expect((await ofCommand('Variable.get("a")', '', { missingMocks: 'error' })).error).toBe('KeyError');
  });

  it('gives no XCom to a task that the DAG lacks', async () => {
    expect((await ofCommand(`"{{ ti.xcom_pull('gone') }}"`)).text).toBe('None');
  });

  it('lets a required param wait for whoever triggers the DAG', async () => {
    const dagFile = dag(
      'BashOperator(task_id="t", bash_command="{{ params.day }}", params={"day": Param(type="string")})',
      'None',
    );
    const { fields } = await renderTask({ dagFile, missingMocks: 'placeholder' });
    expect(fields.bash_command).toMatchObject({ text: '‹params.day›', placeholders: ['params.day'] });
  });
});
