import { describe, expect, it } from 'vitest';
import { diagnose, fromLink, render, toLink, toReproduction } from '../../src/lib/index';
import { findOperators, loadOperator } from '../../src/lib/ui/reference/operators';

const fileWith = (imports, task, dagArguments = 'schedule="@daily"') => `import pendulum
from airflow import DAG
${imports}

with DAG("d", start_date=pendulum.datetime(2023, 1, 1), ${dagArguments}):
    ${task}
`;
const BASH = 'from airflow.operators.bash import BashOperator';
const PYTHON = 'from airflow.operators.python import PythonOperator';
const POD = `from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from kubernetes.client import models as k8s`;
const ECHO = 'BashOperator(task_id="t", bash_command="{{ ds }}")';
const pod = (given) => fileWith(POD, `KubernetesPodOperator(task_id="t", image="i", ${given})`);
const textAt = (text, { start, end }) => text.slice(start, end);

describe('hints reach every field', () => {
  const JOB = `${PYTHON}\nclass Job:\n    def __init__(self, path):\n        self.path = path`;
  const JOB_TASK = 'PythonOperator(task_id="t", python_callable=print, op_kwargs={"job": Job("/in/{{ ds }}")})';

  it.each([
    ['unknown-name', 'dss', pod('env_vars={"A": "{{ ds }}", "B": "{{ dss }}"}')],
    ['unknown-name', 'dss', pod('env_vars=[k8s.V1EnvVar(name="B", value="{{ dss }}")]')],
    ['nested-braces', '{{ ds }}', pod('env_vars={"B": "{{ macros.ds_add({{ ds }}, 1) }}"}')],
    ['single-braces', '{ds}', pod('env_vars={"B": "{ds}"}')],
    ['not-a-template-field', '{{ ds }}', pod('init_containers=[k8s.V1Container(name="c", args=["{{ ds }}"])]')],
    ['not-a-template-field', '{{ var.value.q }}', fileWith(BASH, ECHO, 'default_args={"queue": "{{ var.value.q }}"}')],
    ['braces-in-object', '{{ ds }}', fileWith(JOB, JOB_TASK)],
  ])('%s at %s', async (kind, text, dagFile) => {
    const hints = await diagnose({ dagFile });
    expect(hints.map((hint) => [hint.level, hint.kind, textAt(dagFile, hint.place)])).toEqual([
      ['mistake', kind, text],
    ]);
  });

  it.each([
    ['a default that the task renders', fileWith(BASH, ECHO, 'default_args={"cwd": "/{{ ds }}"}')],
    ['a default for other tasks', fileWith(BASH, ECHO, 'default_args={"bucket": "{{ ds }}"}')],
    ['an object with template_fields', fileWith(`${JOB}\n    template_fields = ("path",)`, JOB_TASK)],
    ['braces that a render wrote', pod(`env_vars={"A": "{{ '{{ x }}' }}"}`)],
  ])('%s is no mistake', async (_, dagFile) => expect(await diagnose({ dagFile })).toEqual([]));

  it('a trailing space is offered only for a shell command', async () => {
    const [{ message }] = await diagnose({
      template: ['/tmp/my report.html'],
      operator: 'EmailOperator',
      field: 'files',
    });
    expect(message).not.toContain('space');
  });
});

describe("the user's own release of an operator", () => {
  const PICKED = { operator: 'SSHOperator', field: 'ssh_conn_id', template: '{{ ds }}' };
  const extraTemplateFields = { SSHOperator: ['ssh_conn_id'] };
  const dagFile = fileWith(
    'from airflow.providers.ssh.operators.ssh import SSHOperator\nclass Mine(SSHOperator): pass',
    'Mine(task_id="t", ssh_conn_id="{{ ds }}")',
  );

  it.each([[PICKED], [{ dagFile, field: 'ssh_conn_id' }]])(
    'may render more than the one that the hint names',
    async (scenario) => {
      expect(await render(scenario)).toMatchObject({ text: '{{ ds }}' });
      expect((await diagnose(scenario))[0].message).toMatch(/in version \d[\d.]+ of the ssh provider/);
      const declared = await fromLink(await toLink({ ...scenario, extraTemplateFields }, 'https://example.com/'));
      expect(await render(declared)).toEqual({ type: 'str', text: '2024-01-15' });
      expect((await diagnose(declared)).map(({ kind }) => kind)).toEqual(['dag-setting']);
    },
  );

  it('is written into the download', async () => {
    const written = await toReproduction({ ...PICKED, extraTemplateFields });
    expect(await render({ dagFile: written.dagFile, field: 'ssh_conn_id' })).toMatchObject({ text: '2024-01-15' });
  });
});

describe('a file that Airflow 3 cannot load', () => {
  const python = (given) => `PythonOperator(task_id="t", python_callable=print, op_args=["{{ ds }}"], ${given})`;
  const DECORATED = `import pendulum\nfrom airflow.decorators import dag\n${BASH}\n
@dag(schedule_interval="@daily", start_date=pendulum.datetime(2023, 1, 1))\ndef d():\n    ${ECHO}\n\nd()\n`;
  const RANGE = ECHO.replace('{{ ds }}', '{{ data_interval_start }} {{ data_interval_end }}');

  it.each([
    ['`schedule` takes', fileWith(BASH, RANGE, 'schedule_interval="0 6 * * 1-5"')],
    ['`schedule` takes', fileWith(BASH, ECHO, 'schedule_interval=None')],
    ['`schedule` takes', DECORATED],
    ['`max_active_tasks`', fileWith(BASH, ECHO, 'schedule="@daily", concurrency=2')],
    ['Leave it out', fileWith(PYTHON, python('provide_context=True'))],
    ['Leave it out', fileWith(PYTHON, python('\n        provide_context=True,\n        retries=1'))],
    [
      'EmptyOperator',
      fileWith(`${BASH}\nfrom airflow.operators.dummy import DummyOperator`, `DummyOperator(task_id="a") >> ${ECHO}`),
    ],
    ['providers.standard.operators.bash', fileWith('from airflow.operators.bash_operator import BashOperator', ECHO)],
    ['from airflow.sdk import chain', fileWith(`${BASH}\nfrom airflow.utils.helpers import chain`, `chain(${ECHO})`)],
  ])('is told %s, and then renders as it did', async (advice, dagFile) => {
    const [{ message, fixed }, ...others] = await diagnose({ dagFile });
    expect([message, others]).toEqual([expect.stringContaining(advice), []]);
    expect(Object.keys(fixed)).toEqual(['dagFile']);
    for (const logicalDate of ['2024-01-15', '2024-02-29', '2024-12-28']) {
      const { type, text } = await render({ dagFile, logicalDate, airflow: '2.10' });
      expect(await render({ ...fixed, logicalDate })).toEqual({ type, text });
    }
  });

  it.each([
    ['airflow.providers.postgres.operators.postgres', 'PostgresOperator', /SQLExecuteQueryOperator.*conn_id/],
    ['airflow.providers.snowflake.operators.snowflake', 'SnowflakeOperator', /SQLExecuteQueryOperator/],
    ['airflow.providers.http.operators.http', 'SimpleHttpOperator', /`HttpOperator` takes its place/],
    ['airflow.utils.dates', 'days_ago', /pendulum\.today/],
    ['airflow.operators.subdag', 'SubDagOperator', /TaskGroup/],
    ['airflow.utils.dates', 'date_range', /Ruff/],
  ])('is told what takes the place of %s.%s, and is not rewritten', async (module, name, advice) => {
    const dagFile = fileWith(`${BASH}\nfrom ${module} import ${name}`, ECHO);
    const [{ message, fixed }] = await diagnose({ dagFile });
    expect([message, fixed.dagFile]).toEqual([expect.stringMatching(advice), dagFile]);
  });

  it('is mended step by step, though no version loads it on the way', async () => {
    const imports = `${PYTHON}\nfrom airflow.operators.dummy import DummyOperator`;
    const dagFile = fileWith(
      imports,
      python('provide_context=True').replace('{{ ds }}', '{{ next_ds }}'),
      'schedule_interval="@weekly"',
    );
    let mended = { dagFile };
    for (let step = 0; step < 4; step++) mended = (await diagnose(mended))[0].fixed;
    expect([mended.airflow, await render(mended)]).toEqual([undefined, await render({ dagFile, airflow: '2.10' })]);
  });

  it('is told of days_ago where it is reached through its module', async () => {
    const dagFile = fileWith(`${BASH}\nimport airflow.utils.dates\nstart = airflow.utils.dates.days_ago(2)`, ECHO);
    expect((await diagnose({ dagFile }))[0].message).toContain('pendulum.today');
  });

  it('a picked operator that is gone is told its replacement too', async () => {
    const [{ message }] = await diagnose({ template: 'x', operator: 'PostgresOperator', field: 'sql' });
    expect(message).toContain('SQLExecuteQueryOperator');
  });
});

describe('the search for operators', () => {
  it.each([
    ['bash', 'BashOperator'],
    ['s3 key sensor', 'S3KeySensor'],
    ['BIGQUERY insert', 'BigQueryInsertJobOperator'],
    ['kubernetes pod', 'KubernetesPodOperator'],
    ['google gcs_to_bigquery', 'GCSToBigQueryOperator'],
    ['PostgresOperator', 'PostgresOperator'],
  ])('for %s puts %s first', async (query, name) => expect((await findOperators(query))[0]).toBe(name));

  it('gives each of the most used an example that renders since Airflow 2', async () => {
    for (const name of await findOperators('')) {
      for (const { example } of (await loadOperator(name)).forms.filter(
        (form) => form.example && form.airflow !== '1.10',
      ))
        expect((await render(example)).text, JSON.stringify(example)).toContain('2024-01-15');
    }
  });
});
