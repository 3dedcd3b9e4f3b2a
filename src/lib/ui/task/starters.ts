import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from '../../airflow/versions/releases';

export const MACROS_STARTER = `from datetime import timedelta

from airflow.plugins_manager import AirflowPlugin


def monday_of(moment):
    """The Monday of the week that holds a date."""
    return (moment - timedelta(days=moment.weekday())).date()


def sql_quote(value):
    """Text as an SQL string."""
    return "'" + str(value).replace("'", "''") + "'"


# {{ monday_of(dag_run.start_date) }} and {{ ds | sql_quote }}
user_defined_macros = {"monday_of": monday_of}
user_defined_filters = {"sql_quote": sql_quote}


# {{ macros.dates.monday_of(dag_run.start_date) }}
class DatesPlugin(AirflowPlugin):
    name = "dates"
    macros = [monday_of]
`;

const dagWith = (imports: string, schedule: string) => `from datetime import datetime

${imports}

with DAG(
    "daily_export",
    start_date=datetime(2024, 1, 1),
    ${schedule}="0 6 * * *",
    params={"bucket": "lake"},
) as dag:
    for table in ["orders", "refunds"]:
        BashOperator(
            task_id=f"export_{table}",
            bash_command=f'export.py {table} --day {{{{ ds }}}} --to "$TARGET"',
            env={"TARGET": "s3://{{ params.bucket }}/{{ ds_nodash }}/"},
        )
`;

const imports = (dag: string, bash: string) => `from ${dag} import DAG\nfrom airflow.${bash} import BashOperator`;

export const DAG_STARTER = byVersion(
  [BEFORE_2, dagWith(imports('airflow', 'operators.bash_operator'), 'schedule_interval')],
  [ONLY_2, dagWith(imports('airflow', 'operators.bash'), 'schedule')],
  [SINCE_3, dagWith(imports('airflow.sdk', 'providers.standard.operators.bash'), 'schedule')],
);
