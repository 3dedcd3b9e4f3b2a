import type { Exercise } from '../../exercise';

const dagWith = (shared: string, mapped: string) => `from datetime import datetime

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, task


@task
def tables():
    return ["orders", "users"]


with DAG("loads", schedule="@daily", start_date=datetime(2024, 1, 1)):
    BashOperator.partial(
        task_id="load",${shared}
    ).expand(
        ${mapped}
    )
`;

const returned = (value: string) => [{ taskId: 'tables', value }];

export default {
  start: {
    dagFile: dagWith(
      '',
      `bash_command=tables().map(\n            lambda name: "load " + name + " --day {{ ds }}"\n        )`,
    ),
    dagId: 'loads',
    taskId: 'load',
    xcoms: returned('["orders", "users"]'),
  },
  solution: {
    dagFile: dagWith(
      '\n        bash_command="load {{ params.table }} --day {{ ds }}",',
      'params=tables().map(lambda name: {"table": name})',
    ),
  },
  opens: 'Mock data',
  checks: [
    { label: 'The first instance', expected: 'load orders --day 2024-01-15' },
    { label: 'The second instance', inputs: { mapIndex: 1 }, expected: 'load users --day 2024-01-15' },
    {
      label: 'Three tables, on another day',
      inputs: { mapIndex: 2, xcoms: returned('["orders", "users", "refunds"]'), logicalDate: '2024-02-29T00:00:00Z' },
      expected: 'load refunds --day 2024-02-29',
    },
  ],
} satisfies Exercise;
