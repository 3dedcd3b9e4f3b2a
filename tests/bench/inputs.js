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

export const mappedDag = (instances) => `from datetime import datetime
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator

with DAG("mapped", start_date=datetime(2023, 1, 1), schedule="@daily"):
    BashOperator.partial(task_id="load", map_index_template="{{ task.env.PART }}", bash_command="load {{ ds }}").expand(
        env=[{"PART": f"part_{n}"} for n in range(${instances})]
    )
`;

const TEAM_HELPERS = {
  'dags/common/__init__.py': '',
  'dags/common/settings.yaml': 'owner: data\nregions: [eu, us, asia, africa, oceania]\n',
  'dags/common/tasks.py': `from pathlib import Path
import yaml
from airflow.models import Variable
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator

SETTINGS = yaml.safe_load((Path(__file__).parent / "settings.yaml").read_text())

def load(table, region):
    params = {"table": table, "region": region, "schema": Variable.get("schema")}
    return SQLExecuteQueryOperator(task_id=f"load_{region}", conn_id="warehouse", sql=f"sql/{table}.sql", params=params)
`,
};

/** Airflow 2 DAGs of five tasks, each with its own SQL file, that share a helper and its YAML. */
export function teamFolder(count, seed = 0) {
  const tables = Array.from({ length: count }, (_, n) => `table_${seed + 2}_${n}`);
  const filesOf = (table) => [
    [
      `dags/${table}.py`,
      `import pendulum
from airflow import DAG
from common.tasks import SETTINGS, load

with DAG("${table}", start_date=pendulum.datetime(2023, 1, 1, tz="Europe/Berlin"), schedule_interval="30 2 * * *"):
    for region in SETTINGS["regions"]:
        load("${table}", region)
`,
    ],
    [
      `dags/sql/${table}.sql`,
      `INSERT INTO {{ params.schema }}.${table} SELECT * FROM raw.{{ params.table }}_{{ params.region }}
WHERE day BETWEEN '{{ macros.ds_add(ds, -7) }}' AND '{{ data_interval_end | ds }}';
`,
    ],
  ];
  return { ...TEAM_HELPERS, ...Object.fromEntries(tables.flatMap(filesOf)) };
}
