import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { findOperator, listOperators, popularOperators, replacementOf } from '../../src/lib/airflow/operators/catalog';
import { operatorFacts } from '../../src/lib/airflow/operators/facts';
import { render, renderTask } from '../../src/lib/index';
import { whenLoaded } from '../../src/lib/python/on-demand';

const RECORDED = new URL('../../src/lib/airflow/recorded/operators/', import.meta.url);
const find = (version, name) => whenLoaded(() => findOperator(version, name));

const dagWith = (imports, ...tasks) => `from datetime import datetime
from airflow import DAG
${imports}
with DAG("d", schedule="@daily", start_date=datetime(2024, 1, 1)):
${tasks.map((task) => `    ${task}`).join('\n')}
`;

describe.each([
  ['1.10', 300],
  ['2.10', 1000],
  ['3.1', 1000],
])('in Airflow %s', (version, least) => {
  it('every listed operator has its facts, in the provider and version that the index names', async () => {
    const listed = await whenLoaded(() => listOperators(version));
    expect(listed.length).toBeGreaterThan(least);
    for (const each of listed)
      expect(await whenLoaded(() => operatorFacts(version, `${each.module}.${each.name}`))).toMatchObject(each);
  });

  it('the picker has at least 25 operators, each with a field to show', async () => {
    const popular = await whenLoaded(() => popularOperators(version));
    expect(popular[0]).toBe('BashOperator');
    expect(popular.length).toBeGreaterThanOrEqual(25);
    for (const name of popular) expect((await find(version, name)).fields, name).not.toEqual([]);
  });

  it('no file takes more than 12 kB to download', () => {
    const folder = new URL(`${version}/`, RECORDED);
    for (const file of readdirSync(folder))
      expect(gzipSync(readFileSync(new URL(file, folder))).length, file).toBeLessThan(12_000);
  });
});

it('says which arguments reach a field', async () => {
  expect(await find('3.1', 'BashOperator')).toMatchObject({
    module: 'airflow.providers.standard.operators.bash',
    provider: 'standard',
    extensions: ['.sh', '.bash'],
    required: ['bash_command'],
  });
  const field = async (operator, name) => (await find('2.10', operator)).fields.find((each) => each.name === name);
  expect(await field('StepFunctionStartExecutionOperator', 'input')).toMatchObject({ argument: 'state_machine_input' });
  expect((await field('DatabricksRunNowOperator', 'json')).changedBy).toContain('notebook_params');
});

it('an old name gives the class that it stands for, and stays out of the picker', async () => {
  expect((await find('2.10', 'DummyOperator')).name).toBe('EmptyOperator');
  expect((await find('2.10', 'AWSAthenaOperator')).name).toBe('AthenaOperator');
  expect(await whenLoaded(() => popularOperators('2.10'))).not.toContain('AWSAthenaOperator');
});

it.each([
  ['providers.postgres.operators.postgres.PostgresOperator', 'common.sql.operators.sql.SQLExecuteQueryOperator'],
  ['providers.snowflake.operators.snowflake.SnowflakeOperator', 'common.sql.operators.sql.SQLExecuteQueryOperator'],
  ['providers.http.operators.http.SimpleHttpOperator', 'http.operators.http.HttpOperator'],
  ['operators.dummy.DummyOperator', 'standard.operators.empty.EmptyOperator'],
  ['operators.postgres_operator.PostgresOperator', 'common.sql.operators.sql.SQLExecuteQueryOperator'],
])("3.1's replacement for %s is known", async (old, replacement) => {
  expect(await whenLoaded(() => replacementOf('3.1', `airflow.${old}`))).toBe(`airflow.providers.${replacement}`);
});

it('leaves out a default that it cannot show', async () => {
  const dagFile = dagWith(
    'from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator',
    'TriggerDagRunOperator(task_id="t", trigger_dag_id="d_{{ ds }}")',
  );
  const { fields } = await renderTask({ dagFile });
  expect(fields.trigger_dag_id.text).toBe('d_2024-01-15');
  expect(Object.values(fields).filter(({ unsupported }) => unsupported)).toEqual([]);
  expect((await render({ dagFile, field: 'logical_date' })).unsupported).toMatch(/default/);
});

it('says so when a constructor may refuse a value', async () => {
  const dagFile = dagWith(
    'from airflow.providers.standard.sensors.weekday import DayOfWeekSensor',
    'DayOfWeekSensor(task_id="t", week_day=["someday"])',
  );
  expect((await render({ dagFile })).assumed).toMatch(/refuses some values of week_day/);
});

describe('a picked operator', () => {
  it('shows an argument that is gathered into another field', async () => {
    const scenario = { operator: 'DatabricksRunNowOperator', field: 'notebook_params' };
    const outcome = await render({ ...scenario, templateJson: '{"day": "{{ ds }}", "n": 1}' });
    expect(outcome).toEqual({ type: 'dict', text: "{'day': '2024-01-15', 'n': '1'}" });
  });

  it('is not refused for the arguments that it is not given', async () => {
    const outcome = await render({ operator: 'GCSDeleteObjectsOperator', field: 'bucket_name', template: '{{ ds }}' });
    expect(outcome).toEqual({ type: 'str', text: '2024-01-15' });
  });
});

describe('an unknown call with a task_id', () => {
  const bash = 'from airflow.operators.bash import BashOperator';
  const operators = async (dagFile) => (await renderTask({ dagFile })).tasks.map(({ operator }) => operator);

  it('renders the script that an operator names', async () => {
    const dagFile = dagWith(
      'from acme import AcmeOperator',
      'AcmeOperator(task_id="t", query="q.sql", url="s3://a.sql")',
    );
    const { fields } = await renderTask({ dagFile, files: { 'q.sql': "SELECT '{{ ds }}'" } });
    expect(Object.keys(fields)).toEqual(['query']);
    expect(fields.query).toMatchObject({ text: "SELECT '2024-01-15'", assumed: expect.stringContaining('Acme') });
  });

  it("is no task if it is one of Airflow's helpers", async () => {
    const builder = 'from airflow.providers.google.cloud.hooks.dataproc import DataProcJobBuilder';
    const tasks = ['DataProcJobBuilder(task_id="job")', 'BashOperator(task_id="t", bash_command="")'];
    expect(await operators(dagWith(`${bash}\n${builder}`, ...tasks))).toEqual(['BashOperator']);
  });

  it('gives way to a real task of the same id, before it or after', async () => {
    const tasks = ['Settings(task_id="t")', 'BashOperator(task_id="t", bash_command="")', 'Settings(task_id="t")'];
    expect(await operators(dagWith(`${bash}\nfrom acme import Settings`, ...tasks))).toEqual(['BashOperator']);
  });
});

it('shows the fields of a class that builds template_fields from a set', async () => {
  const dagFile = `from datetime import datetime
from airflow import DAG
from airflow.providers.google.cloud.operators.kubernetes_engine import GKEStartPodOperator

class Pod(GKEStartPodOperator):
    template_fields = tuple(set(GKEStartPodOperator.template_fields) - {"labels"})

with DAG("load", schedule="@daily", start_date=datetime(2024, 1, 1)):
    Pod(task_id="t", location="l", cluster_name="c", arguments=["{{ ds }}"])
`;
  const { fields } = await renderTask({ dagFile });
  expect(fields.arguments).toEqual({ type: 'list', text: "['2024-01-15']" });
  expect(Object.values(fields).filter(({ unsupported }) => unsupported)).toEqual([]);
  expect(await render({ dagFile })).toHaveProperty('text');
});
