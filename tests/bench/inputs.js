const STATEMENT = `{% if params.full %}TRUNCATE {{ params.table }};{% endif %}
INSERT INTO {{ params.table | upper }} SELECT * FROM raw WHERE day = '{{ macros.ds_add(ds, -1) }}'; -- {{ run_id }}
`;

/** Every line has Jinja in it, and takes 88 characters on average. */
export const script = (lines) => ({
  template: STATEMENT.repeat(lines / 2),
  params: '{"table": "orders", "full": true}',
});

const task = (n) => `    load_${n} = BashOperator(
        task_id="load_${n}",
        bash_command=f"load.py {TABLES[${n % 3}]} --day {{{{ ds }}}} --to $TARGET",
        env={"TARGET": "s3://{{ params.bucket }}/part_${n}/{{ ds_nodash }}/"},
        retries=${n % 4},
        execution_timeout=timedelta(minutes=${10 + n}),
        doc_md="Loads part ${n}.",
    )
    start >> load_${n}

`;

/** Its second line is in the output. */
export const dagFile = (lines) => `TABLES = ["""
orders""", "refunds", "users"]
from datetime import datetime, timedelta
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.operators.empty import EmptyOperator

with DAG("large", start_date=datetime(2024, 1, 1), schedule="@daily", params={"bucket": "lake"}):
    start = EmptyOperator(task_id="start")

${Array.from({ length: lines / 10 - 1 }, (_, n) => task(n)).join('')}`;

export const rows = (count, seed = 0) =>
  Array.from({ length: count }, (_, n) => ({ name: `item_${n + seed}`, size: (n * 7919) % 1000 }));

/** A DAG whose tasks each have their own command. */
export function dagOfTasks(count, id) {
  const tasks = Array.from(
    { length: count },
    (_, n) =>
      `    BashOperator(task_id="load_${n}", bash_command="load ${id}_${n} {{ ds }} {{ macros.ds_add(ds, -${n % 30}) }} {{ params.env }}")`,
  );
  return `from datetime import datetime
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator

with DAG("${id}", start_date=datetime(2023, 1, 1), schedule="@daily", params={"env": "prod"}):
${tasks.join('\n')}
`;
}
