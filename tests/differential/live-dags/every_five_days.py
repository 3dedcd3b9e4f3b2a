from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("every_five_days", schedule=timedelta(days=5), start_date=datetime(2024, 1, 3, 7), end_date=datetime(2024, 1, 14), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
