from datetime import datetime

import pendulum
from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("skipped_hour", schedule="30 2 * * *", start_date=pendulum.datetime(2024, 3, 29, tz="Europe/Berlin"), end_date=datetime(2024, 4, 1, 12), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
