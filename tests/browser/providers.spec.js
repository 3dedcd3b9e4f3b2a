import { toLink } from '../../dist/index.js';
import { firstLoad } from './first-load.js';
import { expect, test } from './fixtures.js';

const dagWith = (imports, tasks) => `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
${imports}
with DAG("d", schedule="@daily", start_date=datetime(2024, 1, 1)):
    BashOperator(task_id="t", bash_command="echo {{ ds }}")
${tasks}`;

const THREE_PROVIDERS = dagWith(
  `from airflow.providers.amazon.aws.sensors.s3 import S3KeySensor
from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.providers.google.cloud.operators.bigquery import BigQueryInsertJobOperator
from airflow.providers.google.cloud.transfers.gcs_to_bigquery import GCSToBigQueryOperator`,
  `    S3KeySensor(task_id="wait", bucket_key="s3://b/{{ ds }}")
    KubernetesPodOperator(task_id="pod", image="etl", env_vars={"DAY": "{{ ds }}"})
    GCSToBigQueryOperator(task_id="load", bucket="b", source_objects=["a"], destination_project_dataset_table="d.t")
    BigQueryInsertJobOperator(task_id="query", configuration={})
`,
);

for (const airflow of ['2.10', '3.1'])
  test(`on ${airflow}, three providers add at most 40 kB to a DAG's first load`, async ({ browser, playground }) => {
    async function bytesFor(dagFile) {
      const context = await browser.newContext({ serviceWorkers: 'block' });
      const page = await context.newPage();
      const { bytes } = await firstLoad(page, await toLink({ airflow, dagFile }, playground.url));
      await expect(page.getByTestId('output').first()).toHaveText('echo 2024-01-15');
      await context.close();
      return bytes;
    }
    const added = (await bytesFor(THREE_PROVIDERS)) - (await bytesFor(dagWith('', '')));
    expect(added).toBeGreaterThan(0);
    expect(added).toBeLessThanOrEqual(40_000);
  });
